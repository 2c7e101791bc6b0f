"""The conditions of a search become clues, but for those that speak of the idiom as a whole."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Literal, NamedTuple

from etl.chinese.characters import HAN, simplified
from etl.chinese.syllables import SOUNDS, narrowed, parse_sound
from etl.knowledge.books import book_of
from etl.knowledge.keywords import content_words
from etl.knowledge.names import radical_names, topic_called
from etl.knowledge.written import topics
from graphstore import InputError, one_of, tr
from helper.clues.clue import FIRST_LETTER, RADICAL, Clue, radicals_written
from helper.rules.games import Game
from helper.rules.layers import CHARACTER, FINAL, INITIAL, SOUND, SPELLED_FINAL, SYLLABLE, TONE

Kind = Literal[
    "character", "syllable", "initial", "final", "tone", "letter", "radical",
    "shape", "book", "meaning", "topic", "familiarity",
]  # fmt: skip
Familiarity = Literal["very common", "common", "uncommon", "rare"]
Place = int | Literal["somewhere", "nowhere"]

POSITIONS = (0, 1, 2, 3)
LEAST_FREQUENCY: dict[str, int] = {"very common": 60, "common": 15, "uncommon": 4, "rare": 0}
RADICAL_ENDING = "部|字?旁|字?头|字?底|字框"

_LAYERS = {"character": CHARACTER, "radical": RADICAL, "initial": INITIAL, "tone": TONE, "letter": FIRST_LETTER}
_FULL_FINALS = {"ue": "ve", "iou": "iu", "uei": "ui", "uen": "un"}


class Condition(NamedTuple):
    """`Condition("final", "ing", "somewhere")`, `Condition("tone", "2", 3)`. Positions count from 0."""

    kind: Kind
    symbol: str
    place: Place


class Trait(NamedTuple):
    """A shape, a book, a word of the meaning, a topic or a least familiarity. It has no position, and so is no clue."""

    kind: Kind
    symbol: str
    wanted: bool

    def sentence(self) -> str:
        verb, negation = ("is", "") if self.wanted else ("is not", "不")
        return {
            "shape": tr(f"the shape {verb} {self.symbol}", f"格式{negation}是 {self.symbol}"),
            "book": tr(f"it {verb} from 《{self.symbol}》", f"{negation}出自《{self.symbol}》"),
            "meaning": tr(f"{self.symbol} {verb} in its meaning", f"释义{negation}含“{self.symbol}”"),
            "topic": tr(f"its topic {verb} {self.symbol}", f"主题{negation}是“{topics().get(self.symbol)}”"),
            "familiarity": tr(f"it {verb} {self.symbol} or commoner", f"{negation}够常见"),
        }[self.kind]


def pairs_in(shape: str) -> set[tuple[int, int, bool]]:
    """Each two positions that a shape speaks of, and whether they hold the same character."""
    return {(a, b, shape[a] == shape[b]) for a, b in combinations(POSITIONS, 2) if "?" not in (shape[a], shape[b])}


def clues_and_traits(game: Game, conditions: Iterable[Condition]) -> tuple[list[Clue], list[Trait]]:
    """A symbol asked for twice "somewhere" must occur twice."""
    asked = Counter((kind, symbol, place) for kind, text, place in conditions for symbol in _symbols(kind, text))
    clues, traits = [], []
    for (kind, symbol, place), times in asked.items():
        if place not in (*POSITIONS, "somewhere", "nowhere"):
            raise InputError(
                f"{place!r} is not a place. Use 0 to 3, somewhere or nowhere.",
                f"{place!r} 不是位置。请用 0 到 3、somewhere 或 nowhere。",
            )
        if kind in ("shape", "book", "meaning", "topic", "familiarity"):
            traits.append(Trait(kind, symbol, place != "nowhere"))
        else:
            clues.append(_clue(game, Condition(kind, symbol, place), times))
    return clues, traits


def _clue(game: Game, condition: Condition, times: int) -> Clue:
    kind, symbol, place = condition
    final = SPELLED_FINAL if SPELLED_FINAL in game.layers else FINAL
    layer = {**_LAYERS, "final": final, "syllable": SYLLABLE if symbol[-1].isdigit() else SOUND}[kind]
    if place == "nowhere":
        return Clue(layer, symbol, POSITIONS, least=0, most=0)
    return Clue(layer, symbol, POSITIONS, times) if place == "somewhere" else Clue(layer, symbol, (int(place),))


def first_kind(text: str, kinds: Iterable[Kind]) -> Kind | None:
    """The first of these kinds that the text can be a symbol of."""
    return next((kind for kind in kinds if _READERS[kind][0](text)), None)


def _symbols(kind: Kind, raw: str) -> list[str]:
    """One, but for a meaning, which has one for each of its words."""
    read, sample = one_of(kind, _READERS, "kind")
    if symbols := read(narrowed(str(raw)).strip()):
        return symbols
    if kind == "meaning":
        raise InputError(
            f"{raw!r} has no word to search the meanings for. Type one like brave or 勇敢.",
            f"{raw!r} 里没有可用来查释义的词。请输入像“勇敢”或 brave 这样的词。",
        )
    if kind == "topic":
        english, chinese = ", ".join(topics()), "、".join(topics().values())
        raise InputError(f"{raw!r} is no topic. Use one of: {english}.", f"没有 {raw!r} 这个主题，可选：{chinese}。")
    raise InputError(
        f"{raw!r} is no {kind}. Type one like {sample}.", f"{raw!r} 不能用在这里，请输入像 {sample} 这样的内容。"
    )


def is_han(text: str) -> bool:
    return bool(re.fullmatch(f"[{HAN}]", text))


def _matching(allowed: str, standard: Callable[[str], str]) -> Callable[[str], list[str]]:
    return lambda text: [standard(text)] if re.fullmatch(allowed, standard(text)) else []


def syllable_in(text: str) -> list[str]:
    """One or none. Pinyin without a tone stands for any tone."""
    parsed = parse_sound(text)
    return ["".join(parsed)] if parsed else []


def _final(text: str) -> str:
    spelled = re.sub("[uv][:\u0308]", "v", unicodedata.normalize("NFD", text.lower()))
    return _FULL_FINALS.get(spelled, spelled)


def _radical(text: str) -> list[str]:
    """Its name, or any of its forms, perhaps with 部 or 旁 after it. A form that two radicals share stays as it is."""
    name = simplified(text).removesuffix("儿") if len(text) > 1 else text
    form = radical_names().get(name) or unicodedata.normalize("NFKC", re.sub(f"(?<=.)({RADICAL_ENDING})$", "", name))
    names = radicals_written(form)
    return [form] if len(names) > 1 else names


def _book(text: str) -> list[str]:
    title = book_of(f"《{text.strip('《》〈〉<> ')}》")
    return [title] if title and title.isprintable() else []


def _meaning(text: str) -> list[str]:
    chinese = re.findall(f"[{HAN}]+", text)
    return [*map(simplified, chinese), *content_words(re.sub(f"[{HAN}]", " ", text))]


_INITIALS, _FINALS = ("|".join(set(parts) - {""}) for parts in zip(*SOUNDS.values(), strict=True))
_READERS: dict[str, tuple[Callable[[str], list[str]], str]] = {
    "character": (_matching(f"[{HAN}]", simplified), "风"),
    "syllable": (syllable_in, "feng1"),
    "initial": (_matching(_INITIALS, str.lower), "zh"),
    "final": (_matching(_FINALS, _final), "ing"),
    "tone": (_matching("[0-4]", lambda text: text.replace("5", "0")), "2"),
    "letter": (_matching("[a-hj-tw-z]", str.lower), "j"),
    "radical": (_radical, "氵"),
    "shape": (_matching("[A-D?]{4}", str.upper), "AABB"),
    "book": (_book, "论语"),
    "meaning": (_meaning, "brave"),
    "topic": (lambda text: [name] if (name := topic_called(text)) else [], "courage"),
    "familiarity": (_matching("|".join(LEAST_FREQUENCY), str.lower), "common"),
}
