"""The `etl` command."""

from etl.terminal.launch import launch


def main() -> None:
    launch("etl", "etl.cli.app")
