"""The SVD of a picture's 8×8 blocks, and the codec that is built on it."""

from .decomposition import BlockDecomposition, decompose_blocks
from .tiling import BLOCK_SIDE, BLOCK_SIZE, COSINE_BASIS, count_blocks

__all__ = ["BLOCK_SIDE", "BLOCK_SIZE", "COSINE_BASIS", "BlockDecomposition", "count_blocks", "decompose_blocks"]
