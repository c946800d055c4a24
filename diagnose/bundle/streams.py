"""Streams of byte blocks: peeking, decompressing and passing them to code that wants a file."""

import bz2
import io
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, TYPE_CHECKING, Any, cast

from isal import igzip_lib, isal_zlib

from diagnose.bundle.sources import UnreadableError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

Blocks = Iterator[bytes]

# All that the decompressors and archive readers raise for damaged data.
READ_ERRORS: tuple[type[Exception], ...] = (
    OSError,
    EOFError,
    lzma.LZMAError,
    zlib.error,
    cast(type[Exception], isal_zlib.error),
    zstd.ZstdError,
    tarfile.TarError,
    zipfile.BadZipFile,
)

# Small enough that a damaged stream loses little of what precedes the damage.
_BLOCK_BYTES = 64 * 1024

_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\xfd7zXZ\x00": lzma.LZMAFile,
    rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)": bz2.BZ2File,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": zstd.ZstdFile,
}


class BlockFile(io.RawIOBase):
    """Blocks as a file that can be read once."""

    def __init__(self, blocks: Blocks) -> None:
        self._blocks = blocks
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        target = memoryview(buffer)
        if not self._rest:
            self._rest = memoryview(next(self._blocks, b""))
        size = min(len(target), len(self._rest))
        target[:size] = self._rest[:size]
        self._rest = self._rest[size:]
        return size


def blocks_of(file: Any) -> Blocks:
    """A binary file's content. Any failure to read it becomes an UnreadableError."""
    try:
        # read1 hands over what it has, where read would drop it on meeting a cut.
        while block := file.read1(_BLOCK_BYTES):
            yield block
    except READ_ERRORS as error:
        raise UnreadableError(describe_error(error)) from error


def describe_error(error: Exception) -> str:
    if isinstance(error, EOFError):
        return "the compressed data ends early"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return f"damaged data ({error})"


def peek(blocks: Blocks, size: int) -> tuple[bytes, Blocks]:
    """At least `size` bytes if there are as many, and the whole stream again."""
    taken: list[bytes] = []
    try:
        while size > 0 and (block := next(blocks, b"")):
            taken.append(block)
            size -= len(block)
    except UnreadableError as error:
        if not taken:
            raise
        head = b"".join(taken)
        return head, _then_fail(head, error)
    head = b"".join(taken)
    return head, chain([head] if head else [], blocks)


def decompressed(head: bytes, blocks: Blocks) -> Blocks | None:
    """The content of a compressed stream, or None if it is not compressed."""
    if head.startswith(b"\x1f\x8b"):
        return _gunzipped(blocks)
    for magic, reader in _COMPRESSIONS.items():
        if re.match(magic, head):
            return blocks_of(reader(io.BufferedReader(BlockFile(blocks))))
    return None


def _gunzipped(blocks: Blocks) -> Blocks:
    """isal's file reader drops the block that it was filling when it meets a cut."""
    member = None
    try:
        for block in blocks:
            # Members follow one another, and tapes and tar pad the last with NULs.
            while (block := block if member else block.lstrip(b"\0")) or (member and not member.needs_input):
                member = member or igzip_lib.IgzipDecompressor(igzip_lib.DECOMP_GZIP)
                if content := member.decompress(block, _BLOCK_BYTES):
                    yield content
                block, member = (member.unused_data, None) if member.eof else (b"", member)
        if member:
            raise EOFError
    except READ_ERRORS as error:
        raise UnreadableError(describe_error(error)) from error


def _then_fail(head: bytes, error: UnreadableError) -> Blocks:
    yield head
    raise error
