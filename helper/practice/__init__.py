"""A game that the helper hosts, and its puzzles."""
