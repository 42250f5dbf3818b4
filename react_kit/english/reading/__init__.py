"""Read what the tools have returned, into facts. Start at facts.py."""
