"""Three hosted APIs, each translated to and from messages in OpenAI's chat format.

Each API's module has `read_request`, `write_response`, `write_events` and `write_error`. Nothing
here opens a socket or calls a model.
"""
