"""What a graph holds: its tables, its details, reading it back and exporting it."""
