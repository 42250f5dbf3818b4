"""Fill the gap in a question from the facts that were read. Start at gaps.py."""
