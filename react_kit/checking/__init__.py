"""Regression tests for notebooks: run them again, and say briefly how their outputs changed."""
