"""Re-exports the top-level `core.api`, so that a checkout loads each class only once."""

from core.api import *  # noqa: F403
