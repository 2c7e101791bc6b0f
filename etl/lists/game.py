"""The game's own idioms and readings. Only its two word files are ever opened, never its answers."""

import json
from pathlib import Path

from etl.chinese.characters import IDIOM, INVISIBLE, readings, simplified
from etl.chinese.syllables import parse_reading
from etl.files.downloads import download, github_file
from etl.files.paths import home
from etl.files.reading import read_text
from etl.lists import Entry, Skipped, WordList
from graphstore import InputError, Progress, no_progress, tr

COMMIT = "78ea2f99959551d9370e6a415701ae39f7ed23d7"
_CHECKSUMS_AND_SIZES = {
    "idioms.txt": ("ed8ca4bbc5c667116df9d9088b1851ae0c696e5fddb7d1ad987df35fc50af792", 342_666),
    "polyphones.json": ("03fdbdb60d209b2e670d8975017d61c2265ba113cec07397ff01c378cff6c086", 140_785),
}
FILES = [github_file("antfu/handle", COMMIT, f"src/data/{name}", *rest) for name, rest in _CHECKSUMS_AND_SIZES.items()]


def game_idioms(folder: Path) -> WordList:
    """From a checkout of the game, or any folder with the two files."""
    folders = (folder, folder / "src" / "data", folder / "data")
    data = next((found for found in folders if all((found / file.name).is_file() for file in FILES)), None)
    if data is None:
        raise _unusable(
            tr(
                f"{folder} does not hold both idioms.txt and polyphones.json, as github.com/antfu/handle does.",
                f"{folder} 里没有 idioms.txt 和 polyphones.json；github.com/antfu/handle 的检出目录里有这两个文件。",
            )
        )
    words = [line.strip() for line in INVISIBLE.sub("", read_text(data / "idioms.txt")).split("\n")]
    polyphones, entries, skipped = _polyphones(data), {}, []
    for line, word in [*enumerate(words, 1), *enumerate(polyphones, 2)]:
        given = polyphones.get(word) or polyphones.get(simplified(word))  # so 扭转乾坤 is read as 扭转干坤 is
        reading = parse_reading(given) if given else tuple(found[0] for found in map(readings, word) if found)
        if IDIOM.fullmatch(word) and reading and len(reading) == len(word):
            entries[word] = Entry(word, reading)
        elif word:
            skipped.append(Skipped(line, word[:40], tr("not four characters with a reading", "不是四个有读音的汉字")))
    if not entries:
        raise _unusable(tr(f"The files in {data} hold no idiom.", f"{data} 的文件里没有成语。"))
    return WordList(entries, "game", str(data.resolve()), skipped)


def _polyphones(data: Path) -> dict[str, str]:
    path = data / "polyphones.json"
    text = read_text(path)
    try:
        return {word: reading.strip() for word, reading in json.loads(text).items()}
    except (ValueError, AttributeError, RecursionError) as error:
        cause = tr(f"{path} is not a JSON map from idioms to readings.", f"{path} 不是“成语: 读音”形式的 JSON。")
        raise _unusable(cause) from error


def _unusable(cause: str) -> InputError:
    return InputError(cause, terminal=tr("Type --game alone to download the game's files.", "只写 --game 即可下载。"))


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
