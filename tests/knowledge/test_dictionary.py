import hashlib
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import etl
from etl.errors import InputError
from etl.files.downloads import Pinned
from etl.knowledge import dictionary as module
from etl.knowledge.cleaning import book_of, clean_example, clean_explanation, clean_origin
from etl.knowledge.ids import book_vid
from helper import Helper


@pytest.mark.parametrize(
    ("scraped", "mended"),
    [
        ("《论语·学而》学而时习之。”", "《论语·学而》：“学而时习之。”"),
        ("清·曹雪芹《红楼梦》第一回满纸荒唐言。”", "清·曹雪芹《红楼梦》第一回：“满纸荒唐言。”"),
        ("唐·李白《静夜思》诗床前明月光。”", "唐·李白《静夜思》诗：“床前明月光。”"),
        ("《老子》道可道。”《庄子》北冥有鱼。”", "《老子》：“道可道。”《庄子》：“北冥有鱼。”"),
        ("《水浒传》七一众人齐声道好。”", "《水浒传》七一：“众人齐声道好。”"),
        ("见揠苗助长”。", "见“揠苗助长”。"),
        ("古人称之为春”，又称“芳时。", "古人称之为春，又称芳时。"),
        ("本指一事◇指他事。", "本指一事。后指他事。"),
        ("无", ""),
    ],
)
def test_an_origin_is_mended_once_and_for_all(scraped, mended):
    assert clean_origin(scraped) == mended
    assert clean_origin(mended) == mended


def test_examples_and_explanations_are_mended():
    assert clean_example("他～地说好。”★某人《某书》", "一心一意") == "他一心一意地说好。——某人《某书》"
    assert clean_explanation("形容专心。同一心一德”。", "一心一意") == "形容专心。同“一心一德”。"
    assert clean_explanation("心里只有一个念头。形容专心。", "一心一意") == "心里只有一个念头。形容专心。"


def test_books():
    assert [book_of(text) for text in ("语出《论语·八佾》", "民间俗语", "《》", "《·》")] == ["论语", "", "", ""]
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


def test_the_dictionary_is_remembered_and_a_lists_own_columns_win(home, dictionary, own_list):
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
        assert helper.explain("见义勇为").explanation == ""


def test_a_table_serves_as_a_dictionary(own_list):
    assert module.read_dictionary(own_list).keys() == {"温故知新"}


@pytest.mark.parametrize("text", ["温故知新\n", "[]", '[{"word": 7, "derivation": null}]', '[{"word": "温故'])
def test_a_file_that_explains_nothing_changes_nothing(home, dictionary, tmp_path, text):
    module.adopt_dictionary(dictionary)
    (tmp_path / "bad.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=r"bad\.json"):
        module.adopt_dictionary(tmp_path / "bad.json")
    assert "温故知新" in module.remembered_dictionary().entries


def test_a_remembered_dictionary_from_a_newer_release_is_refused(home, dictionary):
    module.adopt_dictionary(dictionary)
    module.dictionary_file().write_text(json.dumps({"format_version": 99, "origin": "", "notes": {}}))
    with pytest.raises(InputError, match="--forget-dictionary"):
        module.remembered_dictionary()


def test_the_download_is_checked_and_says_where_it_comes_from(home, dictionary, own_list, cli, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=dictionary.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/idiom.json"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(module, "github_file", lambda *named: Pinned("idiom.json", named[-1], (address,)))
        refused = cli("etl load --dictionary --idioms", own_list)
        content = dictionary.read_bytes()
        monkeypatch.setattr(module, "BLOB_ID", hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest())
        loaded = cli("etl load --dictionary --idioms", own_list)
        server.shutdown()
    assert refused.code
    assert "--dictionary FILE" in refused.err
    assert "gathered them from other websites" in loaded.err
    card = cli("helper explain 见义勇为 --json").json
    assert (card["book"], card["credits"][0]) == ("论语", "chinese-xinhua")
