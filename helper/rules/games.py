"""A game is a value: a set of rules, played in one of its input modes."""

from dataclasses import dataclass, replace
from typing import Literal

from etl.chinese.words import Word
from etl.graph import kinds as graphs
from etl.lists import Source
from graphstore import one_of
from helper.rules import layers
from helper.rules.layers import CHARACTER, FINAL, INITIAL, SOUND, SPELLED_FINAL, TONE, TYPED_CHARACTER, Layer
from helper.rules.palettes import HANDLE_PALETTE, WORDLE_PALETTE, Palette
from helper.rules.priors import Prior, familiarity, uniform
from helper.rules.readings import ReadingRule, as_listed_or_by_character, unread, whole_by_pypinyin

RulesName = Literal["web", "bot"]
ListName = Literal["today", "2021"]
ModeName = Literal["pinyin", "zhuyin", "sogou", "xiaohe"]


@dataclass(frozen=True)
class Mode:
    """How a tile is written, and so what is coloured."""

    name: str
    layers: tuple[Layer, ...]  # the written one first
    example: str  # of a turn
    optional_groups: int = 0  # of marks, at the end


@dataclass(frozen=True, eq=False)
class Rules:
    name: str
    graph: graphs.WordGraph
    length: int
    tries: int
    modes: tuple[Mode, ...]
    palette: Palette
    prior: Prior
    own_lists: tuple[Source, ...]  # the sources that give the game's very words and readings
    read: ReadingRule
    colours_neutral_tone: bool = True  # which has no sign, so that nobody sees the colour
    fills_tiles: bool = False  # a right character's tile is all cyan, whatever its sounds would get
    answer_list: str | None = None  # which of the graph's lists of answers, if not its first
    answers_only: str = ""  # the property that marks the answers, if no other word can be one

    @property
    def borrows(self) -> bool:
        """Whether a guessed character that occurs in the answer is read as it first is there."""
        return self.graph.borrows

    def game(self, mode: str) -> "Game":
        return Game(self, one_of(mode, {known.name: known for known in self.modes}, "mode"))


@dataclass(frozen=True)
class Game:
    rules: Rules
    mode: Mode

    @property
    def length(self) -> int:
        return self.rules.length

    @property
    def layers(self) -> tuple[Layer, ...]:
        return self.mode.layers

    @property
    def groups(self) -> list[tuple[Layer, int]]:
        """The layer and slot behind each group of marks."""
        return [(layer, slot) for layer in self.layers for slot in range(layer.visible)]

    @property
    def has_readings(self) -> bool:
        return self.layers[-1].spoken

    def as_shown(self, guess: Word, answer: Word) -> Word:
        return self.rules.graph.as_shown(guess, answer)

    def as_answer(self, word: Word) -> Word:
        """As it is scored: an answer borrows from itself."""
        return self.as_shown(word, word)


WEB_RULES = Rules(
    name="web",
    graph=graphs.IDIOMS,
    length=4,
    tries=10,
    modes=(
        # The game colours initials and finals together, but in pinyin no symbol is both, so two layers colour alike.
        Mode("pinyin", (CHARACTER, INITIAL, FINAL, TONE), "爱憎分明 0000 -000 1001 1102"),
        Mode("zhuyin", (CHARACTER, layers.ZHUYIN, TONE), "爱憎分明 0000 -000 1101 ---0 1102"),
        Mode("sogou", (CHARACTER, layers.SOGOU, TONE), "爱憎分明 0000 0000 1001 1102"),
        Mode("xiaohe", (CHARACTER, layers.XIAOHE, TONE), "爱憎分明 0000 -000 1001 1102"),
    ),
    palette=HANDLE_PALETTE,
    prior=familiarity,
    own_lists=("game",),
    read=as_listed_or_by_character,
)
BOT_RULES = replace(
    WEB_RULES,
    name="bot",
    graph=graphs.BOT,
    modes=(Mode("pinyin", (TYPED_CHARACTER, INITIAL, SPELLED_FINAL, TONE, SOUND), "爱憎分明 0000 -000 1001 1102", 1),),
    own_lists=("bundled",),
    read=whole_by_pypinyin,
    colours_neutral_tone=False,
    fills_tiles=True,
)
WORDLE_RULES = Rules(
    name="wordle",
    graph=graphs.ENGLISH,
    length=5,
    tries=6,
    modes=(Mode("letters", (layers.LETTER,), "crane 00120"),),
    palette=WORDLE_PALETTE,
    prior=uniform,
    own_lists=("bundled",),
    read=unread,
)

HANDLE_RULES = {rules.name: rules for rules in (WEB_RULES, BOT_RULES)}
HANDLE = {mode.name: Game(WEB_RULES, mode) for mode in WEB_RULES.modes}
BOT = BOT_RULES.game("pinyin")
WORDLE = WORDLE_RULES.game("letters")
WORDLE_LISTS = {
    "today": replace(WORDLE_RULES, name="wordle today", answer_list="today").game("letters"),
    "2021": replace(WORDLE_RULES, name="wordle 2021", answer_list="2021", answers_only="common").game("letters"),
}
