"""An image on a Plane, transformed by a matrix."""

import base64
import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ..runtime.cache import cached
from .markup import Markup, render_tag
from .viewport import Viewport

_THUMBNAIL_PIXELS = 160


@dataclass(frozen=True)
class TransformedImage:
    """The image fills the unit square before the 2×2 `matrix` is applied."""

    image_path: Path
    matrix: ArrayLike

    def render_svg(self, viewport: Viewport) -> Markup:
        x_column, y_column = np.asarray(self.matrix, dtype=float).T
        # An image's rows run downwards from its top left corner.
        entries = [*x_column * viewport.scale, *-y_column * viewport.scale, *viewport.to_pixels(y_column)]
        transform = "matrix(" + " ".join(f"{entry:.6g}" for entry in entries) + ")"
        return render_tag("image", href=_encode_thumbnail(self.image_path), width=1, height=1, transform=transform)


@cached
def _encode_thumbnail(photo: Path) -> str:
    """Return a data URL that is small enough to send with every frame."""
    from PIL import Image, ImageOps

    jpeg = io.BytesIO()
    with Image.open(photo) as image:
        ImageOps.fit(image.convert("RGB"), (_THUMBNAIL_PIXELS, _THUMBNAIL_PIXELS)).save(jpeg, "JPEG", optimize=True)
    return "data:image/jpeg;base64," + base64.b64encode(jpeg.getvalue()).decode()
