"""Characters, syllables, readings, and the type for a word."""
