#!/usr/bin/env python3
"""Prints the CycloneDX list of what is in an unpacked archive, and copies each crate's licence
files into its `licenses/`. It runs in the root of the repository."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates() -> list[Json]:
    """Unlike `cargo metadata`, `cargo tree` leaves out what only tests, builds and macros use."""
    tree = output(*"cargo tree --locked -p gates --edges normal,no-proc-macro --prefix none".split())
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(output(*"cargo metadata --locked --format-version 1".split()))
    crates = [it for it in metadata["packages"] if (it["name"], "v" + it["version"]) in linked]
    return sorted((it for it in crates if it["source"]), key=lambda it: (it["name"], it["version"]))


def copy_licences(crate: Json, root: Path) -> None:
    """Also those of the C libraries that a crate bundles, such as libgit2."""
    source = Path(crate["manifest_path"]).parent
    for file in [*source.glob("*"), *source.glob("*/*")]:
        if file.is_file() and LICENCE_FILE.match(file.name) and file.suffix != ".rs":
            copy = root / "licenses" / f"{crate['name']}-{crate['version']}" / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def component(kind: str, name: str, version: str, licence: str) -> Json:
    # Older crates write a choice of licences with a slash.
    licences = [{"expression": re.sub(r"\s*/\s*", " OR ", licence)}]
    return {"type": kind, "name": name, "version": version, "licenses": licences}


def hashed(file: Path) -> Json:
    return {"hashes": [{"alg": "SHA-256", "content": hashlib.sha256(file.read_bytes()).hexdigest()}]}


def main(root: Path) -> None:
    gates, [z3] = root / "bin/gates", (root / "lib").glob("libz3*")
    version, z3_version = re.findall(r"\d+(?:\.\d+)+", output(str(gates), "--version"))
    components = [component("library", "z3", z3_version, "MIT") | hashed(z3)]
    for crate in linked_crates():
        copy_licences(crate, root)
        purl = f"pkg:cargo/{crate['name']}@{crate['version'].replace('+', '%2B')}"
        components.append(
            component("library", crate["name"], crate["version"], crate["license"]) | {"purl": purl}
        )
    product = component("application", "sharpgate", version, "MIT") | hashed(gates)
    header = {"bomFormat": "CycloneDX", "specVersion": "1.5", "version": 1}
    print(json.dumps(header | {"metadata": {"component": product}, "components": components}, indent=2))


main(Path(sys.argv[1]))
