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
    # Each built-in material as a change to itself, painted so that its rules run.
    for number, section in enumerate((ROOT / "materials/materials.toml").read_text().split("[[material]]")[1:]):
        name = re.search(r'name = (".*")', section)[1]
        paint = f"paint = [{{ material = {name}, rect = [2, 2, 20, 9] }}, {{ material = 'water', rect = [0, 9, 30, 5] }}]"
        (folder / f"material-{number}.toml").write_text(f'kind = "sand"\nsize = [30, 20]\n{paint}\n[[material]]{section}')
else:
    for save in (ROOT / "tests/io/saves").glob("*.alv"):
        data = save.read_bytes()
        (thumbnail,) = struct.unpack_from("<I", data, 12)
        (folder / save.name).write_bytes(data)
        (folder / save.stem).write_bytes(zlib.decompress(data[32 + thumbnail : -4]))
