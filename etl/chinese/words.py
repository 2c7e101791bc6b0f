"""The one type for a word."""

from dataclasses import dataclass, field

from etl.chinese.syllables import Reading


@dataclass(frozen=True, slots=True)
class Word:
    """An idiom, an English word, or any guess. Two are the same word if they are written and read alike."""

    text: str
    reading: Reading = ()  # an English word has none
    frequency: int = field(default=0, compare=False)  # for an English word, 1 if it is common

    def read_as(self, reading: Reading) -> "Word":
        return Word(self.text, reading, self.frequency)

    def borrowing_from(self, lender: "Word") -> "Word":
        """Each character that the lender has takes the reading of its first occurrence there."""
        reading = (
            lender.reading[lender.text.index(character)] if character in lender.text else own
            for character, own in zip(self.text, self.reading, strict=False)
        )
        return self.read_as(tuple(reading))
