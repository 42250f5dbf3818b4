"""Look facts up in prose. Only a run with a search loads this, and the grammar with it."""
