"""Pictures for a notebook. NumPy is all that the package needs, so it has no imaging library."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

BACKGROUND = (24, 27, 36)
SIDE = 640


def to_png(rgb: NDArray[np.uint8]) -> bytes:
    def chunk(tag: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    height, width, _ = rgb.shape
    rows = np.pad(rgb.reshape(height, -1), ((0, 0), (1, 0)))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    parts = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows.tobytes())) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + parts
