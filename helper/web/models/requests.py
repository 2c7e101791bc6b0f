"""What the API is asked. Fields are named as the arguments of the Python API."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from helper.rules.games import ListName, ModeName, RulesName
from helper.rules.notation import MAX_TURNS, SeenTurn
from helper.rules.priors import PriorName
from helper.rules.turns import MarksFrom

GameName = Literal["handle", "wordle"]

Short = Annotated[str, Field(max_length=100)]
Notation = Annotated[str, Field(max_length=4_000, examples=["爱憎分明 0000 -000 1001 1102"])]
Limit = Annotated[int, Field(ge=0, le=100_000, description="The most words to list. `count` counts them all.")]


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class GameChoice(Asked):
    game: GameName = "handle"
    mode: ModeName = Field("pinyin", description="Handle's input mode.")
    rules: RulesName = Field("web", description="Handle's: the web page's, or the chat bot's, which has only pinyin.")
    hard: bool = Field(False, description="Wordle's hard mode.")
    word_list: ListName | None = Field(None, alias="list", description="Wordle's words: today's unless given.")


class SeenGame(GameChoice):
    hint: Short | None = None
    prior: PriorName = "frequency"
    marks_from: MarksFrom | list[MarksFrom] = Field(
        "typed", description="For all turns, or for each. Marks that were read are doubted less than typed ones."
    )

    def seen(self, turns: list[str]) -> list[SeenTurn]:
        sources = self.marks_from if isinstance(self.marks_from, list) else [self.marks_from] * len(turns)
        return [SeenTurn(text, sources[index] if index < len(sources) else "typed") for index, text in enumerate(turns)]


class GameSoFar(SeenGame):
    turns: list[Notation] = Field([], max_length=MAX_TURNS)
