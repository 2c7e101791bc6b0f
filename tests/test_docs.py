"""The docs name every command, their links lead somewhere, and their examples run."""

import doctest
import re
from pathlib import Path

import pytest
import typer

from etl.cli.app import app as etl_app
from helper.cli.app import app as helper_app
from helper.rules.games import HANDLE
from helper.rules.notation import parse_turns

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
DOCS = "\n".join(PAGES.values())
PROGRAMS = {"etl": etl_app, "helper": helper_app}
# Left out: what needs a server or a file of the reader's, waits for input, or plays a whole list.
_QUICK = r"helper (?:wordle )?(?:candidates|ngql|nudge|suggest|review|explain|find|chain|query) [^\s#][^#\n]*"
SHELL_EXAMPLES = sorted(
    {
        line.strip()
        for line in re.findall(rf"^(?:\./run )?({_QUICK})", DOCS, re.MULTILINE)
        if not re.search(r"--nebula|--image|\.ngql", line)
    }
)


def commands(name, command):
    if not hasattr(command, "commands"):
        return {name: command}
    inside = (commands(f"{name} {word}", inner) for word, inner in command.commands.items())
    return {full: leaf for found in inside for full, leaf in found.items()}


@pytest.mark.parametrize(("program", "app"), PROGRAMS.items())
def test_every_command_is_in_the_docs_and_has_an_example(cli, program, app):
    for command in commands(program, typer.main.get_command(app)):
        assert f"`{command}" in DOCS
        assert f"Example: {command}" in cli(f"{command} --help").out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", PAGES[path], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_python_examples(bundled_home):
    assert doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8").failed == 0


def test_the_forms_of_a_turn_are_one_turn():
    forms = re.search("```turns\n(.*?)\n```", DOCS, re.DOTALL)[1].splitlines()
    assert len({turn.marks for turn in parse_turns(HANDLE["pinyin"], forms)}) == 1


def test_the_readme_opens_with_the_commands_that_ci_runs():
    shown = re.findall(r"^(?:\$ )?(\./run .*)", PAGES[ROOT / "README.md"], re.MULTILINE)
    assert len(shown) == 2
    assert [line for line in shown if line not in (ROOT / ".ci" / "run").read_text(encoding="utf-8")] == []


def test_the_options_that_the_docs_name_exist():
    offered = {
        option
        for program, app in PROGRAMS.items()
        for command in commands(program, typer.main.get_command(app)).values()
        for parameter in command.params
        for option in parameter.opts
    }
    named = {option for text in PAGES.values() for option in re.findall(r"`(--[a-z-]+)[ `]", text)}
    assert named - offered == {"--help", "--lang", "--beside", "--scale"}  # every command's, and benchmarks'


@pytest.mark.parametrize("example", SHELL_EXAMPLES)
def test_the_shell_examples(cli, bundled_home, example):
    ran = cli(example)
    assert (ran.code, bool(ran.out)) == (0, True), ran.err


@pytest.mark.parametrize("session", sorted(set(re.findall(r"```console\n\$ (?:\./run )?(.*?)\n```", DOCS, re.DOTALL))))
def test_printed_output_is_what_the_command_prints(cli, bundled_home, session):
    command, *lines = session.splitlines()
    pattern = "".join(".*" if line == "..." else re.escape(line) + "\n" for line in lines)
    assert re.fullmatch(pattern, cli(command).out, re.DOTALL)


def test_the_excerpts_of_statements_are_what_the_helper_writes(bundled_helper):
    excerpts = re.findall("```text\n(.*?)\n```", PAGES[ROOT / "docs" / "statement.md"], re.DOTALL)
    for excerpt, fast in zip(excerpts, (False, True), strict=True):
        pattern = ".*".join(re.escape(part.strip()) for part in excerpt.split("…"))
        assert re.search(pattern, bundled_helper.ngql("爱憎分明 0000 -000 1001 1102", fast=fast), re.DOTALL)
