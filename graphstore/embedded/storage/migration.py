"""Reads a file of layout 2 as one of today's. Their tables are alike, but its catalog ends at `counts`."""

from typing import Any

# Layout 2 was written from two schemas only, whose indexes it did not record.
_INDEXES = [
    ("idiom", "idiom_pinyin", "pinyin(48)"),
    ("idiom", "idiom_frequency", "frequency"),
    ("character_pinyin", "character_pinyin_tone", "tone"),
    ("pinyin_part", "pinyin_part_type", "part_type(8)"),
    ("with_character", "with_character_position", "position"),
    ("with_pinyin", "with_pinyin_position", "position"),
    ("with_pinyin_part", "with_pinyin_part_type", "part_type(8)"),
    ("word", "word_common", "common"),
    ("with_letter", "with_letter_position", "position"),
]


def from_layout_2(catalog: dict[str, Any]) -> dict[str, Any]:
    indexes = [
        f"CREATE {'TAG' if owner in catalog['tags'] else 'EDGE'} INDEX {name} ON {owner}({field})"
        for owner, name, field in _INDEXES
        if owner in catalog["counts"]
    ]
    return catalog | {"indexes": indexes, "dangling": []}
