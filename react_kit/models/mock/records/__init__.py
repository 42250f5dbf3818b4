"""Read a tool's result as records, and answer from them. Start at answering.py."""

from react_kit.models.mock.records.reading import read_data, read_tables

__all__ = ["read_data", "read_tables"]
