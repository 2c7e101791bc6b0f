"""Offers the downloads on a terminal."""

import sys

from etl.graph.kinds import IDIOMS
from etl.loading import offers
from etl.loading.upgrade import load_command
from etl.terminal.cures import with_cure
from etl.terminal.shell import aside, err, notice, progress_bar, warn
from graphstore import InputError, Store, StoreError, tr

_YES = ("y", "yes", "是", "好", "要", "下载")
_NO = ("", "n", "no", "否", "不", "不要", "不用")


def offer_downloads(store: Store) -> None:
    """Each is asked about once. A script is never asked, and a failure leaves the game playable."""
    if not (sys.stdin.isatty() and err.is_terminal):
        return
    for offer in offers.open_offers(store):
        err.print(offer.title, style="bold")
        err.print(offer.why, soft_wrap=False)
        try:
            is_wanted = _agrees()
        except EOFError:
            return
        try:
            offers.close(offer)
            if is_wanted:
                with progress_bar() as progress:
                    offers.accept(offer, store, progress)
                aside("Loaded.\n", "已导入。\n")
            else:
                command = load_command(store, IDIOMS, f"--{offer.name}")
                aside(f"`{command}` gets it at any time.\n", f"以后可随时用 `{command}` 获取。\n")
        except (InputError, StoreError, OSError) as error:
            notice(f"{with_cure(error)}\n")


def _agrees() -> bool:
    """The answer is final, so a turn that was typed ahead is not taken for a no."""
    question = tr("Download it now? [y/N] ", "现在下载吗？[y/N] ")
    while (typed := err.input(question, markup=False).strip().lower()) not in _YES + _NO:
        warn("Type y or n first; the game begins after that.", "请先输入 y 或 n，然后再开始游戏。")
    return typed in _YES
