"""`etl up` and `etl down`."""

from contextlib import suppress
from typing import Any

import etl
from etl import stack
from etl.cli.graph import print_contents
from etl.graph.kinds import IDIOMS, Details
from etl.loading.upgrade import OutdatedGraph, usable_details
from etl.terminal.shell import SPACE, Reply, described, option, out, progress_bar, say
from graphstore import IncompleteGraph, InputError, MissingGraph, Progress, Store, tr

# Studio connects from inside its container, where graphd goes by its service's name and its own port.
STUDIO_LOGIN = {"host": "graphd", "port": 9669, "user": "root", "password": "nebula"}


def _port_option(name: str, service: str, default: int, variable: str) -> Any:
    english, chinese = f"{service}'s port on this machine.", f"{service} 在本机的端口。"
    return option(f"{name} PORT", english, chinese, default, min=1, max=65535, envvar=variable)


_PORT = _port_option("--port", "NebulaGraph", stack.GRAPHD_PORT, "HANDLE_GRAPHD_PORT")
_STUDIO_PORT = _port_option("--studio-port", "Studio", stack.STUDIO_PORT, "HANDLE_STUDIO_PORT")


@described(
    "Start NebulaGraph and Studio in Docker, and load the graph.",
    "用 Docker 启动 NebulaGraph 和 Studio，并导入图谱。",
    "etl up",
)
def up(
    port: int = _PORT,
    studio_port: int = _STUDIO_PORT,
    no_load: bool = option("--no-load", "Load nothing.", "不导入任何数据。"),
    space: str | None = SPACE,
) -> Reply:
    if port == studio_port:
        raise InputError(
            f"--port and --studio-port are both {port}. Give each its own.",
            f"--port 和 --studio-port 都是 {port}，请使用不同的端口。",
        )
    address, studio = f"127.0.0.1:{port}", f"http://127.0.0.1:{studio_port}"
    with etl.open_store(address, space) as store, progress_bar() as progress:
        stack.up(port, studio_port, progress)
        details = None if no_load else _kept_or_loaded(store, progress)
    where = {"nebula": address, "space": store.space, "studio": studio}
    yield where | {"studio_login": STUDIO_LOGIN, "graph": details}
    if details:
        print_contents(store, details)
    out.print(_directions(address, studio, store.space), soft_wrap=True)


@described("Stop NebulaGraph and Studio. The data stays.", "停止 NebulaGraph 和 Studio，数据保留。", "etl down")
def down(
    delete_data: bool = option("--delete-data", "Delete every space in the stack too.", "同时删除其中所有的图空间。"),
) -> Reply:
    stack.down(delete_data=delete_data)
    yield {"data_deleted": delete_data}
    if delete_data:
        say("Stopped, and the data is deleted.", "已停止，数据已删除。")
    else:
        say("Stopped. The data is kept for the next `etl up`.", "已停止。数据已保留，下次 `etl up` 仍可使用。")


def _kept_or_loaded(store: Store, progress: Progress) -> Details:
    """A whole graph from an earlier run stays, and one from an earlier release is upgraded."""
    with suppress(MissingGraph, IncompleteGraph, OutdatedGraph):
        return usable_details(store, IDIOMS)
    return etl.load(store, progress=progress).details


def _directions(address: str, studio: str, space: str) -> str:
    host, port, user, password = STUDIO_LOGIN.values()
    option = f"--nebula {address}"
    return tr(
        f"Studio: {studio}\n"
        f"  Graphd IP address  {host}   (not 127.0.0.1)\n"
        f"  Port               {port}\n"
        f"  Username           {user}\n"
        f"  Password           {password}\n"
        f"  Then choose the space {space} in its Console.\n"
        f"Helper: add {option} to any command, or set HANDLE_NEBULA={address}",
        f"Studio：{studio}\n"
        f"  Graphd IP 地址  {host}（不是 127.0.0.1）\n"
        f"  端口            {port}\n"
        f"  用户名          {user}\n"
        f"  密码            {password}\n"
        f"  然后在控制台中选择图空间 {space}。\n"
        f"助手：给任意命令加上 {option}，或设置 HANDLE_NEBULA={address}",
    )
