from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _png
from ._arrays import shaped, whole
from ._native import call
from ._progress import Progress
from ._sand_types import (
    ActorDef,
    ActorId,
    Area,
    Cell,
    Circle,
    Facing,
    Filter,
    Material,
    MaterialInfo,
    RayHit,
    Rect,
    SandActor,
    SandBody,
    SandEmitterDef,
    SandEvents,
    SandPin,
    Velocity,
)
from ._world import EmitterId, Scene, World


class SandWorld(World):
    """A falling-sand world. Its arrays are copies, indexed [y, x]."""

    kind = "sand"

    def __init__(
        self,
        width: int = 480,
        height: int = 270,
        *,
        seed: int = 1,
        open_edges: bool = False,
        flutter: float = 0,
        levelling: bool = True,
        air: bool = True,
        collapse: bool = True,
        threads: int = 0,
        simd: str = "auto",
    ) -> None:
        """Empty, with the built-in materials."""
        world = dict(width=width, height=height, seed=str(seed), open_edges=open_edges, flutter=flutter)
        world.update(levelling=levelling, air=air, collapse=collapse)
        self._held = call(None, "sand", world, {"threads": threads, "simd": simd})

    def step(self, ticks: int = 1, *, progress: Progress = None) -> None:
        """Other threads run meanwhile. Ctrl-C stops it between two ticks, and the world can go on."""
        self._step(ticks, progress)

    def __repr__(self) -> str:
        return f"<SandWorld {self.width}x{self.height} at tick {self.ticks}>"

    def _repr_png_(self) -> bytes:
        width, height = self.width, self.height
        skip = -(-max(width, height) // (2 * _png.SIDE))
        rows = np.stack([self.read_pixels(Rect(0, y, width, 1))[0, ::skip] for y in range(0, height, skip)])
        rgb = np.where(rows[..., 3:] > 0, rows[..., :3], _png.BACKGROUND).astype(np.uint8)
        scale = max(_png.SIDE // max(width, height), 1)
        return _png.to_png(rgb.repeat(scale, 0).repeat(scale, 1))

    # Readings.

    @property
    def width(self) -> int:
        return self.bounds.width

    @property
    def height(self) -> int:
        return self.bounds.height

    @property
    def cells(self) -> NDArray[np.uint8]:
        """The id of each cell's material. It cannot be written to: use `write_cells`."""
        cells = self.read_materials()
        cells.flags.writeable = False
        return cells

    def _read(self, what: str, rect: Rect | None, dtype: type[np.generic], *depth: int) -> NDArray[Any]:
        rect = rect or self.bounds
        data = self._call(f"sand.read_{what}", rect)
        return np.frombuffer(data, dtype).reshape(int(rect.height), int(rect.width), *depth)

    def read_materials(self, rect: Rect | None = None) -> NDArray[np.uint8]:
        return self._read("materials", rect, np.uint8)

    def read_pixels(self, rect: Rect | None = None) -> NDArray[np.uint8]:
        """Red, green, blue and alpha. An empty cell is all zeros."""
        return self._read("pixels", rect, np.uint8, 4)

    def read_heat(self, rect: Rect | None = None) -> NDArray[np.float32]:
        return self._read("heat", rect, np.float32)

    def read_pressure(self, rect: Rect | None = None) -> NDArray[np.float32]:
        """Atmospheres over that of the open air."""
        return self._read("pressure", rect, np.float32)

    def read_flow(self, rect: Rect | None = None) -> NDArray[np.float32]:
        """The current or the wind: x and y."""
        return self._read("flow", rect, np.float32, 2)

    @property
    def bounds(self) -> Rect:
        return cast(Rect, self._call("sand.bounds"))

    @property
    def ticks(self) -> int:
        return int(self._call("sand.ticks"))

    @property
    def at_rest(self) -> bool:
        """Whether ticks can change nothing more until the next edit."""
        return bool(self._call("sand.at_rest"))

    @property
    def counts(self) -> dict[str, int]:
        """Of each material that there is."""
        return cast(dict[str, int], self._call("sand.counts"))

    @property
    def materials(self) -> list[MaterialInfo]:
        """By id."""
        return cast(list[MaterialInfo], self._call("sand.materials"))

    def material(self, name: str) -> int:
        """Its id."""
        return int(self._call("sand.material", name))

    def cell(self, x: int, y: int) -> Cell:
        return cast(Cell, self._call("sand.cell", x, y))

    def pressure(self, x: int, y: int) -> float:
        return float(self._call("sand.pressure", x, y))

    def flow(self, x: int, y: int) -> Velocity:
        return cast(Velocity, self._call("sand.flow", x, y))

    def is_charged(self, x: int, y: int) -> bool:
        return bool(self._call("sand.is_charged", x, y))

    def overlap(self, area: Area) -> dict[str, int]:
        """The cells of each material there."""
        return cast(dict[str, int], self._call("sand.overlap", area))

    def cast_ray(self, x0: float, y0: float, x1: float, y1: float, stops: Filter | None = None) -> RayHit | None:
        """The first cell on the way that is one of `stops`; unsaid, a solid or a powder."""
        return cast(RayHit | None, self._call("sand.cast_ray", dict(x0=x0, y0=y0, x1=x1, y1=y1), stops))

    def take_changes(self) -> list[Rect]:
        """They cover every cell that has changed since the last call."""
        return cast(list[Rect], self._call("sand.take_changes"))

    # Edits.

    def write_cells(
        self,
        x: int,
        y: int,
        materials: ArrayLike,
        colours: ArrayLike | None = None,
        *,
        overlay: bool = False,
        loose: bool = False,
    ) -> None:
        """Ids of the shape (height, width), and perhaps RGB or RGBA for each. An overlay's empty cells do nothing."""
        ids = whole(shaped(materials, "materials", "height", "width"), "materials", np.uint8)
        height, width = ids.shape
        if colours is not None:
            if np.shape(colours) == (height, width, 3):
                colours = np.pad(np.asarray(colours), ((0, 0), (0, 0), (0, 1)), constant_values=255)
            colours = whole(shaped(colours, "colours", height, width, 4), "colours", np.uint8)
        self._call("sand.write_cells", Rect(x, y, width, height), ids, colours, overlay, loose)

    def add_materials(self, toml: str, name: str = "materials") -> None:
        """Adds the [[material]] sections of some TOML, or lays them over those of their names."""
        self._call("sand.add_materials", toml, name)

    def paint(
        self,
        area: Area,
        material: Material,
        *,
        fill: float = 1,
        only_empty: bool = False,
        velocity: Velocity = (0, 0),
        loose: bool = False,
        facing: Facing = "usual",
    ) -> None:
        """The material "empty" erases. Loose solids that touch are one body."""
        self._call(
            "sand.paint",
            area,
            dict(material=material, fill=fill, only_empty=only_empty, velocity=velocity, loose=loose, facing=facing),
        )

    def dig(self, area: Area, only: Filter | None = None, most: int | None = None) -> dict[str, int]:
        """Takes solids and powders, or `only` those, and returns what it took. It never takes wall."""
        return cast(
            dict[str, int], self._call("sand.dig", area, {"only": only} | ({} if most is None else {"most": most}))
        )

    def explode(self, x: int, y: int, radius: int, debris: Material | None = None) -> None:
        """A blast goes off there in the next tick."""
        self._call("sand.explode", x, y, radius, debris)

    def push(self, area: Area, velocity: Velocity) -> None:
        """Adds a velocity to all that can move there."""
        self._call("sand.push", area, velocity)

    def repel(self, circle: Circle, speed: float) -> None:
        """Pushes away from the centre, less and less toward the rim."""
        self._call("sand.repel", circle, speed)

    def stir(self, area: Area, velocity: Velocity) -> None:
        """Drags liquid and air toward a velocity. Before each tick, it makes a pump or a fan."""
        self._call("sand.stir", area, velocity)

    def add_heat(self, area: Area, degrees: int) -> None:
        self._call("sand.add_heat", area, degrees)

    def click(self, x: int, y: int) -> bool:
        """Flips the switch there, if there is one."""
        return bool(self._call("sand.click", x, y))

    def add_emitter(self, emitter: SandEmitterDef) -> EmitterId:
        return cast(EmitterId, self._call("sand.add_emitter", emitter))

    def set_emitter(self, id: EmitterId, emitter: SandEmitterDef) -> None:
        self._call("sand.set_emitter", id, emitter)

    def emitter(self, id: EmitterId) -> SandEmitterDef:
        return cast(SandEmitterDef, self._call("sand.emitter", id))

    # Actors.

    def add_actor(self, actor: ActorDef) -> ActorId:
        return cast(ActorId, self._call("sand.add_actor", actor))

    def move_actor(self, id: ActorId, dx: float, dy: float) -> SandActor:
        """Slides along what stops it, and pushes liquid and grains aside. Call it once for each tick."""
        return cast(SandActor, self._call("sand.move_actor", id, dx, dy))

    def set_actor(self, id: ActorId, actor: ActorDef) -> None:
        self._call("sand.set_actor", id, actor)

    def remove_actor(self, id: ActorId) -> None:
        self._call("sand.remove_actor", id)

    def actor(self, id: ActorId) -> SandActor:
        return cast(SandActor, self._call("sand.actor", id))

    @property
    def actors(self) -> list[ActorId]:
        return cast(list[ActorId], self._call("sand.actors"))

    # Bodies.

    def loosen(self, area: Area) -> None:
        self._call("sand.loosen", area)

    def make_bodies(self) -> None:
        self._call("sand.make_bodies")

    def add_pin(self, pin: SandPin) -> None:
        self._call("sand.add_pin", pin)

    def remove_pins(self, rect: Rect) -> None:
        self._call("sand.remove_pins", rect)

    def grab(self, x: int, y: int) -> bool:
        return bool(self._call("sand.grab", x, y))

    def drag(self, x: int, y: int) -> None:
        self._call("sand.drag", x, y)

    def release(self) -> None:
        self._call("sand.release")

    def launch(self, x: int, y: int, velocity: Velocity, spin: float = 0) -> bool:
        return bool(self._call("sand.launch", x, y, velocity, spin))

    def body_at(self, x: int, y: int) -> SandBody | None:
        return cast(SandBody | None, self._call("sand.body_at", x, y))

    @property
    def bodies(self) -> list[SandBody]:
        return cast(list[SandBody], self._call("sand.bodies"))

    @property
    def pins(self) -> list[SandPin]:
        return cast(list[SandPin], self._call("sand.pins"))

    # Events.

    def take_events(self) -> SandEvents:
        """What has happened since the last call, in order."""
        return cast(SandEvents, self._call("sand.take_events"))

    def set_event_limit(self, limit: int) -> None:
        """Of each kind between two calls of `take_events`. At first it is 256."""
        self._call("sand.set_event_limit", limit)

    def watch_reactions(self, sources: Filter, results: Filter) -> None:
        self._call("sand.watch_reactions", sources, results)

    def unwatch_reactions(self) -> None:
        self._call("sand.unwatch_reactions")

    # Regions.

    def copy_region(self, rect: Rect) -> Scene:
        return Scene._of(self._call("sand.copy_region", rect))

    def load_region(self, region: Scene, x: int, y: int) -> None:
        self._call("sand.load_region", region, x, y)

    def unload_region(self, rect: Rect) -> None:
        """Empties it, gives its memory back, and fences it with wall until it is filled again."""
        self._call("sand.unload_region", rect)

    def scroll(self, dx: int, dy: int) -> None:
        """Moves all that is in the world, by multiples of 64 cells."""
        self._call("sand.scroll", dx, dy)
