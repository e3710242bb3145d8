"""The error that users are meant to read."""


class InputError(Exception):
    """Something that the user gave cannot be used. The message names the cause."""
