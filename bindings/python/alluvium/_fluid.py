from collections.abc import Iterable
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import NDArray

from . import _png
from ._fluid_types import (
    Attractor,
    Box,
    Direction,
    FluidBody,
    FluidBodyDef,
    FluidEmitterDef,
    FluidSurface,
    GrainsDef,
    LiquidDef,
    ProbeReading,
    Sphere,
    TriangleMesh,
    Vector,
)
from ._native import call
from ._progress import Progress
from ._world import EmitterId, World

_PARTICLE = np.dtype([("position", "f4", 3), ("velocity", "f4", 3), ("pressure", "f4"), ("id", "u4")])
_COLOURS = np.array(
    [(40, 110, 220), (222, 190, 130), (140, 135, 128), (110, 80, 55), (170, 110, 80), (90, 70, 50), (240, 244, 250)]
)


class FluidWorld(World):
    """A tank of liquid and grains. Its arrays are copies, with the particles in the order of their ids."""

    kind = "fluid"

    def __init__(
        self,
        tank: Vector = (2, 1, 1),
        spacing: float = 0.025,
        *,
        liquids: Iterable[LiquidDef] = (),
        grains: Iterable[GrainsDef] = (),
        obstacles: Iterable[Box | Sphere | TriangleMesh] = (),
        bodies: Iterable[FluidBodyDef] = (),
        drains: Iterable[Box | Sphere] = (),
        solver: Literal["dfsph", "relaxed", "mpm"] = "dfsph",
        gravity: Vector = (0, -9.81, 0),
        seed: int = 1,
        particle_limit: int = 20_000_000,
        threads: int = 0,
        simd: str = "auto",
    ) -> None:
        """With grains, the solver is `mpm`."""
        solids = list(obstacles)
        world = dict(tank=tank, spacing=spacing, liquids=liquids, grains=grains, bodies=bodies, drains=drains)
        world.update(solver=solver, gravity=gravity, seed=str(seed), particle_limit=particle_limit)
        world["meshes"] = [solid for solid in solids if isinstance(solid, TriangleMesh)]
        world["obstacles"] = [solid for solid in solids if not isinstance(solid, TriangleMesh)]
        self._held = call(None, "fluid", world, {"threads": threads, "simd": simd})

    def step(self, seconds: float, *, progress: Progress = None) -> None:
        """Other threads run meanwhile. Ctrl-C stops it between two steps of the solver, and the world can go on."""
        self._step(seconds, progress)

    def __repr__(self) -> str:
        return f"<FluidWorld of {self.particle_count} particles at {self.time:g} s>"

    def _repr_png_(self) -> bytes:
        """From the front. What is fast is paler, and what is far is darker."""
        particles, (width, height, depth) = self._particles(), self.tank
        places = particles["position"]
        left, bottom = places[:, :2].min(axis=0, initial=0)
        right, top = np.maximum(places[:, :2].max(axis=0, initial=0), (width, height))
        scale = _png.SIDE / max(right - left, top - bottom)
        picture = np.full((int((top - bottom) * scale) + 1, int((right - left) * scale) + 1, 3), _png.BACKGROUND)
        speed = np.linalg.norm(particles["velocity"], axis=1) / np.sqrt(40 * height)
        colours = _COLOURS[self.materials]
        colours = colours + np.minimum(speed, 0.8)[:, None] * (255 - colours)
        colours *= np.clip(0.6 + 0.4 * places[:, 2:] / depth, 0.4, 1)
        order = np.argsort(places[:, 2])
        side = int(self.spacing * scale) + 1
        corners = np.stack([top - places[order, 1], places[order, 0] - left]) * scale - side / 2
        for offset in np.ndindex(side, side):
            y, x = np.clip(corners.T + offset, 0, np.subtract(picture.shape[:2], 1)).astype(int).T
            picture[y, x] = colours[order]
        return _png.to_png(picture.astype(np.uint8))

    # Readings.

    def _particles(self) -> NDArray[Any]:
        return np.frombuffer(self._call("fluid.particles"), _PARTICLE)

    @property
    def positions(self) -> NDArray[np.float32]:
        """Of the shape (n, 3)."""
        return self._particles()["position"].copy()

    @property
    def velocities(self) -> NDArray[np.float32]:
        return self._particles()["velocity"].copy()

    @property
    def pressures(self) -> NDArray[np.float32]:
        return self._particles()["pressure"].copy()

    @property
    def ids(self) -> NDArray[np.uint32]:
        """Each particle keeps its own for as long as it lasts."""
        return self._particles()["id"].copy()

    @property
    def materials(self) -> NDArray[np.uint8]:
        """Each particle's place in `FLUID_MATERIALS`: 0 for liquid."""
        return np.frombuffer(self._call("fluid.materials"), np.uint8)

    @property
    def probes(self) -> dict[str, float]:
        """What those of its scene read now."""
        readings: list[ProbeReading] = self._call("fluid.probes")
        return {reading.name: reading.value for reading in readings}

    def measure(
        self,
        kind: Literal["pressure", "height", "front", "velocity", "flow"],
        position: Vector = (0, 0, 0),
        direction: Direction = "x",
        *,
        size: Vector = (0, 0, 0),
        of_grains: bool = False,
    ) -> float:
        """What a probe would read. A flow goes through a rectangle whose `size` is 0 along its direction."""
        return float(
            self._call(
                "fluid.measure", dict(kind=kind, position=position, direction=direction, size=size, of_grains=of_grains)
            )
        )

    def surface(self, of_grains: bool = False) -> FluidSurface:
        return cast(FluidSurface, self._call("fluid.surface", of_grains))

    @property
    def bodies(self) -> list[FluidBody]:
        return cast(list[FluidBody], self._call("fluid.bodies"))

    @property
    def time(self) -> float:
        return float(self._call("fluid.time"))

    @property
    def particle_count(self) -> int:
        return int(self._call("fluid.particle_count"))

    @property
    def spacing(self) -> float:
        return float(self._call("fluid.spacing"))

    @property
    def tank(self) -> Vector:
        return cast(Vector, self._call("fluid.tank"))

    @property
    def warnings(self) -> list[str]:
        """What was left out at the start."""
        return cast(list[str], self._call("fluid.warnings"))

    def setting(self, name: str) -> float:
        return float(self._call("fluid.setting", name))

    # Edits.

    def set_setting(self, name: str, value: float) -> None:
        """A number that a scene file can set at its top, such as "viscosity"."""
        self._call("fluid.set_setting", name, value)

    def set_gravity(self, gravity: Vector) -> None:
        self._call("fluid.set_gravity", gravity)

    def turn_tank(self, degrees: Vector) -> None:
        self._call("fluid.turn_tank", degrees)

    def set_attractor(self, attractor: Attractor | None) -> None:
        self._call("fluid.set_attractor", attractor)

    def hold_body(self, body: int, place: Vector) -> None:
        """Draws a free body toward a place, until `release_body`."""
        self._call("fluid.hold_body", body, place)

    def release_body(self) -> None:
        self._call("fluid.release_body")

    def add_emitter(self, emitter: FluidEmitterDef) -> EmitterId:
        return cast(EmitterId, self._call("fluid.add_emitter", emitter))

    def set_emitter(self, id: EmitterId, emitter: FluidEmitterDef) -> None:
        self._call("fluid.set_emitter", id, emitter)

    def emitter(self, id: EmitterId) -> FluidEmitterDef:
        return cast(FluidEmitterDef, self._call("fluid.emitter", id))
