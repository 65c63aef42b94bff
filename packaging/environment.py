"""The conda environment that built the program: which package a file came from, and its licence."""

import json
import shutil
import sys
from pathlib import Path

# Packages that have no licence file, and the header that holds their whole licence.
LICENCE_IN_HEADER = {"utfcpp": "include/utf8.h"}


class Environment:
    def __init__(self, prefix):
        self.prefix = Path(prefix)
        records = (json.loads(file.read_text("utf-8")) for file in self.prefix.glob("conda-meta/*.json"))
        self._records = {record["name"]: record for record in records}
        self._owners = {file: name for name, record in self._records.items() for file in record["files"]}

    def package_of(self, file):
        return self._owners[file.resolve().relative_to(self.prefix.resolve()).as_posix()]

    def copy_licence(self, package, folder):
        """Returns the package's version, the name of its licence, and where its source is."""
        record = self._records[package]
        info = Path(record["extracted_package_dir"]) / "info"
        if not info.is_dir():
            sys.exit(f"the licence of {package} went with the package cache; delete {self.prefix} and try again")
        if (info / "licenses").is_dir():
            shutil.copytree(info / "licenses", folder)
        else:
            header = LICENCE_IN_HEADER.get(package)
            installed = [file for file in record["files"] if "share/licenses/" in file or file == header]
            if not installed:
                sys.exit(f"{package} comes with no licence, so it cannot be shipped")
            folder.mkdir(parents=True)
            for file in installed:
                shutil.copy(self.prefix / file, folder)
        about = json.loads((info / "about.json").read_text("utf-8"))
        return record["version"], record["license"], about.get("dev_url") or about["home"]
