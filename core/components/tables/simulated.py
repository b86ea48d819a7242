"""Sample tables made from seeded random numbers. Each is rows of text under a header."""

import numpy as np

type Rows = list[list[str]]
DIGIT_SIZE, DIGIT_MAX_VALUE = 8, 16

# A typical value, its relative spread, and its weights on ripeness, colour and minerals.
_WINE_MEASUREMENTS = {
    "alcohol": (13, 0.05, (0.5, 0.7, 0)),
    "malic acid": (2.2, 0.3, (-0.6, 0.4, 0)),
    "ash": (2.4, 0.1, (0, 0.3, 0.9)),
    "magnesium": (100, 0.12, (0.2, 0.2, 0.8)),
    "phenols": (2.2, 0.22, (0.9, 0, 0.1)),
    "flavonoids": (1.9, 0.35, (1, -0.1, 0)),
    "tannins": (1.5, 0.3, (0.7, 0.1, 0.2)),
    "colour intensity": (4.7, 0.35, (-0.2, 1, 0)),
    "hue": (0.95, 0.2, (0.6, -0.6, 0)),
    "proline": (700, 0.33, (0.6, 0.6, 0)),
}
_CULTIVARS = {"A": (1.2, 0.6, 0), "B": (0, -1.2, 0), "C": (-1.2, 0.7, 0)}

# The vertices of each digit's stroke. Each is two digits: x from 0 to 4, then y from 0 to 6, downwards.
_STROKES = (
    "20 01 05 26 45 41 20",
    "11 20 26",
    "01 20 41 42 06 46",
    "00 30 41 23 44 45 26 06",
    "36 30 04 44",
    "40 00 03 33 44 45 26 06",
    "30 11 04 16 36 44 23 04",
    "00 40 16",
    "20 01 44 45 26 05 04 41 20",
    "42 23 02 10 30 42 36 16",
)


def generate_stripes() -> Rows:
    """Two long classes side by side, each the other's mirror image, so PC1 cannot separate them."""
    rng = np.random.default_rng(1)
    along, across = rng.normal(10, 2, 60), rng.normal(0.7, 0.17, 60)
    pairs = [(f"{a + b:.2f}", f"{a - b:.2f}") for a, b in zip(along, across, strict=True)]
    first, second = [[x, y, "A"] for x, y in pairs], [[y, x, "B"] for x, y in pairs]
    return [["x", "y", "class"], *first, *second]


def generate_wines() -> Rows:
    """Three latent factors determine ten measurements whose sizes differ a thousandfold."""
    rng = np.random.default_rng(2)
    typical, spreads, weights = map(np.array, zip(*_WINE_MEASUREMENTS.values(), strict=True))
    rows = [[*_WINE_MEASUREMENTS, "cultivar"]]
    for cultivar, centre in _CULTIVARS.items():
        factors = rng.normal(centre, (0.35, 0.35, 1), (60, 3))
        deviations = factors @ weights.T + rng.normal(0, 0.45, (60, len(_WINE_MEASUREMENTS)))
        wines = typical * np.exp(spreads * deviations)
        rows += [[*(f"{float(f'{value:.3g}'):g}" for value in wine), cultivar] for wine in wines]
    return rows


def generate_digits() -> Rows:
    """A hundred of each digit, in the order 0, 1, … 9, 0, 1…, with random jitter."""
    rng = np.random.default_rng(3)
    images = np.stack([_rasterise_stroke(stroke, rng, 100) for stroke in _STROKES], axis=1)
    pixels = images.reshape(-1, DIGIT_SIZE**2).tolist()
    names = [f"r{row + 1}c{column + 1}" for row, column in np.ndindex(DIGIT_SIZE, DIGIT_SIZE)]
    rows = [[*map(str, image), str(index % 10)] for index, image in enumerate(pixels)]
    return [[*names, "digit"], *rows]


def _rasterise_stroke(stroke: str, rng: np.random.Generator, count: int) -> np.ndarray:
    """Return `count` flattened images. Points are complex numbers; intensity falls with distance from the stroke."""

    def sample_jitter(size: float, *shape: int) -> np.ndarray:
        return rng.normal(0, size, (count, *shape, 2)) @ [1, 1j]

    vertices = np.array([complex(int(x) - 2, int(y) - 3) for x, y in map(tuple, stroke.split())])
    vertices = vertices * (1 + sample_jitter(0.07, 1)) + sample_jitter(0.2, 1) + sample_jitter(0.17, len(vertices))
    starts, segments = vertices[:, :-1, None], np.diff(vertices)[..., None]
    centres = np.arange(DIGIT_SIZE) - (DIGIT_SIZE - 1) / 2
    offsets = (centres + 1j * centres[:, None]).ravel() - starts
    distances = np.abs(offsets - (offsets / segments).real.clip(0, 1) * segments).min(axis=1)
    thickness = rng.uniform(1.0, 1.3, (count, 1))
    return np.rint(DIGIT_MAX_VALUE * (thickness - distances).clip(0, 1)).astype(int)
