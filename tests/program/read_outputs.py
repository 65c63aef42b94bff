"""Runs the program, and reads its particle files with meshio and NumPy."""

import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import meshio
import numpy as np

SCENE = """
kind = "fluid"
spacing = 0.1
[tank]
size = [1, 3, 1]
[[liquid]]
box = [0, 0, 0, 1, 0.4, 1]
[[liquid]]
box = [0.5, 2.5, 0.5, 0.1, 0.1, 0.1]
"""

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "scene.toml").write_text(SCENE)
    outputs = ["a.npy", "a.ply", "a.vtu", "film/R&D_{frame}.vtu"]
    command = [sys.argv[1], "run", "scene.toml", "--seconds", "0.5", "--fps", "14"]
    command += ["--surface", "skin.obj", "--surface", "skin_{frame}.ply"]
    subprocess.run(command + [f"--output={o}" for o in outputs], cwd=folder, check=True)

    array = np.load(folder / "a.npy")
    assert array.dtype == np.float32 and array.shape == (401, 6)
    ply, vtu = meshio.read(folder / "a.ply"), meshio.read(folder / "a.vtu")
    ply.point_data["velocity"] = np.stack([ply.point_data[k] for k in ("vx", "vy", "vz")], 1)
    for mesh in ply, vtu:
        data = mesh.point_data
        np.testing.assert_array_equal(mesh.points, array[:, :3])
        np.testing.assert_array_equal(data["velocity"], array[:, 3:])
        np.testing.assert_array_equal(data["id"], np.arange(401))
        floor = mesh.points[:, 1] < 0.1
        np.testing.assert_allclose(data["density"][floor].mean(), 1000, rtol=0.02)
        np.testing.assert_allclose(data["pressure"][floor].mean(), 9810 * 0.35, rtol=0.15)
    assert len(vtu.cells_dict["vertex"]) == 401

    frames = list(ElementTree.parse(folder / "film/R&D.pvd").iter("DataSet"))
    assert len(frames) == 8
    for number, frame in enumerate(frames):
        time = float(frame.get("timestep"))
        np.testing.assert_allclose(time, number / 14)
        drop = meshio.read(folder / "film" / frame.get("file")).points[400]
        np.testing.assert_allclose(drop[1], 2.55 - 9.81 * time**2 / 2, atol=0.03)

    obj, last = meshio.read(folder / "skin.obj"), meshio.read(folder / "skin_00007.ply")
    np.testing.assert_allclose(obj.points, last.points, atol=1e-6)
    np.testing.assert_array_equal(obj.cells_dict["triangle"], last.cells_dict["triangle"])
    corners = last.points[last.cells_dict["triangle"]]
    np.testing.assert_allclose(np.linalg.det(corners).sum() / 6, 0.401, rtol=0.1)
