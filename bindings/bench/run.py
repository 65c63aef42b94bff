"""Times the library and its bindings: run.py LIBRARY_BENCH NPM_PACKAGE. `./dev bench library` runs it."""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import alluvium

NATIVE, NPM = sys.argv[1:]
TURNS = 9
missed = False


def report(name: str, value: float, limit: float | None = None) -> None:
    global missed
    is_over = limit is not None and value > limit
    missed |= is_over
    print(f"{name:64}{value:8.3f}" + ("" if limit is None else f"  at most {limit}") + is_over * "  MISSED", flush=True)


def output_of(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, stdout=subprocess.PIPE, text=True).stdout


def in_python(scene: str, calls: int, amount: float) -> float:
    step: Callable[..., None] = alluvium.load(scene, threads=1).step
    start = time.perf_counter()
    for _ in range(calls):
        step(amount)
    return time.perf_counter() - start


def time_steps(scene: str, calls: int, amount: float) -> None:
    """JavaScript is held against the same C++ in WebAssembly, which is one call for all of the steps."""
    script = Path(__file__).with_name("step.js")
    ways: dict[str, Callable[[], float | str]] = {
        "C++": lambda: output_of(NATIVE, "cpp", scene, calls, amount),
        "C": lambda: output_of(NATIVE, "c", scene, calls, amount),
        "Python": lambda: in_python(scene, calls, amount),
        "WebAssembly": lambda: output_of("node", script, NPM, scene, 1, calls * amount),
        "JavaScript": lambda: output_of("node", script, NPM, scene, calls, amount),
    }
    turns = [{name: float(way()) for name, way in ways.items()} for _ in range(TURNS)]
    least = {name: min(turn[name] for turn in turns) for name in ways}
    report(f"{scene}: ms a call in C++", 1000 * least["C++"] / calls)
    for name, base in (("C", "C++"), ("Python", "C++"), ("JavaScript", "WebAssembly")):
        report(f"{scene}: {name} over {base}", least[name] / least[base], 1.05)
    report(f"{scene}: WebAssembly over C++", least["WebAssembly"] / least["C++"])


def time_regions() -> None:
    painting, loading, unpacking, writing = map(float, output_of(NATIVE, "regions").split())
    report("512x512 cells: ms to paint them one by one", 1000 * painting)
    report("  load_region, over that", loading / painting, 0.1)
    report("  the same, with Scene::load of its packed bytes", unpacking / painting)
    report("  write_cells", writing / painting)


def weigh_walk() -> None:
    """The resident memory is read from /proc, so this needs Linux."""
    sizes, slowest = [], 0.0
    with subprocess.Popen([NATIVE, "walk", "50000"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        assert game.stdin and game.stdout
        for line in game.stdout:
            (size,) = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{game.pid}/status").read_text())
            sizes.append(int(size) / 1024)
            cells, ticks, seconds = line.split()
            slowest = max(slowest, float(seconds))
            print(file=game.stdin, flush=True)
    report(f"the cave, {cells} cells in {ticks} ticks: MiB at a fifth of the way", sizes[1])
    report("  the most after that, over it", max(sizes[2:]) / sizes[1], 1.1)
    report("  ms for its slowest frame", 1000 * slowest)


time_steps("volcano", 400, 1)
time_steps("playground", 10, 0.05)
time_regions()
weigh_walk()
sys.exit(missed)
