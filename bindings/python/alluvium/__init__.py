"""A falling-sand world, and a 3D world of water and grains. Both replay bit for bit.

>>> world = alluvium.load("volcano")
>>> world.step(100)
>>> world.cells
"""

from ._fluid import FluidWorld
from ._fluid_types import (
    FLUID_MATERIALS,
    Attractor,
    Box,
    FluidBody,
    FluidBodyDef,
    FluidEmitterDef,
    FluidSurface,
    GrainsDef,
    LiquidDef,
    ProbeReading,
    Sphere,
    TriangleMesh,
)
from ._native import call as _call
from ._sand import SandWorld
from ._sand_types import (
    ActorDef,
    ActorId,
    Area,
    Cell,
    Circle,
    Line,
    MaterialInfo,
    RayHit,
    Rect,
    SandActor,
    SandBody,
    SandEmitterDef,
    SandEvent,
    SandEvents,
    SandPin,
)
from ._world import EmitterId, Scene, Snapshot, Source, World
from .errors import BadInputError, Error, FileError, StaleHandleError, UnstableError

__version__: str = _call(None, "version")
__all__ = [
    "ActorDef",
    "ActorId",
    "Area",
    "Attractor",
    "BadInputError",
    "Box",
    "Cell",
    "Circle",
    "EmitterId",
    "Error",
    "FLUID_MATERIALS",
    "FileError",
    "FluidBody",
    "FluidBodyDef",
    "FluidEmitterDef",
    "FluidSurface",
    "FluidWorld",
    "GrainsDef",
    "Line",
    "LiquidDef",
    "MaterialInfo",
    "ProbeReading",
    "RayHit",
    "Rect",
    "SandActor",
    "SandBody",
    "SandEmitterDef",
    "SandEvent",
    "SandEvents",
    "SandPin",
    "SandWorld",
    "Scene",
    "Snapshot",
    "Sphere",
    "StaleHandleError",
    "TriangleMesh",
    "UnstableError",
    "World",
    "load",
]


def load(source: Source, *, threads: int = 0, simd: str = "auto") -> SandWorld | FluidWorld:
    """The world of a built-in name, the path of a scene file or a save, the bytes of a save, or a `Scene`.

    0 threads means one for each core. Neither that nor `simd` changes a result.
    """
    scene = Scene(source)
    if scene.kind == "sand":
        return SandWorld.load(scene, threads=threads, simd=simd)
    return FluidWorld.load(scene, threads=threads, simd=simd)
