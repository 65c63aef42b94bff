"""The values of a fluid world. Units are SI, and y points up."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import shaped, whole

type Vector = tuple[float, float, float]
type GrainMaterial = Literal["sand", "gravel", "soil", "clay", "mud", "snow"]
type Direction = Literal["x", "y", "z", "-x", "-y", "-z"]

FLUID_MATERIALS = ("liquid", "sand", "gravel", "soil", "clay", "mud", "snow")
"""By the numbers in `FluidWorld.materials`."""


@dataclass(frozen=True)
class Box:
    corner: Vector
    size: Vector


@dataclass(frozen=True)
class Sphere:
    centre: Vector
    radius: float


class TriangleMesh:
    """What its triangles nearly enclose is solid, unless it is hollow. Both arrays have the shape (n, 3)."""

    def __init__(self, vertices: ArrayLike, triangles: ArrayLike, hollow: bool = False) -> None:
        self.vertices = np.ascontiguousarray(shaped(vertices, "vertices", "n", 3), np.float32)
        self.triangles: NDArray[np.uint32] = whole(shaped(triangles, "triangles", "n", 3), "triangles", np.uint32)
        self.hollow = hollow


@dataclass(frozen=True)
class LiquidDef:
    """Its density and viscosity are the world's unless they are given."""

    volume: Box | Sphere
    velocity: Vector = (0, 0, 0)
    density: float | None = None
    viscosity: float | None = None


@dataclass(frozen=True)
class GrainsDef:
    """What is not given is the material's. Liquid that overlaps them fills their pores."""

    volume: Box | Sphere
    material: GrainMaterial = "sand"
    velocity: Vector = (0, 0, 0)
    friction_angle: float | None = None
    cohesion: float | None = None
    grain_size: float | None = None
    density: float | None = None
    porosity: float | None = None
    moisture: float | None = None
    fixed: bool = False


@dataclass(frozen=True)
class FluidBodyDef:
    """With no density nothing moves it, and it only turns by its spin, in degrees a second."""

    shape: Box | Sphere | TriangleMesh
    density: float | None = 500
    name: str = ""
    rotation: Vector = (0, 0, 0)
    velocity: Vector = (0, 0, 0)
    spin: Vector = (0, 0, 0)


@dataclass(frozen=True)
class FluidEmitterDef:
    """A round nozzle that faces along its velocity."""

    position: Vector
    radius: float = 0.05
    velocity: Vector = (0, -1, 0)
    duration: float = math.inf
    material: Literal["liquid"] | GrainMaterial = "liquid"


@dataclass(frozen=True)
class Attractor:
    """Pulls the liquid toward its centre; with a strength below zero, it pushes."""

    position: Vector
    radius: float = 0.25
    strength: float = 40


@dataclass(frozen=True)
class ProbeReading:
    name: str
    unit: str
    value: float


@dataclass(frozen=True)
class FluidBody:
    """`turn` is a quaternion: w, x, y, z. `force` is that of the liquid and the grains."""

    name: str
    position: Vector
    turn: tuple[float, float, float, float]
    velocity: Vector
    spin: Vector
    force: Vector


class FluidSurface:
    """A closed mesh. Its triangles run anticlockwise from outside."""

    def __init__(self, vertices: bytearray, normals: bytearray, triangles: bytearray) -> None:
        self.vertices = np.frombuffer(vertices, np.float32).reshape(-1, 3)
        self.normals = np.frombuffer(normals, np.float32).reshape(-1, 3)
        self.triangles = np.frombuffer(triangles, np.uint32).reshape(-1, 3)
