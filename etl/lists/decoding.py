from etl.files.reading import read_bytes, read_text

__all__ = ["read_bytes", "read_text"]
