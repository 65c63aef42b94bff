import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def program():
    """Runs `alluvium run`, and gives its summary."""

    def run(*words):
        path = os.environ.get("ALLUVIUM_PROGRAM", ROOT / "build/release/bin/alluvium")
        done = subprocess.run([path, "run", *map(str, words), "--json"], check=True, capture_output=True)
        return json.loads(done.stdout)

    return run
