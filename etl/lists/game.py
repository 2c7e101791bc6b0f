"""The game's own idioms and readings. Only its two word files are ever opened, never its answers."""

import json
from pathlib import Path

from etl.chinese.characters import IDIOM, INVISIBLE, readings
from etl.chinese.syllables import parse_reading
from etl.errors import InputError
from etl.files.downloads import download, github_file
from etl.files.paths import home
from etl.files.reading import read_text
from etl.lists import Entry, Skipped, WordList
from graphstore import Progress
from graphstore.language import tr
from graphstore.store import no_progress

COMMIT = "78ea2f99959551d9370e6a415701ae39f7ed23d7"
FILES = (
    github_file(
        "antfu/handle",
        COMMIT,
        "src/data/idioms.txt",
        "ed8ca4bbc5c667116df9d9088b1851ae0c696e5fddb7d1ad987df35fc50af792",
        size=342_666,
    ),
    github_file(
        "antfu/handle",
        COMMIT,
        "src/data/polyphones.json",
        "03fdbdb60d209b2e670d8975017d61c2265ba113cec07397ff01c378cff6c086",
        size=140_785,
    ),
)


def game_idioms(folder: Path) -> WordList:
    """From a checkout of the game, or any folder with the two files."""
    folders = (folder, folder / "src" / "data", folder / "data")
    data = next((found for found in folders if all((found / file.name).is_file() for file in FILES)), None)
    if data is None:
        raise InputError(
            tr(
                f"{folder} does not hold both idioms.txt and polyphones.json. "
                "Name a checkout of github.com/antfu/handle, or type --game alone to download them.",
                f"{folder} 里没有 idioms.txt 和 polyphones.json 这两个文件。"
                "请指定 github.com/antfu/handle 的检出目录，或只写 --game 来下载。",
            )
        )
    words = [line.strip() for line in INVISIBLE.sub("", read_text(data / "idioms.txt")).split("\n")]
    entries = {}
    skipped = []
    for line, (word, given) in [*enumerate(((word, "") for word in words), 1), *enumerate(_polyphones(data), 2)]:
        reading = parse_reading(given) if given else tuple(found[0] for found in map(readings, word) if found)
        if IDIOM.fullmatch(word) and reading and len(reading) == len(word):
            entries[word] = Entry(word, reading)
        elif word:
            skipped.append(Skipped(line, word[:40], tr("not four characters with a reading", "不是四个有读音的汉字")))
    if not entries:
        raise InputError(
            tr(
                f"The files in {data} hold no idiom. Type --game alone to download them.",
                f"{data} 的文件里没有成语。只写 --game 即可下载。",
            )
        )
    return WordList(entries, "game", str(data.resolve()), skipped)


def _polyphones(data: Path) -> list[tuple[str, str]]:
    path = data / "polyphones.json"
    text = read_text(path)
    try:
        return [(word, reading.strip()) for word, reading in json.loads(text).items()]
    except (ValueError, AttributeError, RecursionError) as error:
        raise InputError(
            tr(
                f"{path} is not a JSON map from idioms to readings. Type --game alone to download the game's own.",
                f"{path} 不是“成语: 读音”形式的 JSON。只写 --game 即可下载游戏原版的文件。",
            )
        ) from error


def download_game(progress: Progress = no_progress) -> Path:
    """The folder that caches the two files, fetching any that is missing or damaged."""
    folder = home() / "downloads" / COMMIT
    otherwise = tr(
        "Try again online, or put idioms.txt and polyphones.json in a folder and type `etl load --game FOLDER`.",
        "请联网后重试，或把 idioms.txt 和 polyphones.json 放进一个文件夹，再运行 `etl load --game 文件夹`。",
    )
    for file in FILES:
        download(file, folder, progress, otherwise=otherwise)
    return folder
