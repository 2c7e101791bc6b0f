"""Take in an image, without holding more of it than could be read."""

from pathlib import Path
from typing import BinaryIO

from etl.errors import InputError
from etl.files.reading import read_bytes
from graphstore.language import tr
from helper.screenshot.board import MAX_BYTES


def image_bytes(source: Path | BinaryIO) -> bytes:
    """The content of a file or a stream."""
    if isinstance(source, Path):
        return read_bytes(source, MAX_BYTES)
    if source.isatty():
        example = "helper read - < board.png"
        raise InputError(tr(f"Nothing is piped in. Try `{example}`.", f"标准输入没有内容。试试 `{example}`。"))
    return source.read(MAX_BYTES + 1)  # one byte more is enough to be refused
