"""Reads a Handle board from a screenshot, on this machine. `reader.read_board` is the way in."""
