"""Adds to an error's cause the flag, the variable or the command that cures it."""

from graphstore import Need, tr
from graphstore.errors import CurableError, MissingSpace

_FOR_NEED = {
    Need.LOAD: ("Run `etl load`.", "请运行 `etl load`。"),
    Need.SERVER: (
        "Name a server with --nebula (`etl up` starts one).",
        "可用 --nebula 指定服务器（`etl up` 可启动一台）。",
    ),
    Need.RUNNING_SERVER: ("Check the address, or start it with `etl up`.", "请检查地址，或用 `etl up` 启动它。"),
    Need.OTHER_SPACE: ("Name another with --space.", "请用 --space 另选一个。"),
    Need.LOGIN: (
        "Set HANDLE_NEBULA_USER and HANDLE_NEBULA_PASSWORD.",
        "请设置 HANDLE_NEBULA_USER 和 HANDLE_NEBULA_PASSWORD。",
    ),
    Need.AUTHORITY: ("Set HANDLE_NEBULA_CA to that authority's file.", "请把 HANDLE_NEBULA_CA 设为该机构的证书文件。"),
    Need.FEWER_REPLICAS: ("Or lower --replicas.", "也可以调低 --replicas。"),
    Need.DISCARD: (
        "--discard-mine loads all the same, and deletes your own tags, edge types and indexes with their data.",
        "加上 --discard-mine 可照常导入，但会删除你自建的标签、边类型、索引及其数据。",
    ),
}


def cure_for(error: Exception) -> str:
    if isinstance(error, MissingSpace):
        command = f"etl load --nebula {error.address} --space {error.space}"
        return tr(f"Load it with `{command}`.", f"请用 `{command}` 导入。")
    if isinstance(error, CurableError):
        return tr(*_FOR_NEED[error.need]) if error.need else error.terminal
    return ""


def with_cure(error: Exception) -> str:
    """The error as a terminal says it."""
    return tr(" ", "").join(filter(None, [str(error), cure_for(error)]))
