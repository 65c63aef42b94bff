"""Scenes, snapshots, and what both kinds of world do."""

import os
from pathlib import Path
from typing import Any, ClassVar, Literal, NewType, Self, cast, overload

from ._native import Held, call
from ._progress import Progress, progress_line
from .errors import error_of

EmitterId = NewType("EmitterId", int)
type FilePath = str | os.PathLike[str]
type Source = FilePath | bytes | bytearray | memoryview | Scene


def _encoded(path: FilePath) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise error_of("bad_value", f"the path {os.fspath(path)!r} has a null character in it")
    return name


class _Holder:
    _held: Held

    @classmethod
    def _of(cls, held: Held) -> Self:
        made = cls.__new__(cls)
        made._held = held
        return made

    def _call(self, name: str, *arguments: object) -> Any:
        return call(self._held, name, *arguments)


class _Saveable(_Holder):
    @overload
    def save(self) -> bytes: ...
    @overload
    def save(self, path: FilePath) -> None: ...
    def save(self, path: FilePath | None = None) -> bytes | None:
        """Writes an `.alv` file, which the apps open too; with no path, returns its bytes."""
        scene = self._call("capture")
        if path is None:
            return bytes(call(scene, "scene.save"))
        call(scene, "scene.write", _encoded(path))
        return None


class Scene(_Saveable):
    """How a world starts. It never changes."""

    def __init__(self, source: Source) -> None:
        """From a built-in name, the path of a scene file or a save, or the bytes of a save."""
        if isinstance(source, Scene):
            self._held = source._held
        elif isinstance(source, bytes | bytearray | memoryview):
            self._held = call(None, "load", source)
        elif isinstance(source, str) and "\n" in source:
            raise error_of("usage", "this is no name or path; give the text of a scene to Scene.parse")
        elif isinstance(source, str) and Path(source).stem == source and not os.path.isfile(source):
            self._held = call(None, "built_in", source)
        else:
            self._held = call(None, "read", _encoded(source))

    @classmethod
    def parse(cls, toml: str, name: str = "scene") -> Self:
        """From the text of a scene file. `name` stands for the file in messages."""
        return cls._of(call(None, "parse", toml, name))

    @staticmethod
    def built_in_names() -> list[str]:
        return cast(list[str], call(None, "built_in_names"))

    @property
    def kind(self) -> Literal["sand", "fluid"]:
        return cast(Literal["sand", "fluid"], self._call("scene.kind"))

    @property
    def about(self) -> str:
        return str(self._call("scene.about"))

    @property
    def speed(self) -> float:
        """The ticks that it asks for in each sixtieth of a second."""
        return float(self._call("scene.speed"))

    def __reduce__(self) -> tuple[object, ...]:
        return Scene, (self.save(),)


class Snapshot(_Holder):
    """The whole state of a world at one moment, in memory."""


class World(_Saveable):
    """Any thread may use it; calls take turns. It can be copied and pickled."""

    kind: ClassVar[Literal["sand", "fluid"]]

    @classmethod
    def load(cls, source: Source, *, threads: int = 0, simd: str = "auto") -> Self:
        """As `alluvium.load`, for a source that is known to be of this kind."""
        scene = Scene(source)
        if scene.kind != cls.kind:
            raise error_of("bad_value", f"this is a {scene.kind} scene, so it makes no {cls.__name__}")
        return cls._of(scene._call("scene.start", {"threads": threads, "simd": simd}))

    def _step(self, amount: float, progress: Progress) -> None:
        name = f"{self.kind}.step"
        if progress is None or progress is True:
            with progress_line(progress is True) as show:
                self._call(name, amount, show)
        elif progress is False:
            self._call(name, amount, None)
        elif callable(progress):
            self._call(name, amount, progress)
            progress(1.0)
        else:
            raise TypeError("'progress' must be True, False or a function")

    @property
    def hash(self) -> str:
        """Of the whole state, as `alluvium run --json` prints it."""
        return str(self._call("hash"))

    @property
    def simd(self) -> str:
        return str(self._call("simd"))

    @property
    def emitters(self) -> list[EmitterId]:
        """With those of its scene."""
        return cast(list[EmitterId], self._call("emitters"))

    def remove_emitter(self, emitter: EmitterId) -> None:
        self._call("remove_emitter", emitter)

    def capture(self) -> Scene:
        """A scene whose world starts just as this one is now."""
        return Scene._of(self._call("capture"))

    def snapshot(self) -> Snapshot:
        return Snapshot._of(self._call("snapshot"))

    def restore(self, snapshot: Snapshot) -> None:
        self._call(f"{self.kind}.restore", snapshot)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).load, (self.capture(),)
