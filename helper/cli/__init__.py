"""The `helper` command."""

from etl.terminal.launch import launch


def main() -> None:
    launch("helper", "helper.cli.app")
