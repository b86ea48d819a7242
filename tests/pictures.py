"""Small pictures for tests, and reference results from NumPy."""

import io

import numpy as np

from core.maths.image.picture import Picture


def generate_picture(height, width):
    """Waves, a disc and grain: a full-rank colour picture that clips at no rank."""
    y, x = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    light = 30 * np.sin(9 * x * y + 4 * x) + 35 * (np.hypot(x - 0.6, y - 0.4) < 0.25)
    tint = np.stack([20 * x, 15 * y, -20 * x * y], axis=-1)
    grain = np.random.default_rng(height).normal(0, 3, (height, width, 3))
    return Picture((115 + light[..., None] + tint + grain).round().astype(np.uint8))


def compute_reference_approximation(pixels, k):
    """The rank-k picture by `numpy.linalg.svd`, clipped but not rounded."""
    u, sigma, vt = np.linalg.svd(pixels.transpose(2, 0, 1).astype(float), full_matrices=False)
    return ((u[..., :k] * sigma[:, None, :k]) @ vt[:, :k]).transpose(1, 2, 0).clip(0, 255)


def encode_image(image, image_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()
