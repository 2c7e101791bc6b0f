"""Reads `HOST[:PORT]`, several joined by commas."""

import re
from typing import NamedTuple

from graphstore.errors import InputError, Need

DEFAULT_PORT = 9669

_ADDRESS = re.compile(r"(?:\[(?P<ipv6>[0-9A-Fa-f:.]+)\]|(?P<name>[\w.-]+))(?::(?P<port>\d{1,5}))?")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_addresses(text: str) -> list[Address]:
    if "@" in text:  # not echoed, since what stands before the @ may be a password
        raise InputError(
            "A NebulaGraph address is HOST:PORT, with no login in it.",
            "NebulaGraph 地址的格式是 HOST:PORT，不含登录信息。",
            need=Need.LOGIN,
        )
    parts = text.replace("，", ",").replace("：", ":").split(",")
    return list(dict.fromkeys(_address(part.strip()) for part in parts))


def _address(text: str) -> Address:
    match = _ADDRESS.fullmatch(text)
    if match and 0 < (port := int(match["port"] or DEFAULT_PORT)) < 2**16:
        return Address(match["ipv6"] or match["name"], port)
    raise InputError(
        f"{text!r} is not a NebulaGraph address. Type HOST:PORT, such as 127.0.0.1:9669; join several with commas.",
        f"{text!r} 不是 NebulaGraph 地址。请输入 HOST:PORT，如 127.0.0.1:9669；多个地址用逗号分隔。",
    )
