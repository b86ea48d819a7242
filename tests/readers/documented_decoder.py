"""Runs the decoder that docs/factor-file.md prints."""

import io
import re

from core.paths import ASSETS


def decode_with_documented_code(data):
    page = (ASSETS.parent / "docs" / "factor-file.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)  # noqa: S102
    return names["decode"](io.BytesIO(data))
