"""Packs a build into build/package. `./dev package` runs it.

    archive.py app ENVIRONMENT     build/release, with the libraries of the environment that built it
    archive.py web|npm ENVIRONMENT EMSCRIPTEN
    archive.py python ENVIRONMENT
"""

import json
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import linux
import other_systems
from environment import Environment

ROOT = Path(__file__).resolve().parent.parent
VERSION = re.search(r"project\(alluvium VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[1]

# Packages that are compiled in, and so leave no library to be found.
IN_THE_ENGINES = {"libhwy", "glm", "tomlplusplus", "fmt", "utfcpp", "nlohmann_json"}
IN_THE_APP = IN_THE_ENGINES | {"cli11", "webgpu-headers", "font-ttf-opensans"}


def write_licence_index(folder, rows):
    lines = ["# Other people's work in this archive", "", "Each has a folder here with its licence.", ""]
    lines += ["| name | version | licence | source |", "| --- | --- | --- | --- |"]
    lines += [f"| {name} | {' | '.join(rows[name])} |" for name in sorted(rows)]
    (folder / "README.md").write_text("\n".join(lines) + "\n", "utf-8")


def stage_app(stage, environment):
    program = ROOT / "build/release/bin" / ("alluvium.exe" if sys.platform == "win32" else "alluvium")
    libraries = (linux if sys.platform == "linux" else other_systems).bundle(program, environment, stage)

    for what, file in {
        "man": "man/man1/alluvium.1",
        "bash": "bash-completion/completions/alluvium",
        "zsh": "zsh/site-functions/_alluvium",
        "fish": "fish/vendor_completions.d/alluvium.fish",
    }.items():
        (stage / "share" / file).parent.mkdir(parents=True)
        with open(stage / "share" / file, "wb") as out:
            subprocess.run([stage / "bin" / program.name, "generate", what], stdout=out, check=True)

    docs = stage / "share/doc/alluvium"
    for folder in ("docs", "materials", "scenes"):
        shutil.copytree(ROOT / folder, docs / folder)
    for file in ("README.md", "CHANGELOG.md", "LICENSE"):
        shutil.copy(ROOT / file, docs)
    packages = IN_THE_APP | {environment.package_of(library) for library in libraries}
    licences = docs / "licences"
    write_licence_index(licences, {name: environment.copy_licence(name, licences / name) for name in packages})


def stage_modules(built: Path, stage: Path, environment: Environment, emscripten: Path) -> dict[str, tuple[str, ...]]:
    """Copies a folder that has WebAssembly in it. Returns the rows for the index of its licences."""
    shutil.copytree(built, stage)
    shutil.copy(ROOT / "LICENSE", stage)
    licences = stage / "licences"
    rows = {name: environment.copy_licence(name, licences / name) for name in IN_THE_ENGINES}

    # Its runtime, and its C and C++ libraries, are in the modules.
    (licences / "emscripten").mkdir()
    for file in ("LICENSE", "system/lib/libc/musl/COPYRIGHT", "system/lib/libcxx/LICENSE.TXT"):
        shutil.copy(emscripten / file, licences / "emscripten" / file.removeprefix("system/lib/").replace("/", "-"))
    version = (emscripten / "emscripten-version.txt").read_text().strip('"\n')
    rows["emscripten"] = version, "MIT AND Apache-2.0 WITH LLVM-exception", "https://emscripten.org"
    return rows


def stage_npm(stage: Path, environment: Environment, emscripten: Path) -> None:
    rows = stage_modules(ROOT / "build/npm/alluvium", stage, environment, emscripten)
    write_licence_index(stage / "licences", rows)
    shutil.copy(ROOT / "docs/javascript.md", stage / "README.md")
    about = json.loads((stage / "package.json").read_text())
    (stage / "package.json").write_text(json.dumps(about | {"version": VERSION}, indent=2) + "\n")


def stage_site(stage, environment, emscripten):
    rows = stage_modules(ROOT / "build/web/site", stage, environment, emscripten)
    licences = stage / "licences"
    wanted = list(json.loads((ROOT / "apps/web/package.json").read_text())["dependencies"])
    for name in wanted:
        folder = ROOT / "apps/web/node_modules" / name
        about = json.loads((folder / "package.json").read_text())
        wanted += [other for other in about.get("dependencies", {}) if other not in wanted]
        (licences / name).mkdir(parents=True)
        shutil.copy(folder / "LICENSE", licences / name)
        source = about["repository"]
        rows[name] = about["version"], about["license"], source if isinstance(source, str) else source["url"]
    write_licence_index(licences, rows)


def anonymous(member):
    mode = 0o755 if member.mode & 0o100 else 0o644
    return member.replace(uid=0, gid=0, uname="", gname="", mode=mode, deep=False)


def pack(name, fill):
    """The archive takes its name only once it is whole."""
    output = ROOT / "build/package"
    output.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output) as folder:
        stage = Path(folder, f"alluvium-{VERSION}-{name}")
        fill(stage)
        if name.startswith("windows"):
            archive = Path(shutil.make_archive(str(stage), "zip", folder, stage.name))
        else:
            is_npm = name == "npm"
            archive = Path(folder, f"alluvium-{VERSION}.tgz" if is_npm else f"{stage.name}.tar.gz")
            with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
                tar.add(stage, "package" if is_npm else stage.name, filter=anonymous)
        print(archive.replace(output / archive.name))


def pack_wheel(environment: Environment) -> None:
    output = ROOT / "build/package"
    output.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output) as folder:
        licences = Path(folder, "licences")
        packages = IN_THE_ENGINES - {"nlohmann_json"} | {"zlib", "nanobind", "libstdcxx", "libgcc"}
        write_licence_index(licences, {name: environment.copy_licence(name, licences / name) for name in packages})
        settings = {
            "build-dir": ROOT / "build/wheel",
            "cmake.define.ALLUVIUM_LICENCES": licences,
            "cmake.define.CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
            "cmake.define.CMAKE_CXX_FLAGS": f"-ffile-prefix-map={environment.prefix}= -ffile-prefix-map={ROOT}=",
        }
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
        options = [f"--config-settings={name}={value}" for name, value in settings.items()]
        subprocess.run([*pip, *options, "--wheel-dir", folder, ROOT], check=True, stdout=sys.stderr)
        (wheel,) = Path(folder).glob("*.whl")
        print(wheel.replace(output / wheel.name))


match sys.argv[1:]:
    case ["app", prefix]:
        system = {"linux": "linux", "darwin": "macos", "win32": "windows"}[sys.platform]
        machine = platform.machine().replace("AMD64", "x86_64")
        pack(f"{system}-{machine}", lambda stage: stage_app(stage, Environment(prefix)))
    case ["web", prefix, emscripten]:
        pack("web", lambda stage: stage_site(stage, Environment(prefix), Path(emscripten)))
    case ["npm", prefix, emscripten]:
        pack("npm", lambda stage: stage_npm(stage, Environment(prefix), Path(emscripten)))
    case ["python", prefix]:
        pack_wheel(Environment(prefix))
    case _:
        sys.exit(__doc__)
