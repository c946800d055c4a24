"""Takes out of a piece of text what terminals, wrappers, crashes and web pages have put in.

It runs on every byte of a large log. Looking for one byte is a hundred times quicker than for two.
"""

import re

from diagnose.parse.unwrap import unwrapped

_TERMINAL_CODES = re.compile(rb"\x1b(?:\[[0-9;?]{0,32}[A-Za-z]|\([A-Z0-9])")
_RETURNS_BESIDE_A_FEED = re.compile(rb"\r(?:\r?(?=\n)|(?<=\n\r))")

# With no line feed in more than this, carriage returns are those of a progress bar.
_LONGEST_FILE_OF_RETURNS = 2 * 1024 * 1024


def cleaned(text: bytes) -> bytes:
    """Whole lines, with their numbers unchanged. A carriage return ends a line without being counted."""
    text = unwrapped(text)
    if b"\0" in text:
        # What follows the hole that a crash leaves is a new line, though no line feed says so.
        text = re.sub(rb"\x00+", b"\r", text)
    if b"\xc2" in text:
        text = text.replace(b"\xc2\xa0", b" ")  # a web page's spaces
    if b"\x1b" in text:
        text = _TERMINAL_CODES.sub(b"", text)
    if b"\r" in text:
        text = _with_plain_line_ends(text)
    return text if text.endswith((b"\n", b"\r")) else text + b"\r"


def _with_plain_line_ends(text: bytes) -> bytes:
    if b"\n" not in text:
        return text.replace(b"\r", b"\n") if len(text) < _LONGEST_FILE_OF_RETURNS else text
    return _RETURNS_BESIDE_A_FEED.sub(b"", text)
