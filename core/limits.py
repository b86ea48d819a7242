"""The file size limit shared by the readers, the upload route and the browser."""

MAX_BYTES = 200 * 10**6
"""The maximum size of any input file."""
