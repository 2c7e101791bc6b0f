"""The vertices that a graph keeps for its own use, which need a word wherever they turn up."""

from collections.abc import Container

from graphstore import tr


def explanations(tags: Container[str]) -> list[str]:
    said = {
        "shelf": tr(
            "A shelf files the idioms with the same four tones, or the words with the same common letters, "
            "so that searches are fast. To leave it out, name a tag, as in MATCH (n:idiom).",
            "shelf（书架）把四个声调相同的成语或常见字母相同的单词归在一起，用来加快查找。"
            "写明标签即可避开它，如 MATCH (n:idiom)。",
        ),
        "graph_info": tr("graph_info records what is loaded.", "graph_info 记录导入了什么。"),
        "graph_input": tr("A graph_input is a packed part of what was loaded.", "graph_input 是导入内容的压缩副本。"),
        "word_list": tr("A word_list joins a game's guesses or answers.", "word_list 连着一局游戏可猜的词或答案。"),
    }
    return [text for tag, text in said.items() if tag in tags]
