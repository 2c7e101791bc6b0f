"""What the helper answers with. `dataclasses.asdict` of each is its JSON."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Candidate:
    word: str
    pinyin: list[str]  # empty for an English word
    frequency: int
    probability: float


@dataclass(frozen=True)
class NearMiss(Candidate):
    reason: str
    listed: bool


@dataclass(frozen=True)
class Report:
    """All that can be said of a game so far, short of advice."""

    count: int
    candidates: list[Candidate]
    near_misses: list[NearMiss]
    notices: list[str]
    known: list[str]  # what is known of each position, when the answer may be missing from the list


@dataclass(frozen=True)
class Suggestion:
    word: str
    pinyin: list[str]
    bits: float
    probability: float  # of being the answer
    expected_remaining: float
    expected_guesses: float | None  # this one included; only the strategy `search` works it out


@dataclass(frozen=True)
class Nudge:
    step: int
    kind: str  # count, shared, syllable or character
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
    luck: int  # the percentile of its outcome among those that it could have had
    best: str


@dataclass(frozen=True)
class Review:
    answer: str
    solved: bool
    guesses: list[ReviewedGuess]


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


@dataclass(frozen=True)
class LetterCount:
    letter: str
    count: int
    by_position: list[int]


@dataclass(frozen=True)
class Check:
    name: str
    problems: list[str]
