"""Fills a folder with first inputs for a fuzzer: seed_corpus.py save|scene FOLDER."""

import re
import struct
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).parents[2]
target, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)

if target == "scene":
    for scene in (ROOT / "scenes").glob("*.toml"):
        # Small enough to be run.
        text = re.sub(r"size = \[\d+, \d+\]", "size = [90, 60]", scene.read_text())
        (folder / scene.name).write_text(re.sub(r"spacing = \S+", "spacing = 0.3", text))
else:
    for save in (ROOT / "tests/io/saves").glob("*.alv"):
        data = save.read_bytes()
        (thumbnail,) = struct.unpack_from("<I", data, 12)
        (folder / save.name).write_bytes(data)
        (folder / save.stem).write_bytes(zlib.decompress(data[32 + thumbnail : -4]))
