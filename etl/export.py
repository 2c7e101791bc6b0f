"""Writes a loaded graph's tables as CSV."""

from pathlib import Path

from etl.contents import stored_idioms, stored_wordle_words
from etl.errors import InputError
from graphstore import Store
from graphstore.language import tr


def export_csv(store: Store, folder: Path) -> dict[Path, int]:
    """One UTF-8 file for each tag and edge type. Returns how many rows each holds."""
    from etl.tables import idiom_tables, wordle_tables

    if store.details()["game"] == "wordle":
        tables = wordle_tables(stored_wordle_words(store))
    else:
        idioms = stored_idioms(store)
        tables = idiom_tables({idiom.word: idiom.reading for idiom in idioms})
        tables["idiom"]["frequency"] = [idiom.frequency for idiom in idioms]  # as loaded, by whichever release
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, table in tables.items():
            table.to_csv(folder / f"{name}.csv", index=False, lineterminator="\n")
    except OSError as error:
        raise InputError(
            tr(
                f"Cannot write to {folder}: {error.strerror}. Name another folder.",
                f"无法写入 {folder}：{error.strerror}。请换一个文件夹。",
            )
        ) from error
    return {folder / f"{name}.csv": len(table) for name, table in tables.items()}
