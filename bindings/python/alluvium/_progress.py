"""The line that shows how far a long step has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

type Progress = bool | Callable[[float], object] | None

_PATIENCE = 2.0
_PAUSE = 0.25


@contextmanager
def progress_line(is_wanted: bool) -> Iterator[Callable[[float], None]]:
    """Unless it is wanted, it shows only after two seconds, in a terminal or a notebook."""
    start = time.monotonic()
    due = start if is_wanted else start + _PATIENCE
    has_shown = False

    def show(done: float) -> None:
        nonlocal due, has_shown
        now = time.monotonic()
        if now < due or done <= 0 or not sys.stderr:
            return
        if is_wanted or "ipykernel" in sys.modules or sys.stderr.isatty():
            line = f"{done:.0%}, {(now - start) * (1 - done) / done:.0f} s to go"
            print(f"\r{line:24}", end="", file=sys.stderr, flush=True)
            due, has_shown = now + _PAUSE, True

    try:
        yield show
    finally:
        if has_shown:
            print(f"\r{'':24}\r", end="", file=sys.stderr, flush=True)
