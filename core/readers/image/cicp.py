"""Colour spaces that a file names by the code points of ITU-T H.273, in an `nclx` box or a `cICP` chunk."""

import re
from dataclasses import dataclass

import numpy as np
from PIL import Image

from ...maths.image.picture import Floats, convert_to_pixels, iterate_strips

SRGB_PRIMARIES = 1
TRANSFER_PQ, TRANSFER_HLG = 16, 18
REFERENCE_WHITE_NITS, PQ_PEAK_NITS, HLG_PEAK_NITS = 203, 10_000, 1000
HLG_SYSTEM_GAMMA = 1.2
TONE_CURVE_KNEE = 0.75  # of reference white; darker colours are not changed

_D65 = (0.3127, 0.3290)
_P3 = ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060))
_SMPTE_C = ((0.630, 0.340), (0.310, 0.595), (0.155, 0.070))
_CHROMATICITIES = {  # of red, green and blue
    SRGB_PRIMARIES: ((0.640, 0.330), (0.300, 0.600), (0.150, 0.060)),
    5: ((0.640, 0.330), (0.290, 0.600), (0.150, 0.060)),  # PAL
    6: _SMPTE_C,
    7: _SMPTE_C,
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),  # BT.2020
    11: _P3,
    12: _P3,
}
_GAMMAS = {4: 2.2, 5: 2.8, 8: 1.0, 17: 2.6}  # by transfer code; viewers show the other SDR curves as sRGB
_LINEAR_LEVEL_COUNT = 2**14


@dataclass(frozen=True)
class ColourSpace:
    primaries: int
    transfer: int

    @property
    def is_hdr(self) -> bool:
        return self.transfer in (TRANSFER_PQ, TRANSFER_HLG)

    @property
    def is_srgb(self) -> bool:
        """Unspecified and unknown codes count as sRGB's."""
        has_other_primaries = self.primaries != SRGB_PRIMARIES and self.primaries in _CHROMATICITIES
        return not (has_other_primaries or self.is_hdr or self.transfer in _GAMMAS)


def find_colour_space(image: Image.Image, data: bytes) -> ColourSpace | None:
    """The code points that apply to `image`, decoded from `data`. Pillow reports none for AVIF or PNG."""
    if image.format == "PNG":  # here alone, the code points override an ICC profile
        match = re.search(rb"\0\0\0\x04cICP(.)(.)", data[: data.find(b"IDAT")], re.DOTALL)
    elif image.info.get("icc_profile"):
        return None
    elif image.format == "AVIF":
        match = re.search(rb"\0\0\0\x13colrnclx\0(.)\0(.)", data[: data.find(b"mdat")], re.DOTALL)
    else:
        nclx = image.info.get("nclx_profile")
        return ColourSpace(nclx["color_primaries"], nclx["transfer_characteristics"]) if nclx else None
    return ColourSpace(ord(match[1]), ord(match[2])) if match else None


def convert_colour_space(image: Image.Image, space: ColourSpace) -> Image.Image:
    """Convert an RGB `image` to sRGB. Colours outside it are clipped, and HDR highlights are compressed."""
    if space.is_srgb:
        return image
    pixels = convert_to_pixels(image)
    linear_by_level = _decode_transfer(np.arange(256) / 255, space.transfer).astype(np.float32)
    to_xyz = _compute_xyz_matrix(space.primaries).astype(np.float32)
    to_srgb = np.linalg.solve(_compute_xyz_matrix(SRGB_PRIMARIES), to_xyz).astype(np.float32)
    level_by_linear = np.rint(255 * _encode_srgb(np.linspace(0, 1, _LINEAR_LEVEL_COUNT))).astype(np.uint8)

    def decode_light(levels: np.ndarray) -> Floats:
        light = linear_by_level.take(levels)
        if space.transfer == TRANSFER_HLG:  # scene light to display light
            gain = (light @ to_xyz[1]) ** (HLG_SYSTEM_GAMMA - 1) * (HLG_PEAK_NITS / REFERENCE_WHITE_NITS)
            light *= gain[:, None]
        return light

    peak = float(decode_light(np.full((1, 3), pixels.max())).max())
    result = np.empty_like(pixels)
    for rows in iterate_strips(image.height, 8 * image.width):
        light = decode_light(pixels[rows].reshape(-1, 3)) @ to_srgb.T
        if space.is_hdr and peak > 1:
            light = _compress_highlights(light, peak)
        indices = np.rint(light.clip(0, 1) * (_LINEAR_LEVEL_COUNT - 1)).astype(np.intp)
        result[rows] = level_by_linear.take(indices).reshape(-1, image.width, 3)
    return Image.fromarray(result)


def _decode_transfer(signal: Floats, transfer: int) -> Floats:
    """Linear light, with white at 1; for HLG, scene light with its peak at 1."""
    if transfer == TRANSFER_PQ:  # SMPTE ST 2084
        power = signal ** (32 / 2523)
        fraction = (np.maximum(power - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * power)) ** (8192 / 1305)
        return fraction * (PQ_PEAK_NITS / REFERENCE_WHITE_NITS)
    if transfer == TRANSFER_HLG:  # ITU-R BT.2100
        return np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    if transfer in _GAMMAS:
        return signal ** _GAMMAS[transfer]
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _encode_srgb(light: Floats) -> Floats:
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def _compute_xyz_matrix(primaries: int) -> Floats:
    """Linear RGB to CIE XYZ, with equal channels at D65."""
    points = (*_CHROMATICITIES.get(primaries, _CHROMATICITIES[SRGB_PRIMARIES]), _D65)
    columns = np.array([(x / y, 1, (1 - x - y) / y) for x, y in points]).T
    return columns[:, :3] * np.linalg.solve(columns[:, :3], columns[:, 3])


def _compress_highlights(light: Floats, peak: float) -> Floats:
    """Reinhard's curve above the knee, which takes `peak` to white. It scales the channels alike, to keep hues."""
    brightness = np.maximum(np.maximum(light[:, 0], light[:, 1]), np.maximum(light[:, 2], TONE_CURVE_KNEE))
    headroom = 1 - TONE_CURVE_KNEE
    excess, peak_excess = (brightness - TONE_CURVE_KNEE) / headroom, (peak - TONE_CURVE_KNEE) / headroom
    compressed = TONE_CURVE_KNEE + headroom * excess * (1 + excess / peak_excess**2) / (1 + excess)
    return light * (compressed / brightness)[:, None]
