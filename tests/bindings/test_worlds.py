import copy
import io
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import alluvium as alv
import numpy as np
import pytest
from PIL import Image

TESTS = Path(__file__).parents[1]
SPLASH = TESTS / "cross/splash.toml"


def test_sand_gives_the_programs_hash_and_saves_cross(program, tmp_path):
    world = alv.load("volcano")
    world.step(40)
    summary = program("volcano", "--ticks", 40, "-o", tmp_path / "a.alv", "-o", tmp_path / "a.npy")
    assert world.hash == summary["hash"] == alv.load(tmp_path / "a.alv").hash
    assert np.array_equal(world.cells, np.load(tmp_path / "a.npy"))
    assert world.counts == {name: count for name, count in summary["counts"].items() if count}
    world.save(tmp_path / "дюна.alv")
    world.step(10)
    assert program(tmp_path / "дюна.alv", "--ticks", 10)["hash"] == world.hash


@pytest.mark.parametrize("first", [0.1, 0.073])
def test_fluid_gives_the_programs_hash_and_saves_cross(program, tmp_path, first):
    def run(source, seconds, *outputs):
        return program(source, "--seconds", seconds, "--backend", "cpu", *outputs)["hash"]

    world = alv.load(SPLASH)
    world.step(first)
    assert run(SPLASH, first, "-o", tmp_path / "a.alv", "-o", tmp_path / "a.npy") == world.hash
    assert np.array_equal(np.hstack([world.positions, world.velocities]), np.load(tmp_path / "a.npy"))
    world.save(tmp_path / "b.alv")
    for name in ("a.alv", "b.alv"):
        loaded = copy.copy(alv.load((tmp_path / name).read_bytes()))
        assert loaded.hash == world.hash
        loaded.step(0.06)
        assert loaded.hash == run(tmp_path / name, 0.06)


@pytest.mark.parametrize("save", sorted((TESTS / "io/saves").glob("*.alv")), ids=lambda path: path.name)
def test_every_earlier_save_opens(program, save):
    world = alv.load(save)
    length = ["--ticks", 0] if world.kind == "sand" else ["--seconds", 0, "--backend", "cpu"]
    assert world.hash == program(save, *length)["hash"]


def test_a_game_speaks_in_names():
    world = alv.SandWorld(192, 64, seed=2**64 - 1)
    world.add_materials("[[material]]\nname = 'jade'\nkind = 'solid'\ncolour = [0, 200, 90]")
    world.paint(alv.Rect(0, 60, 192, 4), "jade")
    world.paint(alv.Rect(0, 54, 192, 6), world.material("water"))
    actor = world.add_actor(alv.ActorDef(10, 10))
    state = world.move_actor(actor, np.float32(2), 100)
    assert (state.on_ground, state.cells, state.touching) == (True, alv.Rect(12, 48, 6, 12), ["water", "jade"])
    assert world.cast_ray(100, 0, 100, 64).material == "jade"
    assert world.cast_ray(100, 0, 100, 64, "liquids").cell_y == 54
    assert world.dig(alv.Line(50, 60, 59, 60), only=["jade"], most=4) == {"jade": 4}
    world.explode(150, 20, 5)
    world.step()
    assert [(e.x, e.tick) for e in world.take_events().events if e.kind == "blast"] == [(150, 1)]
    emitter = world.add_emitter(alv.SandEmitterDef("sand", alv.Rect(0, 0, 2, 1), duration=5))
    assert world.emitter(emitter) == alv.SandEmitterDef("sand", alv.Rect(0, 0, 2, 1), duration=5)
    snapshot, before = world.snapshot(), world.hash
    region = alv.Scene(world.copy_region(alv.Rect(0, 0, 64, 64)).save())
    world.scroll(64, 0)
    world.load_region(region, 0, 0)
    assert np.array_equal(world.cells[:, :64], world.cells[:, 64:128])
    world.restore(snapshot)
    assert pickle.loads(pickle.dumps(world)).hash == before


def test_arrays_of_any_layout_are_written_as_they_read():
    world = alv.SandWorld(8, 8)
    ids = (np.arange(12).reshape(4, 3).T % 3)[:, ::-1]
    world.write_cells(1, 2, ids, np.broadcast_to([255, 0, 0], (3, 4, 3)))
    assert np.array_equal(world.cells[2:5, 1:5], ids)
    assert np.array_equal(world.read_pixels(alv.Rect(1, 2, 4, 3))[..., 0], 255 * (ids > 0))
    assert world.read_flow().shape == (8, 8, 2)


def test_a_fluid_is_built_from_values_and_arrays():
    corners = [(0.5, 0, 0), (0.8, 0, 0), (0.5, 0.3, 0), (0.5, 0, 0.3)]
    rock = alv.TriangleMesh(corners, [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)])
    world = alv.FluidWorld(
        (1, 0.6, 0.3),
        0.04,
        liquids=[alv.LiquidDef(alv.Box((0, 0, 0), np.array([0.4, 0.4, 0.3])))],
        grains=[alv.GrainsDef(alv.Box((0.84, 0, 0), (0.16, 0.2, 0.3)), "gravel")],
        obstacles=[rock],
        bodies=[alv.FluidBodyDef(alv.Sphere((0.2, 0.5, 0.15), 0.08), name="ball")],
    )
    assert world.measure("front") == pytest.approx(0.4, abs=0.02)
    world.step(0.1)
    assert world.measure("front") > 0.42
    assert {alv.FLUID_MATERIALS[number] for number in world.materials} == {"liquid", "gravel"}
    assert world.bodies[0].position[1] < 0.5
    surface = world.surface()
    assert surface.triangles.max() == len(surface.vertices) - 1


SQUARE = alv.Rect(0, 0, 2, 2)


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "did you mean 'sand'", lambda w: w.paint(SQUARE, "snad")),
        (ValueError, "0 to 255", lambda w: w.paint(SQUARE, 256)),
        (TypeError, "'area' must be one of", lambda w: w.paint((0, 0, 2, 2), "sand")),
        (TypeError, "'x' must be a whole number", lambda w: w.paint(alv.Circle(0.5, 0, 2), "sand")),
        (ValueError, "2 numbers", lambda w: w.stir(SQUARE, (1, 2, 3))),
        (ValueError, "'ticks' must be from", lambda w: w.step(10**400)),
        (TypeError, "'ticks'", lambda w: w.step("1")),
        (ValueError, r"shape \(height, width\)", lambda w: w.write_cells(0, 0, [1, 1])),
        (ValueError, r"shape \(1, 1, 4\)", lambda w: w.write_cells(0, 0, [[1]], np.zeros((2, 2, 4), int))),
        (ValueError, "0 to 255", lambda w: w.write_cells(0, 0, [[257]])),
        (TypeError, "whole numbers", lambda w: w.write_cells(0, 0, [[1.5]])),
        (ValueError, "not all inside", lambda w: w.read_heat(alv.Rect(0, 0, 99999, 99999))),
        (LookupError, "no actor 3", lambda w: w.move_actor(3, 0, 0)),
        (ValueError, "snapshot of sand", lambda w: w.restore(alv.FluidWorld().snapshot())),
        (TypeError, "must be a scene", lambda w: w.load_region(b"", 0, 0)),
        (ValueError, "damaged save", lambda w: alv.load(w.save()[:-9])),
        (OSError, "nowhere.alv", lambda w: alv.load("nowhere.alv")),
        (ValueError, "did you mean 'volcano'", lambda w: alv.load("vulcano")),
        (ValueError, "sand scene", lambda w: alv.FluidWorld.load("volcano")),
        (ValueError, r"shape \(n, 3\)", lambda w: alv.TriangleMesh(np.zeros((3, 2)), [(0, 1, 2)])),
        (ValueError, "one of dfsph", lambda w: alv.FluidWorld(solver="flip")),
    ],
)
def test_a_mistake_raises_the_usual_error_and_changes_nothing(error, words, call):
    world = alv.SandWorld(8, 8)
    before = world.hash
    with pytest.raises(error, match=words):
        call(world)
    assert world.hash == before


@pytest.mark.parametrize(("name", "for_ever"), [("rain", 10**12), ("playground", 1e5)])
def test_other_threads_run_during_a_step_and_ctrl_c_ends_it(name, for_ever):
    world = alv.load(name)
    under_way = threading.Event()
    other = threading.Thread(target=lambda: under_way.wait() and signal.raise_signal(signal.SIGINT))
    other.start()
    with pytest.raises(KeyboardInterrupt):
        world.step(for_ever, progress=lambda done: under_way.set())
    other.join()
    assert alv.load(world.save()).hash == world.hash != alv.load(name).hash


def test_threads_that_share_a_world_take_turns():
    shared, alone = alv.load("volcano"), alv.load("volcano")
    shares = []
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (shared.step(5), shared.cells), range(20)))
    alone.step(100, progress=lambda done: shares.append((done, alone.ticks)))
    assert shared.hash == alone.hash
    assert all(ticks == round(100 * done) for done, ticks in shares) and shares[-1][0] == 1


@pytest.mark.parametrize("name", ["volcano", "sandcastle"])
def test_a_world_shows_itself(name):
    picture = np.asarray(Image.open(io.BytesIO(alv.load(name)._repr_png_())))
    assert max(picture.shape) >= 320
    assert 0.05 < (picture != (24, 27, 36)).any(axis=2).mean() < 0.95


def test_a_path_with_a_null_character_is_refused_and_not_cut_short(tmp_path):
    with pytest.raises(ValueError, match="null character"):
        alv.load("volcano").save(tmp_path / "a\0b")
    assert not list(tmp_path.iterdir())
