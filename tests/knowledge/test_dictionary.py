import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import etl
from etl.files.downloads import Pinned
from etl.knowledge import dictionary as module
from etl.knowledge.ids import book_vid
from graphstore.errors import InputError
from helper import Helper
from tests.knowledge.samples import as_xinhua


def test_books():
    vids = {book_vid(f"二十年目睹之怪现{last}") for last in "状象"} | {book_vid("𠀀" * 20)}
    assert len(vids) == 3
    assert all(len(vid.encode()) <= 32 for vid in vids)


@pytest.fixture
def own_list(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(
        'word,explanation,synonyms,antonyms\n温故知新,"我的""解释""",学而不厌、鉴往知来,得新忘旧\n见义勇为,,,\n',
        "utf-8",
    )
    return path


def test_the_dictionary_is_remembered_and_a_lists_own_columns_win(home, dictionary, own_list, monkeypatch):
    as_xinhua(dictionary, monkeypatch)
    with Helper() as helper:
        etl.load(helper.store, own_list)
        own_list.unlink()
        assert etl.load(helper.store, dictionary=dictionary).details["counts"]["idiom"] == 2
        dictionary.write_text("拔苗助长", encoding="utf-8")
        etl.load(helper.store, add=dictionary)
        card = helper.explain("温故知新")
        assert (card.explanation, card.book) == ('我的"解释"', "论语")
        assert (card.related, card.antonyms) == (["学而不厌", "鉴往知来"], ["得新忘旧"])
        assert helper.explain("拔苗助长").example == "教孩子不能拔苗助长。"

        etl.load(helper.store, forget_dictionary=True)
        card = helper.explain("温故知新")
        assert (card.explanation, card.origin) == ('我的"解释"', "")
        assert helper.explain("见义勇为").origin == ""


def test_only_xinhuas_own_file_is_repaired_however_it_is_indented(dictionary, monkeypatch):
    assert module.read_dictionary(dictionary).entries["拔苗助长"].example == "教孩子不能～。"
    as_xinhua(dictionary, monkeypatch)
    dictionary.write_text(json.dumps(json.loads(dictionary.read_bytes()), indent=4))
    assert module.read_dictionary(dictionary).entries["拔苗助长"].example == "教孩子不能拔苗助长。"


def test_a_users_text_is_kept_and_traditional_headwords_find_their_idioms(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("成語,漢語拼音,釋義\n不著邊際,bù zhuó biān jì,對象→白費，約3～5人”\n一心一意,,\n", "utf-8")
    found = module.entries_for(["不着边际", "一心一意"], module.read_dictionary(path))
    assert {word: entry.explanation for word, entry in found.items()} == {"不着边际": "對象→白費，約3～5人”"}


@pytest.mark.parametrize("text", ["温故知新\n", "[]", '[{"word": 7, "derivation": null}]', '[{"word": "温故'])
def test_a_file_that_explains_nothing_is_refused(tmp_path, text):
    (tmp_path / "bad.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=r"bad\.json"):
        module.read_dictionary(tmp_path / "bad.json")


def test_the_download_is_checked_and_says_where_it_comes_from(home, dictionary, own_list, cli, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=dictionary.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/idiom.json"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(module, "XINHUA", Pinned("idiom.json", module.BLOB_ID, (address,)))
        refused = cli("etl load --dictionary --idioms", own_list)
        as_xinhua(dictionary, monkeypatch)
        loaded = cli("etl load --dictionary --idioms", own_list)
        server.shutdown()
    assert refused.code
    assert "--dictionary FILE" in refused.err
    assert "gathered them from other websites" in loaded.err
    card = cli("helper explain 见义勇为 --json").json
    assert (card["book"], card["credits"][0]) == ("论语", "chinese-xinhua")
