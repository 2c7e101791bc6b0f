"""The error for what a user can put right."""


class InputError(ValueError):
    """Bad input. The message names the cause and what to type instead."""
