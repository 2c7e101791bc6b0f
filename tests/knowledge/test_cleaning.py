import pytest

from etl.knowledge.books import book_of
from etl.knowledge.cleaning import cross_references, repaired
from etl.lists import Entry

WORD = "一心一意"


@pytest.mark.parametrize(
    ("scraped", "mended"),
    [
        ("《论语·学而》学而时习之。”", "《论语·学而》：“学而时习之。”"),
        ("清·曹雪芹《红楼梦》第一回满纸荒唐言。”", "清·曹雪芹《红楼梦》第一回：“满纸荒唐言。”"),
        ("唐·李白《静夜思》诗床前明月光。”", "唐·李白《静夜思》诗：“床前明月光。”"),
        ("《老子》道可道。”《庄子》北冥有鱼。”", "《老子》：“道可道。”《庄子》：“北冥有鱼。”"),
        ("见揠苗助长”。", "见“揠苗助长”。"),
        ("本指一事◇指他事。", "本指一事。后指他事。"),
        ("《某书》他～地说。”", "《某书》：“他一心一意地说。”"),
        ("刘邦问韩信～信回答。", "刘邦问韩信。韩信回答。"),
        ("无", ""),
        ("相随踉■（足旁）", "相随踉■（足旁）"),
    ],
)
def test_sure_repairs(scraped, mended):
    assert repaired(Entry(WORD, origin=scraped)).origin == mended


@pytest.mark.parametrize(
    "scraped",
    [
        "《某书》九一片焦土。”",
        "《某诗》诗之二青蝇点玉。”",
        "《某书》卷二上学者须先识仁。”",
        "《某书》卷二引《他书》某人出门。”",
        "《某书》裴松之注某人出门。”",
        "《某书》载某人歌曰风萧萧。”",
        "《某书》某人终日书咄咄怪事”四字。",
    ],
)
def test_a_quote_that_may_open_anywhere_is_dropped(scraped):
    assert repaired(Entry(WORD, origin=scraped)).origin == scraped.replace("”", "")


def test_examples_and_explanations():
    entry = repaired(Entry(WORD, explanation="一、心专一；意心思。同一心一德”。", example="他～地说。”★某人《某书》"))
    assert entry.example == "他一心一意地说。——某人《某书》"
    assert entry.explanation == "一、心专一；意心思。同“一心一德”。"
    assert cross_references(entry.explanation) == ["一心一德"]


@pytest.mark.parametrize(
    ("origin", "title"),
    [
        ("语出《论语·八佾》", "论语"),
        ("《韓非子．五蠹》", "韩非子"),
        ("《詩·小雅》", "诗经"),
        ("《诗经》", "诗经"),
        ("春秋·孙武《孙子·谋攻》", "孙子兵法"),
        ("《孙子算经》", "孙子算经"),
        ("《道德经》第一章", "老子"),
        ("唐·寒山《诗》", ""),
        ("民间俗语", ""),
        ("《·》", ""),
    ],
)
def test_a_book_has_one_title(origin, title):
    assert book_of(origin) == title
