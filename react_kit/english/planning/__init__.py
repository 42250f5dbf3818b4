"""Turn a question into a plan. Start at question.py."""
