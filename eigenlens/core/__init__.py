"""Checkout-only shim. The wheel excludes this directory and ships the top-level `core` package at this path."""
