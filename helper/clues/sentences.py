"""Clues and marks in plain words."""

from collections.abc import Sequence

from etl.chinese.syllables import tone_marked, with_umlaut
from graphstore import tr
from helper.clues.clue import Clue
from helper.rules.games import Game
from helper.rules.layers import SYLLABLE, TONE, Layer

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_TIMES = ("never", "once", "twice")


def listing(items: Sequence[str], english: str = "and", chinese: str = "和") -> str:
    """a, b and c"""
    *others, last = items
    return tr(f"{', '.join(others)} {english} {last}", f"{'、'.join(others)}{chinese}{last}") if others else last


def layer_name(layer: Layer) -> str:
    return {
        "character": tr("character", "字"),
        "initial": tr("initial", "声母"),
        "final": tr("final", "韵母"),
        "tone": tr("tone", "声调"),
        "syllable": tr("syllable", "音节"),
        "sound": tr("syllable", "音节"),
        "zhuyin": tr("symbol", "注音符号"),
        "letter": tr("letter", "字母"),
        "first letter": tr("first letter", "首字母"),
        "radical": tr("radical", "部首"),
    }.get(layer.name) or tr("key", "按键")


def symbol_name(layer: Layer, symbol: str) -> str:
    """the final ing"""
    if layer is TONE:
        return tr("the neutral tone", "轻声") if symbol == "0" else tr(f"tone {symbol}", f"第 {symbol} 声")
    return tr(f"the {layer_name(layer)} {spelled(layer, symbol)}", f"{layer_name(layer)}“{spelled(layer, symbol)}”")


def spelled(layer: Layer, symbol: str) -> str:
    if symbol == ";":  # consoles cut a statement at a semicolon, even in a comment
        return tr("semicolon", "分号")
    if layer.name == SYLLABLE.name:
        return "/".join(map(tone_marked, symbol.split("/")))
    return with_umlaut(symbol) if layer.name in ("final", "sound") else symbol


def place_name(positions: Sequence[int]) -> str:
    """in first or third place"""
    english = listing([_ORDINALS[position] for position in positions], "or")
    return tr(f"in {english} place", f"在第 {'、'.join(str(position + 1) for position in positions)} 位")


def sentence(clue: Clue, length: int) -> str:
    """the final ing is not in fourth place"""
    subject, where = symbol_name(clue.layer, clue.symbol), place_name(clue.positions)
    anywhere = len(clue.positions) == length
    if clue.most is not None and clue.least > clue.most:
        return tr(f"{subject} has colours that no answer gives", f"{subject}的颜色不可能出现")
    if clue.rules_out:
        return tr(
            f"{subject} is {'absent' if anywhere else f'not {where}'}",
            subject + ("不出现" if anywhere else f"不{where}"),
        )
    if clue.pins and (clue.least, clue.most) == (1, None):
        return tr(f"{subject} is {where}", f"{subject}{where}")
    where = "" if anywhere else where
    return tr(f"{subject} occurs {_how_often(clue)} {where}".strip(), f"{subject}{where}{_how_often(clue)}")


def tile_sentence(clue: Clue) -> str:
    """For a clue that pins a symbol: the fourth syllable has tone 2"""
    layer, position = clue.layer, clue.positions[0]
    ordinal, tile = _ORDINALS[position], f"第 {position + 1} 个字"
    if layer is SYLLABLE or not layer.spoken:
        whole = spelled(layer, clue.symbol)
        chinese = f"{tile}读 {whole}" if layer.spoken else f"{tile}是“{whole}”"
        return tr(f"the {ordinal} {layer_name(layer)} is {whole}", chinese)
    part = symbol_name(layer, clue.symbol)
    return tr(f"the {ordinal} syllable has {part}", f"{tile}{'读' if layer is TONE else '有'}{part}")


def absent_sentence(clues: Sequence[Clue], length: int) -> str:
    """One sentence for several symbols of one layer that are all absent."""
    layer, symbols = clues[0].layer, listing([spelled(clue.layer, clue.symbol) for clue in clues], chinese="、")
    if len(clues) == 1:
        return sentence(clues[0], length)
    return tr(f"the {layer_name(layer)}s {symbols} are absent", f"{layer_name(layer)}“{symbols}”都不出现")


def cell_name(game: Game, group: int, position: int) -> str:
    """the third tone"""
    layer, slot = game.groups[group]
    name = layer_name(layer)
    if layer.visible > 1:
        english = f"{name} {slot + 1} of the {_ORDINALS[position]} syllable"
        return tr(english, f"第 {position + 1} 个字的第 {slot + 1} 个{name}")
    return tr(f"the {_ORDINALS[position]} {name}", f"第 {position + 1} 个{name}")


def _how_often(clue: Clue) -> str:
    def times(count: int) -> str:
        return _TIMES[count] if count < len(_TIMES) else f"{count} times"

    if clue.most is None:
        return tr(f"at least {times(clue.least)}", f"至少出现 {clue.least} 次")
    if clue.least == clue.most:
        return tr(f"exactly {times(clue.least)}", f"恰好出现 {clue.least} 次")
    if clue.least == 0:
        return tr(f"at most {times(clue.most)}", f"至多出现 {clue.most} 次")
    return tr(f"{clue.least} to {clue.most} times", f"出现 {clue.least} 到 {clue.most} 次")
