"""`helper mcp`, driven over stdio by the SDK's own client."""

import os
import sys

import anyio

TURN = "爱憎分明 0000 -000 1001 1102"
CALLS = {
    "candidates": ("candidates", {"turns": [TURN]}),
    "weak": ("candidates", {"turns": ["爱憎分明 0000 ---- ---- ----"]}),
    "suggest": ("suggest", {"turns": [TURN]}),
    "explain": ("explain", {"word": "画蛇添足"}),
    "find": ("find", {"pattern": "一?一?", "has": "心"}),
    "chain": ("chain", {"start": "一心一意", "end": "为所欲为"}),
    "query": ("query", {"ngql": "MATCH (c:character) RETURN id(c) AS one ORDER BY one LIMIT 900"}),
    "typo": ("candidates", {"turns": ["爱憎分明 0000"]}),
    "write": ("query", {"ngql": "DROP SPACE chinese_idiom"}),
    "elsewhere": ("query", {"ngql": "USE wordle; SHOW TAGS"}),
}


async def conversation():
    from mcp import Client, StdioServerParameters  # slow, and every worker imports this file

    program = ["-c", "from helper.cli import main; main()", "mcp", "--lang", "zh"]
    async with Client(StdioServerParameters(command=sys.executable, args=program, env=dict(os.environ))) as client:
        tools = (await client.list_tools()).tools
        return tools, {name: await client.call_tool(*call) for name, call in CALLS.items()}


def test_an_assistant_gets_short_answers_and_can_change_nothing(bundled_home):
    tools, results = anyio.run(conversation)
    assert [tool.name for tool in tools] == ["candidates", "suggest", "explain", "find", "chain", "query"]
    assert all(tool.description and "helper" not in tool.input_schema["properties"] for tool in tools)
    assert [name for name, result in results.items() if result.is_error] == ["typo", "write", "elsewhere"]

    said = {name: result.content[0].text for name, result in results.items()}
    assert max(map(len, said.values())) < 1500
    assert said["candidates"].startswith("惊世骇俗 jīng shì hài sú 9")
    assert said["suggest"].startswith("惊世骇俗")
    assert "多此一举" in said["explain"]
    assert said["find"].startswith("一心一意")
    assert said["chain"].splitlines()[-2].startswith("为所欲为")
    assert said["query"].startswith("总数：900\n")
    assert "需要 16 个标记" in said["typo"]
    assert "DROP 会写入" in said["write"]


def test_without_the_sdk_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    ran = cli("helper mcp")
    assert (ran.code, "pip install" in ran.err) == (2, True)
