"""The nGQL console of `helper query`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from lark import Token
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output

from etl.files.paths import home
from etl.terminal.cures import with_cure
from etl.terminal.shell import Format, aside, err, notice, warn
from graphstore import InputError, Store, StoreError, tr
from graphstore.tokens import scan, spaces_used, without_continuations, words
from helper.cli.rows import print_library, run_and_print
from helper.knowledge.library import queries, query_text

KEYWORDS = words("""
    ALL AND AS ASC BIDIRECT BOTH BY CASE CONTAINS DESC DESCRIBE DISTINCT EDGE EDGES ELSE END ENDS FALSE FETCH FIND FROM
    GET GO GROUP IN INDEXES INTERSECT IS LIMIT LOOKUP MATCH MINUS NOLOOP NOT NULL ON OPTIONAL OR ORDER OUT OVER PATH
    PROP RETURN REVERSELY SHORTEST SHOW SKIP SPACES STARTS STATS STEPS SUBGRAPH TAG TAGS THEN TO TRUE UNION UNWIND
    UPTO USE VERTEX VERTICES WHEN WHERE WITH YIELD
""")
FUNCTIONS = words("""
    abs all any avg coalesce collect concat count dst head id keys last left length max min nodes none properties range
    rank reduce relationships replace reverse right round single size split src substr sum tags toFloat toInteger
    toLower toString toUpper type
""")
COMMANDS = words(":edit :help :list :quit :run")

_READING_CLAUSES = words("MATCH OPTIONAL UNWIND WITH")


@dataclass
class NameCompleter(Completer):
    """Completes what fits the place: a tag or an edge after a colon, a property after a dot, else a keyword."""

    tags: dict[str, list[str]] = field(default_factory=dict)
    edges: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, store: Store) -> "NameCompleter":
        def described(kind: str) -> dict[str, list[str]]:
            names = [name for name, *_ in store.query(f"SHOW {kind}S").rows]
            return {name: [row[0] for row in store.query(f"DESCRIBE {kind} `{name}`").rows] for name in names}

        return cls(described("TAG"), described("EDGE"))

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if typed.startswith(":"):
            _, space, start = typed.rpartition(" ")
            options = list(queries() if space else COMMANDS)
        else:
            # With one more letter a name is under way, unless this is a text or a comment.
            *before, last = list(scan(typed + "x")) or [Token("BAD", "")]
            if last.type != "NAME" or (last.start_pos or 0) + len(last) <= len(typed):
                return
            start, options = last[:-1], self._after(list(map(str, before)))
        for option in sorted(set(options)):
            if option.lower().startswith(start.lower()):
                yield Completion(option, -len(start))

    def _after(self, before: list[str]) -> list[str]:
        second_last, last = ["", "", *before][-2:]
        if last == "." and second_last in self.tags and before[-3:-2] == ["."]:
            return self.tags[second_last]
        if last == ".":
            owners = self.edges | self.tags if second_last == ")" else self.edges
            return [*(self.tags if second_last != ")" else ()), *(name for names in owners.values() for name in names)]
        if last == "{":
            return (self.tags | self.edges).get(second_last, [])
        if last in (":", "|"):
            opening = next((word for word in reversed(before) if word in ("(", "-[", "<-[")), "(")
            return list(self.tags if opening == "(" else self.edges)
        if last.upper() in ("OVER", "ON"):
            return [*self.edges, *(self.tags if last.upper() == "ON" else ())]
        if last.upper() in ("TAG", "EDGE"):
            return list(self.tags if last.upper() == "TAG" else self.edges)
        return [*KEYWORDS, *FUNCTIONS, *self.tags, *self.edges]


def is_finished(text: str) -> bool:
    """Whether Enter runs `text`, or starts another line of it."""
    *earlier, line = text.split("\n")
    tokens = [token.upper() for token in scan(text)]
    if not line.strip() or text.lstrip().startswith(":") or tokens[-1:] == [";"]:
        return True
    # A query of several lines may go on after its RETURN, so only a semicolon or an empty line ends it.
    if earlier or not tokens or tokens[-1] in ("\\", ",", "|", "RETURN") or tokens[-1].startswith("/*"):
        return False
    return "RETURN" in tokens or tokens[0] not in _READING_CLAUSES


class Console:
    def __init__(self, store: Store, open_space: Callable[[str], Store], form: Format) -> None:
        self.store, self.open_space, self.form = store, open_space, form
        self.draft = ""

    def run(self) -> None:
        keys = KeyBindings()
        keys.add("enter")(_enter)
        session: PromptSession[str] = PromptSession(
            history=_history(),
            key_bindings=keys,
            multiline=True,
            complete_while_typing=False,
            prompt_continuation=lambda width, *_: "-> ".rjust(width),
            output=None if sys.stdout.isatty() else create_output(sys.stderr),
        )
        aside(
            f"nGQL on {self.store.location}. Type :help for help.",
            f"{self.store.location} 上的 nGQL。输入 :help 查看帮助。",
        )
        described = None
        with suppress(EOFError):
            while True:
                try:
                    if described is not self.store:
                        described = self.store
                        session.completer = NameCompleter()
                        session.completer = NameCompleter.of(self.store)
                    draft, self.draft = self.draft, ""
                    self.obey(session.prompt(f"[{self.store.space}]> ", default=draft))
                except (StoreError, InputError) as error:
                    notice(with_cure(error))
                except KeyboardInterrupt:
                    continue
        self.store.close()

    def obey(self, text: str) -> None:
        match text.strip().rstrip(";").split():
            case []:
                pass
            case [":quit" | ":exit" | ":q" | "quit" | "exit"]:
                raise EOFError
            case [":list"]:
                print_library(self.form)
            case [":run", name, *settings] if name in queries():
                self._run(query_text(name, settings), is_listed=True)
            case [name] if name in queries():
                self._run(query_text(name), is_listed=True)
            case [":edit", name] if name in queries():
                self.draft = queries()[name].text.rstrip()
            case [":run" | ":edit", *_]:
                warn("Name a query from :list, as in :run chain.", "请写出 :list 中的一个查询，例如 :run chain。")
            case [command, *_] if command.startswith(":") or command == "help":
                err.print(_help())
            case _:
                self._run(without_continuations(text))

    def _run(self, text: str, *, is_listed: bool = False) -> None:
        if run_and_print(self.store, text, self.form, is_listed=is_listed):
            return
        # A store forgets USE when the request ends, so the console remembers it.
        if used := spaces_used(text):
            previous, self.store = self.store, self.open_space(used[-1].strip("`"))
            previous.close()


def _enter(event: KeyPressEvent) -> None:
    buffer = event.current_buffer
    if buffer.complete_state and buffer.complete_state.current_completion:
        buffer.complete_state = None
    elif is_finished(buffer.text):
        buffer.validate_and_handle()
    else:
        buffer.newline(copy_margin=False)


def _history() -> History:
    file = home() / "console-history"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(file)


def _help() -> str:
    return tr(
        """Enter runs a whole statement. End one of several lines with ; or an empty line.
Tab completes, Up recalls, Ctrl-R searches, Ctrl-C cancels.
  :list        the library of queries
  :run NAME    run one of them; WHAT=VALUE after it sets a parameter
  :edit NAME   put one at the prompt, to change it
  :quit        leave (or Ctrl-D)""",
        """回车运行完整的语句；多行语句以 ; 或空行结束。
Tab 补全，上方向键调出历史，Ctrl-R 搜索，Ctrl-C 取消。
  :list        列出查询库
  :run 名称    运行其中一个；后面加 参数=值 可设置参数
  :edit 名称   把它放到提示符处修改
  :quit        退出（或 Ctrl-D）""",
    )
