"""`helper read`: the turns on a screenshot."""

import sys

from etl.terminal.shell import Reply, argument, described, notice, option, warn
from graphstore import InputError
from helper import Helper
from helper.screenshot.board import MAX_BYTES
from helper.screenshot.install import install_reader


@described("Read the turns from a screenshot of the board.", "从棋盘截图读出每一轮猜测。", "helper read board.png")
def read(
    helper: Helper,
    image: str | None = argument(
        "IMAGE", "A PNG or JPEG file, or - for stdin.", "PNG 或 JPEG 文件，或 -（标准输入）。", None
    ),
    install: bool = option("--install", "Install the text recogniser, once.", "安装文字识别组件（只需一次）。"),
) -> Reply:
    if install:
        warn("Installing the text recogniser…", "正在安装文字识别组件…")
        install_reader()
        warn("Screenshots can now be read.", "现在可以识别截图了。")
    if image is None:
        if install:
            return
        raise InputError("Name an image, as in `helper read board.png`.", "请指定图片，例如 `helper read board.png`。")
    if image == "-" and sys.stdin.isatty():
        example = "helper read - < board.png"
        raise InputError(f"Nothing is piped in. Try `{example}`.", f"标准输入没有内容。试试 `{example}`。")
    # One byte more than the limit is enough to be refused.
    board = helper.read(sys.stdin.buffer.read(MAX_BYTES + 1) if image == "-" else image)
    notice(*board.notices)
    yield board
    print(board.hint or "\n".join(board.turns), flush=True)
    if board.rules == "bot":
        flags = "--rules bot --hint" if board.hint else "--rules bot"
        warn(f"This is from the chat bot. Pass it on with {flags}.", f"这是聊天机器人的棋盘，使用时请加 {flags}。")
