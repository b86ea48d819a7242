"""A PNG for print, and a looping GIF."""

import io
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct
from PIL import Image, ImageChops, ImageStat

from .limits import check_size, create_invalid_picture_error, open_bitmap

PRINT_DPI = 300

_MAX_ANIMATION_PIXELS = 150 * 10**6
_PAUSE_MS = 800
_REWIND_FRAME_MS = 20  # browsers slow down any shorter frame
_PALETTE_SAMPLE_COUNT = 8
_BACKGROUND_TOLERANCE = 8


class _Animation(Struct, frozen=True):
    """What assets/live/animation.js sends, as JSON."""

    frames: Annotated[list[bytes], Meta(min_length=2, max_length=150)]
    """PNGs of equal size."""
    frame_ms: Annotated[int, Meta(ge=20, le=1000)]
    caption_height: Annotated[int, Meta(ge=0)]
    """The rows at the bottom of each frame that show the slider."""


def encode_print_png(png: bytes) -> bytes:
    """Add the resolution, which a browser cannot write, so that a document gives the picture its true size."""
    file = io.BytesIO()
    with open_bitmap(png) as image:
        image.convert("RGB").save(file, "PNG", dpi=(PRINT_DPI, PRINT_DPI), compress_level=3)
    return file.getvalue()


def encode_gif(capture: bytes) -> bytes:
    """An animation that does not end where it began pauses and rewinds, so that the loop has no jump."""
    try:
        animation = msgspec.json.decode(capture, type=_Animation)
    except msgspec.DecodeError as error:
        raise create_invalid_picture_error() from error
    _check_frame_sizes(animation)
    palette = _build_palette(animation.frames)
    # One palette and no dithering: otherwise the parts that do not move would flicker.
    frames = [_decode_frame(png).quantize(palette=palette, dither=Image.Dither.NONE) for png in animation.frames]
    durations = [animation.frame_ms] * len(frames)
    if _is_periodic(frames, animation.caption_height):
        del frames[-1], durations[-1]
    else:
        durations[0] = durations[-1] = max(_PAUSE_MS, animation.frame_ms)
        durations += [_REWIND_FRAME_MS] * (len(frames) - 2)
        frames += frames[-2:0:-1]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _check_frame_sizes(animation: _Animation) -> None:
    sizes = set()
    for png in animation.frames:
        with open_bitmap(png) as image:
            sizes.add(image.size)
    width, height = sizes.pop()
    if sizes or height <= animation.caption_height:
        raise create_invalid_picture_error()
    check_size(width * height * len(animation.frames), _MAX_ANIMATION_PIXELS)


def _decode_frame(png: bytes) -> Image.Image:
    with open_bitmap(png) as image:
        return image.convert("RGB")


def _build_palette(pngs: Sequence[bytes]) -> Image.Image:
    """Choose 256 colours from frames throughout the animation. The top left pixel is the background."""
    indices = np.linspace(0, len(pngs) - 1, _PALETTE_SAMPLE_COUNT).round().astype(int).tolist()
    pixels = np.vstack([np.asarray(_decode_frame(pngs[index]))[::5, ::5] for index in indices])
    # An octree keeps the colour of a thin line on a pale area, and median cut the tones of a photo.
    methods = (Image.Quantize.FASTOCTREE, Image.Quantize.MEDIANCUT)
    halves = [Image.fromarray(pixels).quantize(128, method).getpalette() for method in methods]
    colours, background = np.vstack([np.array(half).reshape(-1, 3) for half in halves]), pixels[0, 0].astype(int)
    # Pillow matches colours approximately, and an off-white background would show on a slide.
    colours[np.abs(colours - background).max(axis=1) <= _BACKGROUND_TOLERANCE] = background
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours.astype(np.uint8).tobytes())
    return palette


def _is_periodic(frames: Sequence[Image.Image], caption_height: int) -> bool:
    """Whether the last picture differs from the first by much less than a typical step."""
    box = (0, 0, frames[0].width, frames[0].height - caption_height)
    pictures = [frame.crop(box).convert("L") for frame in (frames[-1], *frames[:6])]
    wrap, *steps = (ImageStat.Stat(ImageChops.difference(*pair)).mean[0] for pair in pairwise(pictures))
    return wrap <= max(steps) / 2
