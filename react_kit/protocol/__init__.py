"""What our code and a model say to each other: messages, as a text prompt or as chat dicts."""
