"""From lines of text to records."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from etl.chinese.characters import HAN
from etl.chinese.syllables import narrowed
from etl.files.reading import BROKEN
from etl.lists import NOTE_FIELDS
from etl.lists.alphabets import HANZI
from etl.lists.records import SAMPLE, Fields, ListImport, Record
from etl.lists.roles import role_of
from etl.lists.scanning import EXPLAINING
from etl.lists.spelling import fitting_reading, is_known, is_toneless_reading, looks_like_reading

_NUMBER = r"(?!\d{4}\.\d+\.)[-+]?\.?\d+(?:[.,\xa0\u202f]\d+)*(?:[eE][-+]?\d+)?(?:[kKwW]| ?[%十百千万萬亿億]\d*)*次?"
NUMBERS = re.compile(f"{_NUMBER}(?: +{_NUMBER})*")
"""What is meant as a number or several, whether or not it is plain which. A date is none."""

COMMENT = re.compile(r"//|#(?!\d|[A-Z/0]{3,}\b|$)")  # but not #1, or a spreadsheet's #REF!
_HAN = re.compile(f"[{HAN}]")
_WITH_READING = re.compile(rf"([{HAN}]{{4}})((?:\s[a-zà-ǜ]+\d?){{4}})")
_LABEL = re.compile(
    rf"(?<![{HAN}A-Za-z])[【\[〖*]{{0,3}}([{HAN}]{{1,6}}|[A-Za-z]{{6,13}}|tags)\**+(?:[】\]〗][:：]?| ?[:：])\**"
)
_NEXT_EXPLAINED = re.compile(rf"(?:[\s;；,，]|(?<=。))(?:\d+[.、] ?)?([{HAN}]{{4}})(?=(?:[(（][^()（）]*[)）])?[:：])")
_EXPLANATION = re.compile(rf"[^{HAN}]*?(?:((?<!u)[:：]|—+|--| [-–=] )[\s*]*|(?=[“《]?[{HAN}]))(.+)", re.DOTALL)
_WEIGHT = re.compile(rf"(?<![^\s,:=;|(]){NUMBERS.pattern}(?![^\s,;、。)])")
_AS_HEADING = re.compile(
    rf"(?:[(（]?[一二三四五六七八九十]+\W|第\w+[课元章]\W|[【〖《\[]|[*=—-]{{2}})\W*([{HAN}]{{4}})"
)
_NOTHING_MORE = re.compile(r"\W*(?:[(（][^)）]*\d[^)）]*[)）])?")  # but perhaps a count


def line_records(lines: Iterable[tuple[int, str]], job: ListImport) -> Iterator[Record]:
    texts = _paragraphs(lines)
    sample = list(islice(texts, SAMPLE))
    if sample and role_of(sample[0][1]) == "word":
        job.skip(*sample.pop(0))
    # 【寓言故事】 or 一、寓言故事 is a heading, unless the file writes its idioms that way too.
    styles = {bool(_AS_HEADING.match(text)) for _, text in sample if HANZI.knows_any(text)}
    is_word = job.alphabet.run.fullmatch
    for line, text in chain(sample, texts):
        if is_word(text):  # most lines are of these two kinds, so worth short cuts
            job.lines_with_words += 1
            yield line, text, ()
        elif (found := _WITH_READING.fullmatch(text)) and job.alphabet is HANZI and not job.as_dictionary:
            job.lines_with_words += 1
            yield line, found[1], (("beside", found[2]),)
        elif styles == {False} and _is_heading(text):
            job.skip(line, text)
        elif records := text_records(line, text, job):
            job.lines_with_words += 1
            yield from records


def _is_heading(text: str) -> bool:
    found = _AS_HEADING.match(text)
    return bool(found and _NOTHING_MORE.fullmatch(text, found.end()) and not is_known(found[1]))


def _paragraphs(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A word's line, joined with its reading above or below, and with the labelled lines below."""
    first, held = 0, ""
    for line, raw in lines:
        if not (text := raw.strip()):
            continue
        if held and (len(text) != 4 or len(held) != 4 or not text.isalpha()) and (joint := _joint(held, text)):
            held += joint + text.lstrip("-*•· ")
            continue
        if held:
            yield first, held
        first, held = line, text
    yield from [(first, held)] if held else []


def _joint(held: str, text: str) -> str:
    """What joins the line to the text above, if it belongs there."""
    label = _LABEL.match(text.lstrip("-•· ").removeprefix("* "))
    if not (label or (_HAN.search(held) and _HAN.search(text))):
        word, reading = (held, text) if _HAN.search(held) else (text, held)
        return " " * any(fitting_reading(run, reading) for run in HANZI.run.findall(word[:200])[:1])
    if not (label or held.endswith((":", "：", "】"))) or re.match("//|#[^#]", held):
        return ""
    body, labelled = _split_labelled(held[:200])
    if not HANZI.run.search(body) or (label and (is_known(label[1]) or role_of(label[1]) in ("word", "name"))):
        return ""
    if not label:  # it may be the text of the label above
        return " " * bool(labelled and len(HANZI.words_in(text)) != 1)
    is_named = role_of(body.replace("：", ":").split(":")[0]) == "word" and len(HANZI.words_in(body)) == 1
    return " " if role_of(label[1]) else " 备注：" * is_named  # where a label names the words, no other holds any


def text_records(line: int, text: str, job: ListImport) -> list[Record]:
    """Those of one line or cell. It may explain several idioms in turn: 一帆风顺：…；惊世骇俗：…"""
    body, labelled = _split_labelled(text)
    if COMMENT.match(text) and not (labelled and text.startswith("##")):  # Markdown may head each entry with its word
        job.skip(line, text, "a title or comment", "标题或注释")
        return []
    breaks = [found for found in _NEXT_EXPLAINED.finditer(body) if is_known(found[1])]
    items = _between(body, [at for found in breaks for at in (found.start(), found.start(1))])
    records = [record for item in items for record in _item_records(line, item, job)]
    if not records:
        job.skip(line, text[len(body) :], "said of no word", "前面没有词")
        return []
    for label, _ in labelled:
        if role_of(label) in NOTE_FIELDS:
            job.say(f"what is labelled {label} kept as {role_of(label)}", f"“{label}”只记作说明，不作为词导入")
        elif role_of(label) == "other":
            job.say(f"what is labelled {label} not loaded", f"“{label}”未导入")
    *others, (_, word, fields) = records
    return [*others, (line, word, tuple((role_of(label) or "other", said) for label, said in labelled) + fields)]


def _item_records(line: int, text: str, job: ListImport) -> list[Record]:
    words = job.alphabet.words_in(text)
    if BROKEN in text:  # what is left of a longer word must not pass for a word
        words = [run for run in words if job.alphabet.is_known(run[1])]
    if not words:
        job.skip(line, text, *job.alphabet.not_a_word)
        return []
    words = words[:1] if job.as_dictionary and "、" not in words[0][2] else words
    gaps = _between(text, [at for run in words for at in run.span(1)])
    weights = [_weight_in(narrowed(gap)) for gap in gaps[1:]] if job.weighted else []
    explanation = _explanation_in(gaps[1], job) if len(words) == 1 else ""
    for gap in gaps[:1] if explanation else gaps:
        if job.alphabet.run.search(gap) or re.search(f"[{HAN}]{{3}}", gap):
            job.skip(line, gap.strip(" ,;，；、"), "part of the text beside a word", "是附在词旁的文字")
    records = []
    for index, (run, (before, after)) in enumerate(zip(words, pairwise(gaps), strict=True)):
        before = before if len(words) == 1 or fitting_reading(run[1], before) else ""  # else it is the last word's
        fields: Fields = (("beside", _HAN.split(after, 1)[0]), ("beside", _HAN.split(before)[-1]))
        if weights and all(weights):  # or else they number the words that follow
            fields += (("weight", weights[index]),)
        records.append((line, run[1], (*fields, ("explanation", explanation))))
    return records


def _between(text: str, edges: list[int]) -> list[str]:
    """What is left when the stretch between each pair of edges is cut out."""
    return [text[start:end] for start, end in zip([0, *edges[1::2]], [*edges[::2], len(text)], strict=True)]


def _weight_in(after: str) -> str:
    """Only its reading may stand between a word and its weight. Several numbers are passed on, to be refused."""
    if not (found := _WEIGHT.search(after)):
        return ""
    between = after[: found.start()]
    is_reading = not _HAN.search(between) and (looks_like_reading(between) or is_toneless_reading(between))
    return re.sub(r" +(?=\d)", " / ", found[0]) if is_reading or not any(map(str.isalnum, between)) else ""


def _explanation_in(after: str, job: ListImport) -> str:
    """What follows a colon or a dash, or begins as explanations do. In a dictionary, any prose."""
    found = _EXPLANATION.match(after)
    if not found or NUMBERS.fullmatch(found[2]) or (looks_like_reading(found[2]) and not _HAN.search(found[2])):
        return ""
    return found[2].strip().rstrip(";；") if found[1] or job.as_dictionary or EXPLAINING.match(found[2]) else ""


def _split_labelled(text: str) -> tuple[str, list[tuple[str, str]]]:
    """What stands before the first label such as 拼音： or 【释义】, and each label with its text."""
    labels = [found for found in _LABEL.finditer(text) if role_of(found[1]) not in (None, "word", "name")]
    body, *texts = _between(text, [at for label in labels for at in label.span()])
    return body, [(label[1], said.strip()) for label, said in zip(labels, texts, strict=True)]
