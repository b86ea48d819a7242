"""The block SVD's picture of any rank at screen size, in a few milliseconds. It is exact for a small picture."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .blocks import BLOCK_SIDE, BLOCK_SIZE, BlockDecomposition
from .blocks.tiling import convert_blocks_to_pixels, split_blocks
from .picture import Floats, Picture, compute_error_map, convert_to_image, convert_to_pixels, convert_to_planar


@dataclass(frozen=True, eq=False)
class BlockThumbnail:
    picture: Picture
    """Reduced by a power of two, so that a block becomes `cell_side` × `cell_side` pixels."""
    matrices: Floats
    """The blocks of `picture`."""
    cell_side: int
    sample: BlockDecomposition
    """The full-size picture's basis, with a mosaic of evenly spaced blocks as its picture."""

    def render_picture(self, k: int) -> Picture:
        """Approximate each block by its reduced pixels, project it to rank k, and reduce it again."""
        operators = np.array([self._reduce_projection(kept) for kept in self.sample.select_vectors(k)], np.float32)
        size = self.picture.height, self.picture.width
        return Picture(
            convert_blocks_to_pixels(self.matrices @ operators, self.sample.basis, *size), self.picture.alpha
        )

    def render_errors(self, k: int) -> Picture:
        """The true errors of the sampled blocks, which reducing the picture would average away."""
        return compute_error_map(self.sample.rebuild(k), self.sample.picture)

    def _reduce_projection(self, vectors: Floats) -> Floats:
        """A 64 × 64 operator on a tile of the reduced picture, which holds `scale` × `scale` reduced blocks."""
        side, scale = self.cell_side, BLOCK_SIDE // self.cell_side
        reduced = vectors.reshape(-1, side, scale, side, scale).sum(axis=(2, 4)) / scale
        projection, identity = np.einsum("kab,kcd->abcd", reduced, reduced), np.eye(scale)
        return np.einsum("abcd,ik,jl->iajbkcld", projection, identity, identity).reshape(BLOCK_SIZE, BLOCK_SIZE)


def build_block_thumbnail(svd: BlockDecomposition, max_side: int) -> BlockThumbnail:
    picture = svd.picture
    factor = 2 ** max(0, math.ceil(math.log2(max(picture.height, picture.width) / max_side)))

    def reduce_pixels(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return convert_to_pixels(convert_to_image(pixels).reduce(factor))

    alpha = None if picture.alpha is None else reduce_pixels(picture.alpha[..., None])[..., 0]
    reduced = Picture(reduce_pixels(picture.pixels), alpha)
    rows, columns = (np.flatnonzero(np.arange(n) // BLOCK_SIDE % factor == 0) for n in (picture.height, picture.width))
    sample = replace(svd, picture=convert_to_planar(Picture(picture.pixels[rows].take(columns, axis=1))))
    return BlockThumbnail(reduced, split_blocks(reduced.pixels, svd.basis), max(1, BLOCK_SIDE // factor), sample)
