"""Paths of the files that ship with the app."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
