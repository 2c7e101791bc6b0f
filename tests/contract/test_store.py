"""What every Store does."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphstore import LimitExceeded, MissingGraph, QueryError, literal
from tests.nebula.graphs import NOTES, WORDLE, notes_graph, words_graph

WORDS = "MATCH (w:word) RETURN id(w) AS w ORDER BY w"
GEESE = {"vid": "geese", "tags": {"word": {"common": True}}}
LETTER_G = {"vid": "g", "tags": {"letter": {}}}
FIRST_EDGE = {"src": "geese", "dst": "g", "type": "with_letter", "rank": 0, "props": {"position": 0}}
AWKWARD = ['"); DROP SPACE x; //', "back\\slash\\", "it's {0} %s $x", "two\nlines\t", "惊𠮷😀", ""]


@pytest.fixture(scope="module")
def words(new_store):
    with new_store() as store:
        store.load(words_graph("geese", "crane", "slate"))
        yield store


def test_before_any_load(new_store):
    with new_store() as store:
        for attempt in (store.details, lambda: store.query(WORDS)):
            with pytest.raises(MissingGraph, match=r"Store\.load"):
                attempt()


def test_a_load_is_described_and_indexed(words):
    assert (words.details(), words.index_problems(WORDLE)) == ({"words": 3}, [])


def test_a_repeated_target_keeps_all_its_edges(words):
    result = words.query(
        'MATCH (w:word)-[e:with_letter]->(l) WHERE id(w) == "geese" RETURN rank(e) AS r, id(l) AS l ORDER BY r'
    )
    assert (result.columns, result.rows) == (["r", "l"], [[rank, letter] for rank, letter in enumerate("geese")])


def test_vertices_edges_and_paths_are_the_same_json(words):
    result = words.query('MATCH p = (l:letter)<-[e:with_letter]-(w:word) WHERE id(l) == "g" RETURN w, e, p')
    path = {
        "path_str": '("g" :letter{})<-[:with_letter@0{position: 0}]-("geese" :word{common: true})',
        "start_node": LETTER_G,
        "edges": [FIRST_EDGE],
        "nodes": [LETTER_G, GEESE],
    }
    assert json.dumps(result.rows) == json.dumps([[GEESE, FIRST_EDGE, path]])


def test_plain_values_keep_their_types(words):
    result = words.query('RETURN 1 AS a, 1.0 AS b, true AS c, NULL AS d, "惊" AS e, [1, 2] AS f')
    assert json.dumps(result.rows) == json.dumps([[1, 1.0, True, None, "惊", [1, 2]]])


def test_no_rows_still_have_columns(words):
    result = words.query('MATCH (w:word) WHERE id(w) == "other" RETURN id(w) AS w')
    assert (result.columns, result.rows) == (["w"], [])


@pytest.mark.parametrize(
    "text",
    [*AWKWARD, "\n1\t8"],
)
def test_a_literal_comes_back_as_it_went(words, text):
    assert words.query(f"RETURN {literal(text)} AS t").rows == [[text]]


@pytest.mark.parametrize(
    ("statement", "place"),
    [
        ('MATCH (w:word) WHERE id(w) = "惊" RETURN w', (1, 28)),
        ('MATCH (w:word) # 注释\n/* a\nb */ WHERE id(w) == "惊"\n  RETURN id(w) AS order', (4, 19)),
    ],
)
def test_a_syntax_error_is_located(words, statement, place):
    with pytest.raises(QueryError, match="SyntaxError") as caught:
        words.query(statement)
    assert (caught.value.code, (caught.value.line, caught.value.column)) == (-1004, place)


def test_a_semantic_error_spoils_nothing(words):
    with pytest.raises(QueryError, match="`idiom': Unknown tag") as caught:
        words.query("MATCH (x:idiom) RETURN x")
    assert (caught.value.code, len(words.query(WORDS).rows)) == (-1009, 3)


def test_a_timeout_spoils_nothing(words):
    # Many short steps, since a server can stop a statement only between two.
    step = 'WITH n + size([i IN range(n, n + 50) WHERE toString(i) CONTAINS "77"]) AS n '
    slow = f"UNWIND range(1, 10000) AS n {step * 12} RETURN sum(n) AS n"
    with pytest.raises(LimitExceeded):
        words.query(slow, timeout=0.001)
    assert len(words.query(WORDS).rows) == 3


def test_twenty_threads_each_get_their_own_answer(words):
    def ask(n):
        return words.query(f"MATCH (w:word) RETURN count(w) + {n} AS n").rows[0][0]

    with ThreadPoolExecutor(20) as threads:
        assert list(threads.map(ask, range(60))) == list(range(3, 63))


def test_a_reload_gives_exactly_the_new_graph(new_store):
    with new_store() as store:
        store.load(words_graph("geese", "crane", "slate"))
        store.load(words_graph("slate", "geese"))
        assert (store.query(WORDS).rows, store.details()) == ([["geese"], ["slate"]], {"words": 2})
        assert store.query("MATCH (w:word{common: true}) RETURN id(w)").rows == [["slate"]]
        assert store.query("MATCH ()-[e:with_letter{position: 0}]->() RETURN count(e)").rows == [[2]]
        assert store.query('MATCH (l:letter) WHERE id(l) == "c" RETURN l').rows == []
        assert store.index_problems(WORDLE) == []


def test_a_reload_may_change_the_schema_and_text_stays_text(new_store):
    with new_store() as store:
        store.load(words_graph("geese"))
        store.load(notes_graph(*AWKWARD))
        result = store.query("MATCH (n:note) RETURN n.note.stars AS stars, n.note.body AS body ORDER BY stars")
        assert [body for _, body in result.rows] == store.details()["bodies"] == AWKWARD
        assert store.index_problems(NOTES) == []
        with pytest.raises(QueryError, match="Unknown tag"):
            store.query(WORDS)


def test_an_interrupted_load_is_never_taken_for_a_graph(new_store):
    def interrupt(step, done, total):
        if done:
            raise KeyboardInterrupt

    with new_store() as store:
        store.load(words_graph("older"))
        with pytest.raises(KeyboardInterrupt):
            store.load(words_graph("newer", "words"), interrupt)
        whole_graphs = [({"words": 1}, [["older"]]), ({"words": 2}, [["newer"], ["words"]])]
        assert (store.details(), store.query(WORDS).rows) in whole_graphs
        store.load(words_graph("newer", "words"))
        assert store.query(WORDS).rows == [["newer"], ["words"]]
