"""Makes the program independent of its environment, and adds what a Linux desktop looks for."""

import json
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.decode()


def symbols(file, kind):
    return set(output_of("nm", "--dynamic", f"--{kind}-only", "--just-symbols", file).split())


class Bundler:
    # Dear ImGui's library has back ends for these, which Alluvium never calls. They would bring a
    # libX11 and an OpenGL with them, and those must be the system's own.
    UNUSED = ("libGL.so.1", "libglfw.so.3", "libSDL2-2.0.so.0")

    def __init__(self, environment):
        self.prefix = environment.prefix
        self.sources = {}
        self._unused_symbols = set().union(*(symbols(self.prefix / "lib" / name, "defined") for name in self.UNUSED))

    def add(self, source, target, search_path, libraries, their_search_path):
        """Copies a file, and to `libraries` all that it needs from the environment and is not there yet."""
        self.sources[target.name] = source
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(self._without_prefix(source.read_bytes()))
        target.chmod(0o755)
        output_of("strip", "--strip-unneeded", target)
        needed = output_of("patchelf", "--print-needed", target).split()
        if unused := [name for name in needed if name in self.UNUSED]:
            self._cut_off(target, unused)
        output_of("patchelf", "--set-rpath", search_path, target)
        for name in needed:
            if name not in unused and name not in self.sources and (self.prefix / "lib" / name).exists():
                self.add(self.prefix / "lib" / name, libraries / name, their_search_path, libraries, their_search_path)

    def _cut_off(self, file, libraries):
        if calls := symbols(file, "undefined") & self._unused_symbols:
            renames = file.with_name("renames")
            renames.write_text("".join(f"{name} abort\n" for name in sorted(calls)))
            output_of("patchelf", "--rename-dynamic-symbols", renames, file)
            renames.unlink()
        for name in libraries:
            output_of("patchelf", "--remove-needed", name, file)

    def _without_prefix(self, code):
        """As conda does when it installs: rewrites each C string that has the prefix, and pads it."""
        prefix = bytes(self.prefix)

        def moved(match):
            text = match[0].replace(prefix + b"/etc", b"/etc").replace(prefix, b"/usr")
            return text.ljust(len(match[0]), b"\0")

        return re.sub(re.escape(prefix) + rb"[^\0]*", moved, code)


def bundle(program, environment, stage):
    """Returns the libraries that it took from the environment."""
    bundler = Bundler(environment)
    libraries = stage / "lib/alluvium"
    bundler.add(program, stage / "bin/alluvium", "$ORIGIN/../lib/alluvium", libraries, "$ORIGIN")

    # In a folder of its own, so that its X11 and DRM libraries never reach a real GPU's driver.
    # gpu/native/device.cpp looks for it there.
    folder = libraries / "software-gpu"
    manifest = json.loads(next(environment.prefix.glob("share/vulkan/icd.d/lvp_icd.*.json")).read_text())
    driver = Path(manifest["ICD"]["library_path"])
    bundler.add(driver, folder / driver.name, "$ORIGIN:$ORIGIN/..", folder, "$ORIGIN:$ORIGIN/..")
    manifest["ICD"]["library_path"] = f"./{driver.name}"
    (folder / "driver.json").write_text(json.dumps(manifest, indent=2) + "\n")

    for source, target in (
        ("packaging/alluvium.desktop", "share/applications/alluvium.desktop"),
        ("apps/web/public/icon.svg", "share/icons/hicolor/scalable/apps/alluvium.svg"),
    ):
        (stage / target).parent.mkdir(parents=True)
        shutil.copy(ROOT / source, stage / target)
    return [source for source in bundler.sources.values() if source != program]
