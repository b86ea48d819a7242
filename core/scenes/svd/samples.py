"""Built-in matrices, as URL parameter values."""

from ...text import N_

TWO_BLOCKS = "0 0 0 2 2;0 0 0 3 3;0 0 0 1 1;1 1 1 0 0;2 2 2 0 0;5 5 5 0 0;1 1 1 0 0"
_HEART_ROWS = ("0110110", "1111111", "1111111", "0111110", "0011100", "0001000")
HEART = ";".join(map(" ".join, _HEART_ROWS))
SAMPLES = {
    N_("2×2: tidy numbers"): "3 0;4 5",
    N_("2×2: a shear"): "1 1;0 1",
    N_("2×2: with a reflection"): "1 2;1.5 0",
    N_("2×2: rank 1"): "1 2;2 4",
    N_("2×3: space on to a plane"): "1 1 0;0 1 1",
    N_("3×2: a plane into space"): "1 0;1 1;0 1",
    N_("3×3: sphere to ellipsoid"): "1 1 0;0 1 1;1/2 0 1/2",
    N_("7×5: two blocks"): TWO_BLOCKS,
    N_("6×7: a picture"): HEART,
}
