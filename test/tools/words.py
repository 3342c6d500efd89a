"""Integers of a fixed width, and NumPy's files of them, for tests that run without NumPy."""

import struct
from pathlib import Path


def signed(word: int, bits: int = 32) -> int:
    return (word + 2 ** (bits - 1)) % 2 ** bits - 2 ** (bits - 1)


def write_words(file: str | Path, words: int | list[int], bits: int = 32) -> str:
    """Returns the file's name. A lone number makes an array with no dimensions."""
    shape, words = ((), [words]) if isinstance(words, int) else ((len(words),), words)
    header = f"{{'descr': '<i{bits // 8}', 'fortran_order': False, 'shape': {shape}, }}\n".encode()
    Path(file).write_bytes(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header
                           + b"".join((word % 2 ** bits).to_bytes(bits // 8, "little") for word in words))
    return str(file)


def read_words(file: str, count: int, code: str = "i") -> list[int]:
    """`code` is the elements' format in `struct`."""
    layout = struct.Struct(f"<{count}{code}")
    return list(layout.unpack(Path(file).read_bytes()[-layout.size:]))
