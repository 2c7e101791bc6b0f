"""What the helper answers with. `dataclasses.asdict` of each is its JSON."""

from dataclasses import KW_ONLY, dataclass, field
from typing import TypeVar

T = TypeVar("T")

_SHOWN = 4  # items of a list, in a repr


class Listing(list[T]):
    """A list that may hold every word, and so shows only its beginning."""

    def __repr__(self) -> str:
        return f"[{', '.join(map(repr, self[:_SHOWN]))}{f', … {len(self):,} in all' * (len(self) > _SHOWN)}]"


def short_repr(result: object) -> str:
    """A few lines, however large the result: empty fields are left out, and of a list of words the first are named."""

    def short(value: object) -> str:
        if isinstance(value, dict):
            return f"{{{', '.join(f'{key!r}: {short(item)}' for key, item in value.items())}}}"
        if isinstance(value, list):
            return repr(Listing(getattr(item, "word", item) for item in value))
        return f"{value:.3g}" if isinstance(value, float) else repr(value)

    fields = (f"{name}={short(value)}" for name, value in vars(result).items() if value or value == 0)
    return f"{type(result).__name__}({', '.join(fields)})"


@dataclass(frozen=True)
class Candidate:
    word: str
    pinyin: list[str]  # empty for an English word
    frequency: int
    probability: float  # among the words that fit exactly
    doubtful: bool = False  # the game may not take it for an idiom


@dataclass(frozen=True)
class Way:
    """One way in which a near miss could be the answer."""

    reason: str
    probability: float
    mended: list[str] | None  # the turns, with its slips put right
    rules: str | None  # the other rules that it fits under, if that is the reason


@dataclass(frozen=True)
class Likely(Candidate):
    """A word that may be the answer, with its chance when slips are allowed for. One with a reason is a near miss."""

    reason: str | None = None  # what would have to be so; None if it fits exactly
    listed: bool = True
    mended: list[str] | None = None  # these two are those of its likeliest explanation
    rules: str | None = None
    explanations: list[Way] = field(default_factory=list)  # of a near miss: the likeliest, and any that come close


@dataclass(frozen=True)
class Doubt:
    """A mark or a reading that may be wrong. It names no word. Turns, groups and positions count from 0."""

    text: str
    turn: int
    group: int | None  # None for a reading
    position: int
    probability: float
    mended: list[str]


@dataclass(frozen=True)
class Report:
    """All that can be said of a game so far, short of advice."""

    count: int
    candidates: list[Candidate]
    near_misses: list[Likely]
    notices: list[str]
    known: list[str]  # what is known of each position, when the answer may be missing from the list
    _: KW_ONLY
    likeliest: list[Likely] = field(default_factory=list)
    none_of_these: float = 0.0
    doubts: list[Doubt] = field(default_factory=list)
    possible: dict[str, list[str]] = field(default_factory=dict)  # by layer, the sounds that no clue rules out
    likely_sounds: dict[str, list[str]] = field(default_factory=dict)  # and those that the likely words have

    __repr__ = short_repr


@dataclass(frozen=True)
class Suggestion:
    word: str
    pinyin: list[str]
    bits: float
    probability: float  # of being the answer
    expected_remaining: float
    expected_guesses: float | None  # this one included; only the strategy `search` works it out
    doubtful: bool = False
    reason: str | None = None  # as in the likeliest words


@dataclass(frozen=True)
class Nudge:
    step: int
    kind: str  # such as count, topic, syllable or character
    text: str


@dataclass(frozen=True)
class ReviewedGuess:
    word: str
    marks: str
    before: int
    after: int
    bits_expected: float
    bits_gained: float
    skill: int  # 100, less the hundredths of a guess that it was expected to cost over the best one
    luck: int  # the percentile of the bits that it gained among those that it could have had
    best: str
    hint: str | None = None  # taken just before it


@dataclass(frozen=True)
class Review:
    answer: str
    solved: bool
    guesses: list[ReviewedGuess]
    notices: list[str] = field(default_factory=list)

    __repr__ = short_repr


@dataclass(frozen=True)
class Bench:
    games: int
    mean: float
    worst: int
    histogram: dict[str, int]
    seconds: float  # once the opener is known
    total: int
    lost: int  # games that took more tries than the game allows
    strategy: str
    prior: str
    opener: str
    unlisted: list[str]  # answers that were not played, as the list lacks them
    lower_bound: int | None = None  # from the strategy `exact`: no strategy has a smaller total

    __repr__ = short_repr


@dataclass(frozen=True)
class LetterCount:
    letter: str
    count: int
    by_position: list[int]
