"""What the loop in agent.py relies on, kept out of its reader's way."""
