"""Clues become nGQL: a statement to read, one to run, and one for a search that is made of both."""
