"""Drives a sanitized program's window with seeded random commands. `./dev soak` runs it.

It fails if the app ends, hangs or has a sanitizer's report, if it no longer draws what it is told
to, or if its heap has grown by more than the history's budget. The heap is compared at checks, for
which the same two small worlds are opened, so that all else should be as it was.
"""

import argparse
import collections
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

from app import App, Failure
from user import SMALL, User
from x11 import HEIGHT, WIDTH, Server

MIB = 1 << 20
HISTORY_BUDGET = 256 * MIB
# For what is made once, at any time: the gallery's thumbnails, shaders, glyphs and the clipboard.
ALLOWANCE = 32 * MIB
# ThreadSanitizer counts each allocation at the size of its class, which is up to a quarter more.
ROUNDING = {"asan": 1, "tsan": 1.25}
COMMANDS_BETWEEN_CHECKS = 100

# A few cells of smoke in each tile make three of its planes vary, so a copy takes 12 MiB.
HEAVY_SCENE = "kind='sand'\nsize=[2048,2048]\npaint=[{material='smoke',rect=[0,0,2048,2048],fill=0.005}]"
# Past the most growth that is allowed, so that a history that forgot nothing would fail.
HEAVY_COPIES = 28


class Soak:
    def __init__(self, app: App, sanitizer: str, seed: int):
        self.app = app
        self.user = User(app, seed)
        self.counts = collections.Counter()
        self.heaps = []
        self.most_growth = ROUNDING[sanitizer] * HISTORY_BUDGET + ALLOWANCE

    def lit_pixels(self) -> int:
        """In a part of the canvas that no notice, legend or pointer covers."""
        part = self.app.server.screenshot().crop((300, 250, 700, 550)).convert("L")
        return sum(part.histogram()[50:])

    def expect_cells(self, count: int):
        self.app.send("mousemove", 700, 20)
        self.app.wait_until(f"{count} cells of wall show", lambda: self.lit_pixels() == 16 * count)

    def check(self):
        app = self.app
        app.catch_up()
        app.resize(WIDTH, HEIGHT)
        self.user.open("pool.toml")
        app.wait_until("the fluid shows", lambda: not app.shows_sand() and self.lit_pixels() > 50_000)
        self.user.open("block.toml")
        for x, key in ((1083, "v"), (1117, "a"), (1151, "k")):  # Heat, pressure, and the chunks that are awake.
            if app.is_chosen(x, 22):
                app.keys(key)
        self.expect_cells(100)
        app.keys("space")  # Or a loose rectangle would fall.
        app.keys("slash")
        app.type_over("wall")
        app.keys("r")
        app.click(130, 134)  # Filled.
        app.drag([(330, 330), (426, 366)])
        self.expect_cells(100 + 25 * 10)
        app.keys("ctrl+z")
        self.expect_cells(100)

        looks = len(app.heap_bytes())
        app.wait_until("the heap is measured", lambda: len(app.heap_bytes()) >= looks + 8)
        self.heaps.append(min(app.heap_bytes()[looks:]))
        growth = self.heaps[-1] - self.heaps[0]
        print(f"after {self.counts.total():5} commands the heap is {self.heaps[-1] / MIB:6.1f} MiB ({growth / MIB:+.1f})")
        if growth > self.most_growth:
            raise Failure(f"the heap has grown by {growth // MIB} MiB; the limit is {self.most_growth // MIB:.0f}")
        app.keys("b")
        app.resize(*SMALL)

    def fill_history(self):
        """Small worlds would not fill it, and a full history leaves a leak no room to hide in."""
        (self.app.folder / "heavy.toml").write_text(HEAVY_SCENE)
        self.user.open("heavy.toml")
        self.app.keys("space", *["ctrl+r"] * HEAVY_COPIES)
        self.check()
        if self.heaps[-1] - self.heaps[0] < 0.8 * HISTORY_BUDGET:
            raise Failure("the history did not fill")

    def run(self, seconds: float, log):
        self.app.wait_for_window()
        self.check()
        self.fill_history()
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            command, dice = self.user.choose()
            print(self.counts.total(), command.__name__, "in", self.app.title(), file=log, flush=True)
            command(dice)
            self.counts[command.__name__] += 1
            if self.counts.total() % COMMANDS_BETWEEN_CHECKS == 0:
                started = time.monotonic()
                self.check()
                end += time.monotonic() - started
        self.fill_history()
        self.app.process.send_signal(signal.SIGTERM)
        self.app.wait_until("the app ends", lambda: self.app.process.poll() is not None)
        if self.app.process.returncode != 0:
            raise Failure(f"the app ended with status {self.app.process.returncode}")

    def report(self):
        folder = self.app.folder
        print(f"{self.counts.total()} commands:", ", ".join(f"{n} {name}" for name, n in self.counts.most_common()))
        print(
            f"{self.user.opened} worlds opened from files, {self.app.said().count('solving on')} fluids started, "
            f"{len(list(folder.glob('[0-9]*.alv')))} saves and {len(list(folder.glob('*.gif')))} films written"
        )
        print(f"the heap's peak, with any world, was {max(self.app.heap_bytes()) / MIB:.1f} MiB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("sanitizer", choices=["asan", "tsan"])
    parser.add_argument("seconds", type=int, nargs="?", default=600, help="of random commands")
    parser.add_argument("seed", type=int, nargs="?", default=1, help="with an even one, fluids are solved on the GPU")
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)

    folder = Path(tempfile.mkdtemp(prefix="alluvium-soak-"))
    server = Server(folder)
    backend = "gpu" if given.seed % 2 == 0 else "cpu"
    app = App(server, folder, [given.program.resolve(), "--threads", "2", "--backend", backend])
    soak = Soak(app, given.sanitizer, given.seed)
    try:
        with open(folder / "commands.log", "w", encoding="utf-8") as log:
            soak.run(given.seconds, log)
    except Failure as failure:
        server.screenshot().save(folder / "screen.png")
        sys.exit(
            f"{app.said()}\nsoak: after {soak.counts.total()} commands, {failure}.\n"
            f"{folder} has the screen, the commands and the files.\n"
            f"For the same commands, though not the same timing: ./dev soak {given.sanitizer} {given.seconds} {given.seed}"
        )
    finally:
        app.process.kill()
        server.close()
    soak.report()
    shutil.rmtree(folder)
    print("soak: clean")


main()
