"""The values of a sand world. Lengths are in cells from the top left, and time is in ticks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NewType

ActorId = NewType("ActorId", int)
type Material = str | int
"""A name, or an id."""
type Filter = str | Iterable[str]
"""Materials, tags such as "flammable", or "solids", "powders", "liquids", "gases" and "fires"."""
type Velocity = Sequence[float]
"""Cells a tick: x and y."""
type Facing = Literal["left", "right", "up", "down", "usual"]


@dataclass(frozen=True)
class Rect:
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Circle:
    x: int
    y: int
    radius: float


@dataclass(frozen=True)
class Line:
    x0: int
    y0: int
    x1: int
    y1: int
    width: int = 1


type Area = Rect | Circle | Line


@dataclass(frozen=True)
class MaterialInfo:
    name: str
    about: str
    kind: Literal["empty", "solid", "powder", "liquid", "gas", "fire"]
    colour: tuple[int, int, int]


@dataclass(frozen=True)
class Cell:
    material: str
    velocity: Velocity
    heat: float


@dataclass(frozen=True)
class SandEmitterDef:
    """Fills the empty cells of a rectangle, by chance, for so many ticks or for ever."""

    material: Material
    rect: Rect
    rate: float = 1
    velocity: Velocity = (0, 0)
    duration: int | None = None


@dataclass(frozen=True)
class SandPin:
    """With a spin, in degrees a tick clockwise, it is a motor."""

    x: int
    y: int
    spin: float | None = None


@dataclass(frozen=True)
class SandBody:
    """Solid cells that move as one. `x` and `y` are of its centre of mass."""

    bounds: Rect
    cells: int
    x: float
    y: float
    angle: float
    velocity: Velocity
    spin: float
    asleep: bool


@dataclass(frozen=True)
class ActorDef:
    """An upright box that a game moves. It walks up `step_height`, and through grains that lie `shove` deep."""

    x: float
    y: float
    width: int = 6
    height: int = 12
    step_height: int = 3
    shove: int = 3
    mass: float | None = None


@dataclass(frozen=True)
class SandActor:
    """An actor, as it is now. `immersion` is the share of its height that has liquid beside it."""

    id: ActorId
    box: ActorDef
    cells: Rect
    on_ground: bool
    blocked_up: bool
    blocked_left: bool
    blocked_right: bool
    immersion: float
    heat: float
    ground_velocity: Velocity
    touching: list[str]


@dataclass(frozen=True)
class RayHit:
    x: float
    y: float
    distance: float
    cell_x: int
    cell_y: int
    normal_x: int
    normal_y: int
    material: str


@dataclass(frozen=True)
class SandEvent:
    kind: Literal["blast", "ignition", "splash", "breakage", "collapse", "reaction"]
    tick: int
    x: int
    y: int
    material: str
    result: str
    cells: int
    speed: float


@dataclass(frozen=True)
class SandEvents:
    """`dropped` counts those that came after the limit of their kind."""

    events: list[SandEvent]
    dropped: int
