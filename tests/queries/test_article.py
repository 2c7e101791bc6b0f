"""Each claim and example of docs/article.md. Its commands run with those of the other pages."""

import re
import time
from itertools import pairwise, product
from pathlib import Path

import pytest

import etl
from graphstore import QueryError
from graphstore.printing import elements
from helper import Helper
from tests.nebula.live import scratch_store

PAGE = (Path(__file__).parents[2] / "docs" / "article.md").read_text(encoding="utf-8")
PATTERN, BY_HAND, CREATE, INSERT, TIGERS = re.findall("```ngql\n(.*?)```", PAGE, re.DOTALL)
FIRST = "爱憎分明 0000 -000 1001 1102"
SECOND = ["一言为定 0000 0001 1000 1121", "首当其冲 0000 1101 0110 0022"]


def words(helper, text):
    return {row[0] for row in helper.query(text).rows}


def test_the_two_games(bundled_helper):
    assert PATTERN in bundled_helper.ngql(FIRST)
    assert [one.word for one in bundled_helper.candidates(FIRST)] == ["惊世骇俗", "惊愚骇俗", "相忘形骸"]
    assert words(bundled_helper, bundled_helper.ngql(SECOND)) == {"得不偿失"}


def test_the_drawings_are_the_paths_of_the_librarys_queries(bundled_helper):
    drawings = re.findall("```mermaid\ngraph LR\n(.*?)```", PAGE, re.DOTALL)
    for name, drawing in zip(["first-game", "second-game"], drawings, strict=True):
        steps = (step for line in drawing.splitlines() for step in pairwise(line.strip().split(" --> ")))
        drawn = {pair for sources, targets in steps for pair in product(sources.split(" & "), targets.split(" & "))}
        assert drawn == {(one["src"], one["dst"]) for one in elements(bundled_helper.query(name).rows) if "src" in one}


def test_seven_eight_and_three(bundled_helper):
    eight = words(bundled_helper, BY_HAND)
    assert len(eight) == 8
    with Helper(space="by_pypinyin", rules="bot") as by_pypinyin:
        etl.load(by_pypinyin.store, sorted(eight), rules="bot")
        assert eight - words(by_pypinyin, BY_HAND) == {"一代鼎臣"}

    greys = {part: idioms.split(", ") for part, idioms in re.findall(r"^\| ([a-z]+) \| (.*) \|$", PAGE, re.MULTILINE)}
    for part, idioms in greys.items():
        having = (
            "MATCH (x)-[:with_pinyin]->()-[:with_pinyin_part]->(q) WHERE id(x) IN $all AND id(q) == $part RETURN id(x)"
        )
        assert {word for [word] in bundled_helper.query(having, {"all": eight, "part": part}).rows} == set(idioms)
    assert eight.difference(*greys.values()) == {one.word for one in bundled_helper.candidates(FIRST)} - {"相忘形骸"}


def test_the_query_by_hand_finds_what_the_articles_own_does(bundled_helper, shared):
    theirs = bundled_helper.query((shared / "article" / "query-1.ngql").read_text(encoding="utf-8")).rows
    printed = (shared / "article" / "printed-1.txt").read_text(encoding="utf-8").split()
    assert words(bundled_helper, BY_HAND) == {idiom["vid"] for idiom, _ in theirs} == {*printed, "一代鼎臣"}


def once_the_schema_has_spread(store, text):
    for _ in range(90):
        try:
            return store.query(text)
        except QueryError as error:
            if not re.search("No schema found|not ?found", str(error), re.IGNORECASE):
                raise
        time.sleep(1)
    pytest.fail(f"never accepted: {text}")


def test_a_tag_and_an_edge_are_added_and_outlive_a_reload(live_address):
    with scratch_store(live_address) as store:
        etl.load(store, ["狐假虎威", "寅吃卯粮", "惊世骇俗"])
        store.query(CREATE)
        once_the_schema_has_spread(store, INSERT)
        assert sorted(row[:2] for row in store.query(TIGERS).rows) == [["寅吃卯粮", "tiger"], ["狐假虎威", "tiger"]]
        etl.load(store, ["狐假虎威", "虎头蛇尾"])
        assert sorted(row[0] for row in store.query(TIGERS).rows) == ["狐假虎威", "虎头蛇尾"]
