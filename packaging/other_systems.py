"""Puts the program and its libraries together on Windows and macOS. It has not been run on either."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

LIST_LIBRARIES = """
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PROGRAM}" DIRECTORIES "${PREFIX}/Library/bin" "${PREFIX}"
     PRE_EXCLUDE_REGEXES "^api-ms-" "^ext-ms-" POST_EXCLUDE_REGEXES "[Ss]ystem32"
     RESOLVED_DEPENDENCIES_VAR found CONFLICTING_DEPENDENCIES_PREFIX conflicts)
file(WRITE "${LIST}" "${found}")
"""


def libraries_of(program, environment):
    with tempfile.TemporaryDirectory() as folder:
        script, found = Path(folder, "list.cmake"), Path(folder, "found")
        script.write_text(LIST_LIBRARIES)
        paths = {"PROGRAM": program, "PREFIX": environment.prefix, "LIST": found}
        options = [f"-D{name}={path.absolute().as_posix()}" for name, path in paths.items()]
        subprocess.run(["cmake", *options, "-P", script], check=True)
        files = [Path(file) for file in found.read_text("utf-8").split(";")]
    return [file for file in files if file.resolve().is_relative_to(environment.prefix.resolve())]


def bundle(program, environment, stage):
    """Returns the libraries that it took from the environment."""
    libraries = libraries_of(program, environment)
    folder = stage / ("bin" if sys.platform == "win32" else "lib/alluvium")
    for each in (stage / "bin", folder):
        each.mkdir(parents=True, exist_ok=True)
    copy = shutil.copy(program, stage / "bin")
    for library in libraries:
        shutil.copy(library, folder)
    if sys.platform == "darwin":
        # The libraries already look for each other beside themselves.
        rpath = ["-rpath", environment.prefix / "lib", "@loader_path/../lib/alluvium"]
        subprocess.run(["install_name_tool", *rpath, copy], check=True)
        subprocess.run(["codesign", "--force", "--sign", "-", copy], check=True)
    return libraries
