class InputError(ValueError):
    """A bad option, game, strategy or log. The message is one line that names the fix."""
