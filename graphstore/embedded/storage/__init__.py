"""A graph's DuckDB file: writing it, and running SQL on it."""
