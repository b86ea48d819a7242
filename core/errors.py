"""The only exception type that is displayed to users."""


class InputError(ValueError):
    """Invalid input. In the app, the message is one translated sentence that gives the cause and the fix."""
