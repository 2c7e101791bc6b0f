"""Copies the licences of the bundled data from their sources: `./run python -m scripts.rebuild_licences`."""

import json
from pathlib import Path

from etl.files.paths import DATA
from scripts.packages import BOT, DODDLE, JIONLP, SPDX, SPELLCHECKER, UNICODE, WORD32


def standard_text(name: str) -> str:
    return str(json.loads(SPDX.file(f"licenses/{name}.json"))["licenseText"])


def list_licences() -> dict[str, bytes]:
    texts = {package.name: package.file("/LICENSE") for package in (BOT, JIONLP, DODDLE, WORD32, SPELLCHECKER)}
    for name in ("LGPL-3", "GPL-3"):  # the first is written as an addition to the second
        texts[name] = Path("/usr/share/common-licenses", name).read_bytes()
    # The game is in no registry, so its notice is the standard text with its author's line.
    texts["handle"] = standard_text("MIT").replace("<year> <copyright holders>", "2021-PRESENT Anthony Fu").encode()
    return texts


def knowledge_licences() -> dict[str, bytes]:
    texts = {name: standard_text(name).encode() for name in ("CC-BY-SA-4.0", "CC-BY-3.0", "Unicode-DFS-2016")}
    notice = UNICODE.file("copyright")
    return texts | {"Unicode": notice[notice.index(b"UNICODE, INC.") :]}


if __name__ == "__main__":
    for folder, texts in ((DATA, list_licences()), (DATA / "knowledge", knowledge_licences())):
        for name, text in texts.items():
            (folder / "licences" / f"{name}.txt").write_bytes(text)
