"""Display names of the definiteness classes. `palette.DEFINITENESS` has their colours."""

from ..text import N_

CLASS_NAMES = {
    "positive definite": N_("Positive definite"),
    "positive semidefinite": N_("Positive semidefinite"),
    "negative definite": N_("Negative definite"),
    "negative semidefinite": N_("Negative semidefinite"),
    "indefinite": N_("Indefinite"),
    "zero": N_("Zero"),
}
