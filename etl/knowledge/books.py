"""The book that an idiom comes from, under one title however it is cited."""

import re

from etl.chinese.characters import simplified

_OTHER_TITLES = {
    "诗经": "诗 毛诗 诗三百",
    "尚书": "书 书经",
    "周易": "易 易经",
    "老子": "道德经",
    "庄子": "南华经",
    "孙子兵法": "孙子",
    "韩非子": "韩子",
    "左传": "春秋左传 春秋左氏传 左氏传 左氏春秋",
    "公羊传": "春秋公羊传",
    "谷梁传": "春秋谷梁传",
    "战国策": "国策",
    "吕氏春秋": "吕览",
    "淮南子": "淮南鸿烈",
    "汉书": "前汉书",
    "法言": "扬子法言",
    "风俗通义": "风俗通",
    "白虎通义": "白虎通",
    "世说新语": "世说",
    "文选": "昭明文选",
    "资治通鉴": "通鉴",
    "景德传灯录": "传灯录",
    "南村辍耕录": "辍耕录",
    "万历野获编": "野获编",
    "三国演义": "三国志演义 三国志通俗演义",
    "水浒传": "水浒 水浒全传",
    "金瓶梅": "金瓶梅词话",
    "喻世明言": "古今小说",
    "初刻拍案惊奇": "拍案惊奇",
    "聊斋志异": "聊斋",
    "红楼梦": "石头记",
}
_USUAL_TITLE = {other: title for title, others in _OTHER_TITLES.items() for other in others.split()}
_DOTS = "·•・‧．."  # between a book and its chapter
_CITED = re.compile(rf"《\s*([^《》{_DOTS}\s][^《》{_DOTS}]*)[^《》]*》")


def book_of(origin: str) -> str:
    """The usual title of the first book that an origin cites: 诗经 for 《詩·小雅》."""
    cited = _CITED.search(origin)
    title = simplified(cited[1].strip()) if cited else ""
    if len(title) == 1 and title in _USUAL_TITLE and re.match(rf"\w+·\w+《{title}》", simplified(origin)):
        return ""  # a poem or a letter by that author, as in 唐·寒山《诗》
    return _USUAL_TITLE.get(title, title)
