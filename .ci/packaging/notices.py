"""Prints the licence files of every crate that is linked into the binary for one target."""

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 80


class Crate(NamedTuple):
    label: str
    repository: str
    texts: list[str]


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_crates(target: str) -> list[Crate]:
    edges = "--edges=normal,no-proc-macro"
    tree = cargo("tree", edges, "--prefix=none", f"--target={target}")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = cargo("metadata", "--format-version=1", f"--filter-platform={target}")
    return [
        Crate(
            f"{name} ({package['license']})",
            package["repository"] or name,
            licence_texts(Path(package["manifest_path"]).parent),
        )
        for package in json.loads(metadata)["packages"]
        if (name := f"{package['name']} v{package['version']}") in linked
    ]


def licence_texts(folder: Path) -> list[str]:
    """Subfolders count, since a crate may carry another project's code with its licence."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return [
        path.read_text(encoding="utf-8").strip("\n")
        for path in files
        if path.suffix != ".rs"
        and any(map(LICENCE_FILE.match, path.relative_to(folder).parts))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target")
    crates = linked_crates(parser.parse_args().target)
    # A crate that was published without its licence has that of its repository's other crates.
    by_repository = {crate.repository: crate.texts for crate in crates if crate.texts}
    labels_by_text: defaultdict[str, list[str]] = defaultdict(list)
    for crate in crates:
        texts = crate.texts or by_repository.get(crate.repository)
        if not texts:
            sys.exit(f"{crate.label} has no licence file")
        for text in dict.fromkeys(texts):
            labels_by_text[text].append(crate.label)

    print("flingoban contains these Rust crates. Each group is followed by its notice.")
    for text, labels in labels_by_text.items():
        print("", RULE, *labels, RULE, "", text, sep="\n")


if __name__ == "__main__":
    main()
