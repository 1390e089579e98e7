"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that is wrong or too large. The message names the cause and is fit to show."""
