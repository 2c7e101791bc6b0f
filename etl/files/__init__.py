"""The user's data folder, and what is saved or downloaded into it."""
