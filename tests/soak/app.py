"""The real program in its window, as a user meets it: keys and a pointer in, pixels and a title out."""

import subprocess
import time
from pathlib import Path

from x11 import HEIGHT, WIDTH, Server

HERE = Path(__file__).parent.resolve()
PANEL_COLOUR = (26, 28, 35)
CHOSEN_COLOUR = (80, 70, 52)
# It only stops a hang; it is no measure of speed.
PATIENCE = 240


class Failure(Exception):
    pass


class App:
    def __init__(self, server: Server, folder: Path, command: list):
        self.server = server
        self.folder = folder
        self.size = (WIDTH, HEIGHT)
        self._frames_owed = 0
        environment = {
            "DISPLAY": server.name,
            "HOME": folder,
            "PATH": folder,  # With no zenity, the path of a file is typed.
            "ALLUVIUM_HEAP_LOG": folder / "heap.log",
            "LSAN_OPTIONS": f"suppressions={HERE / 'leaks.supp'}",
            "TSAN_OPTIONS": f"suppressions={HERE / 'races.supp'} halt_on_error=1",
            "UBSAN_OPTIONS": "print_stacktrace=1",
            # A suppression cannot name a driver that has been unloaded.
            "VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING": "1",
        }
        with open(folder / "app.log", "w", encoding="utf-8") as log:
            self.process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)

    def wait_for_window(self):
        def find():
            return self.server.xdotool("search", "--onlyvisible", "--name", "Alluvium: ")

        self.window = int(self.wait_until("the window opens", find))
        self.server.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def wait_until(self, what: str, holds, pause=0.05):
        deadline = time.monotonic() + PATIENCE
        while not (result := holds()):
            if self.process.poll() is not None:
                raise Failure(f"the app ended with status {self.process.returncode}")
            if time.monotonic() > deadline:
                raise Failure(f"it never came true that {what}")
            time.sleep(pause)
        return result

    def settle(self, frames=1):
        """Input is never sent faster than the app takes it, however slow a sanitizer makes it."""
        self._frames_owed = max(self._frames_owed - frames, 0)
        for _ in range(frames):
            time.sleep(1 / 60)
            self.server.ping(self.window)
            self.wait_until("the window answers", self.server.ping_answered, 0.005)

    def catch_up(self):
        """The interface takes one change of a button or modifier a frame, so it can be behind the canvas."""
        self.settle(self._frames_owed)

    def send(self, *words, frames=1):
        self._frames_owed += 2 * sum(word in ("mousedown", "click", "keydown") or "+" in str(word) for word in words)
        self.server.xdotool(*words)
        self.settle(frames)

    def keys(self, *keys, frames=1):
        self.send("key", "--delay", 2, *keys, frames=frames)

    def click(self, x, y, button=1):
        self.send("mousemove", x, y, "click", "--delay", 0, button, frames=2)

    def drag(self, points, button=1, modifier=None, frames=0):
        """`frames` pass between its parts: the canvas needs none, and a control some."""
        moves = [word for point in points[1:] for word in ("mousemove", *point)]
        held = ["keydown", modifier] if modifier else []
        self.send(*held, "mousemove", *points[0], "mousedown", button, frames=frames)
        self.send(*moves, frames=frames)
        self.send("mouseup", button, *(["keyup", modifier] if modifier else []), frames=max(frames, 1))

    def type_over(self, text: str):
        """In a field that has just been opened. Each letter that has a shortcut there takes a frame."""
        self.settle(5)
        self.keys("ctrl+a", frames=3)
        self.send("type", "--delay", 2, text, frames=2 + sum(letter in "acvxyz" for letter in text))
        self.keys("Return", frames=4)

    def resize(self, width, height):
        self.size = (width, height)
        self.send("windowsize", self.window, width, height, frames=3)

    def title(self) -> str:
        return self.server.xdotool("getwindowname", self.window).removeprefix("Alluvium: ")

    def covered(self) -> bool:
        """A card dims all that is behind it."""
        return self.server.screenshot().getpixel((3, 3)) != PANEL_COLOUR

    def is_chosen(self, x, y) -> bool:
        return self.server.screenshot().getpixel((x, y)) == CHOSEN_COLOUR

    def shows_sand(self) -> bool:
        return self.is_chosen(146, 22)

    def close_card(self):
        """By a click beside it, since an Esc too many would quit."""
        self.wait_until("the card closes", lambda: self.click(3, 300) or not self.covered())

    def heap_bytes(self) -> list:
        """What was allocated and not yet freed, at each look so far."""
        return [int(line) for line in (self.folder / "heap.log").read_text().split("\n")[:-1]]

    def said(self) -> str:
        return (self.folder / "app.log").read_text(errors="replace")
