"""The factor file, written and read. docs/factor-file.md describes the format."""

from .archive import is_factor_file
from .opening import OpenedFile, open_factor_file
from .saving import (
    EncodedFile,
    encode_at_rank,
    encode_blocks_at_step,
    encode_blocks_to_psnr,
    encode_blocks_within_bytes,
)
from .version_1 import read_factors, write_factors

__all__ = [
    "EncodedFile",
    "OpenedFile",
    "encode_at_rank",
    "encode_blocks_at_step",
    "encode_blocks_to_psnr",
    "encode_blocks_within_bytes",
    "is_factor_file",
    "open_factor_file",
    "read_factors",
    "write_factors",
]
