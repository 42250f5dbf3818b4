"""Models. A model is a function from a prompt to a reply, or an object with `chat`."""
