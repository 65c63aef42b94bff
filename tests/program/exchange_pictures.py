"""Has Pillow read the program's films, and write pictures for it to import."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageSequence

SAND = """
kind = "sand"
size = [61, 90]
speed = 4
[[emitter]]
material = "sand"
rect = [20, 0, 20, 1]
rate = 0.2
"""


def run(*arguments):
    subprocess.run([sys.argv[1], "run", *arguments], cwd=folder, check=True)


def pixels(image):
    return np.asarray(image.convert("RGB")).astype(int)


def frames(name):
    with Image.open(folder / name) as film:
        assert film.info["loop"] == 0
        return [(pixels(frame), frame.info["duration"]) for frame in ImageSequence.Iterator(film)]


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "sand.toml").write_text(SAND)
    run("sand.toml", "--ticks=112", "--scale=2", "-oa.gif", "-oa.WEBP", "-o{frame}.png")
    for film in frames("a.gif"), frames("a.WEBP"):
        assert len(film) == 15 and sum(duration for _, duration in film) == 500
        for number, (frame, _) in enumerate(film):
            assert frame.shape == (180, 122, 3)
            np.testing.assert_array_equal(frame, pixels(Image.open(folder / f"{number:05}.png")))

    # Browsers stretch a frame of 10 ms or less to 100.
    for fps in 100, 240:
        run("sand.toml", "--ticks=238", f"--fps={fps}", "-ofast.gif", "-ofast.webp", "-oend.png")
        for film in frames("fast.gif"), frames("fast.webp"):
            delays = [duration for _, duration in film]
            assert min(delays) > 10 and abs(sum(delays) - 1000) <= 20
            np.testing.assert_array_equal(film[-1][0], pixels(Image.open(folder / "end.png")))

    run("dam-break", "--particles=800", "--seconds=0.2", "--fps=10", "--size=160x90",
        "-ob.gif", "-ob.webp", "-ob.png")
    for film in frames("b.gif"), frames("b.webp"):
        assert len(film) == 3
        assert np.abs(film[-1][0] - pixels(Image.open(folder / "b.png"))).mean() < 4

    # Sand over water, with a corner of wood to show any turn.
    upright = Image.new("RGB", (32, 48), (30, 100, 230))
    upright.paste((210, 185, 110), (0, 0, 32, 16))
    upright.paste((120, 75, 30), (0, 32, 16, 48))
    upright.save(folder / "upright.png")
    run("upright.png", "--ticks=0", "-oupright.npy")
    wanted = np.load(folder / "upright.npy")
    assert len(np.unique(wanted)) == 3
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = upright.rotate(90, expand=True)
    blank = [Image.new("RGB", upright.size)]
    for file, image, options in [
        ("progressive.jpeg", upright, {"progressive": True, "subsampling": 0}),
        ("inks.jpg", upright.convert("CMYK"), {}),
        ("lossy.webp", upright, {"quality": 95}),
        ("moving.webp", upright, {"lossless": True, "save_all": True, "append_images": blank}),
        ("moving.gif", upright, {"save_all": True, "append_images": blank}),
        ("interlaced.gif", upright, {"interlace": True}),
        ("turned.jpg", turned, {"exif": exif, "subsampling": 0}),
        ("turned.png", turned, {"exif": exif}),
        ("turned.webp", turned, {"exif": exif, "lossless": True}),
        ("misnamed.png", upright, {"format": "JPEG", "subsampling": 0}),
    ]:
        image.save(folder / file, **options)
        run(file, "--ticks=0", "--use=sand,water,wood", "-oother.npy")
        assert (np.load(folder / "other.npy") == wanted).mean() > 0.97, file
        (folder / file).write_bytes((folder / file).read_bytes()[:70])
        cut = subprocess.run([sys.argv[1], "info", file], cwd=folder, capture_output=True)
        assert cut.returncode == 2 and file.encode() in cut.stderr, file

    # A ring of ink and a blue disc, smoothed, through codecs that leave noise around both.
    sketch = Image.new("RGB", (1200, 800), "white")
    ImageDraw.Draw(sketch).ellipse((100, 200, 500, 600), outline="black", width=16)
    ImageDraw.Draw(sketch).ellipse((700, 200, 1100, 600), fill=(30, 90, 220))
    for file in "sketch.png", "sketch.jpg", "sketch.webp", "sketch.gif":
        sketch.resize((300, 200), Image.LANCZOS).save(folder / file)
        found = subprocess.check_output([sys.argv[1], "info", file, "--json"], cwd=folder)
        counts = {name: count for name, count in json.loads(found)["counts"].items() if count}
        assert counts.keys() == {"empty", "wall", "water"}, (file, counts)
        np.testing.assert_allclose(counts["water"], np.pi * 50**2, rtol=0.02, err_msg=file)
        np.testing.assert_allclose(counts["wall"], np.pi * (50**2 - 46**2), rtol=0.06, err_msg=file)
