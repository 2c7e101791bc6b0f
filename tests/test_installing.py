"""`./run` on other people's machines, with stand-ins for their programs; and the streams of a Windows console."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

PYTHON = """#!/bin/sh
case "$1 $2" in
    "-c "*) exec "{real}" -c 'import platform, sys, sysconfig; sysconfig.get_config_vars()
sys.version_info, sys.platform = {version}, "{system}"
platform.machine = lambda: "x86_64"; exec(sys.argv[1])' "$2" ;;
    "-m venv") for venv; do :; done; mkdir -p "$venv/bin"; cp "$0" "$venv/bin/python"; echo "venv {version}" >>"$LOG" ;;
    "-m pip") case $3 in
        config) echo "global.index-url='http://127.0.0.1:1/simple'" ;;
        install) echo "pip $*" >>"$LOG" ;;
    esac ;;
esac
"""
UV = """#!/bin/sh
case $1 in
    --version) ;;
    pip) echo "uv $UV_DEFAULT_INDEX $*" >>"$LOG"; exit {code} ;;
    *) exit 1 ;;
esac
"""


class Machine:
    """A checkout, and a PATH with the shell's tools and whatever a test puts there."""

    def __init__(self, folder):
        self.folder, self.path = folder, folder / "path"
        self.path.mkdir()
        for name in ("run", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, folder)
        for tool in "cat cksum cp dirname head mkdir sed tee uname".split():
            (self.path / tool).symlink_to(shutil.which(tool))
        for command in ("helper", "pytest"):
            self.add(command, f"#!/bin/sh\necho {command} ran")
        self.add("uv", UV.format(code=0))

    def add(self, name, script):
        (self.path / name).write_text(script, encoding="utf-8")
        (self.path / name).chmod(0o755)

    def add_python(self, name, minor, system="linux"):
        self.add(name, PYTHON.format(real=sys.executable, version=(3, minor), system=system))

    def run(self, command):
        """Gives the finished process, and what it asked of Python, pip and uv."""
        log = self.folder / "log"
        log.write_text("", encoding="utf-8")
        environment = {"PATH": str(self.path), "LOG": str(log)}
        done = subprocess.run([self.folder / "run", command], env=environment, capture_output=True, text=True)
        return done, log.read_text(encoding="utf-8").splitlines()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@needs_sh
def test_running_installs_less_than_testing_and_each_only_once(machine):
    machine.add_python("python3", 12)
    done, (_, installed) = machine.run("helper")
    assert (done.stdout, installed.endswith("--editable .")) == ("helper ran\n", True)
    assert installed.startswith("uv http://127.0.0.1:1/simple ")  # pip's index
    _, [installed] = machine.run("pytest")
    assert installed.endswith("--editable .[dev]")
    assert machine.run("helper")[1] == machine.run("pytest")[1] == []


@needs_sh
@pytest.mark.parametrize(("minor", "system"), [(10, "linux"), (15, "linux"), (14, "darwin")])
def test_a_python_without_wheels_is_passed_over(machine, minor, system):
    machine.add_python("python3", minor, system)
    done, asked = machine.run("helper")
    assert (done.returncode, asked, "Install Python 3.13" in done.stderr) == (1, [], True)
    machine.add_python("python3.12", 12, system)
    assert machine.run("helper")[1][0] == "venv (3, 12)"


@needs_sh
def test_pip_takes_over_where_uv_fails(machine):
    machine.add_python("python3", 13)
    machine.add("uv", UV.format(code=1))
    done, asked = machine.run("helper")
    assert (done.stdout, [line.split()[0] for line in asked]) == ("helper ran\n", ["venv", "uv", "pip"])


def test_a_checkout_that_asks_for_crlf_gets_none(tmp_path):
    if not shutil.which("git"):
        pytest.skip("needs git")
    for name in ("run", ".gitattributes"):
        shutil.copy(ROOT / name, tmp_path)
    git = ["git", "-C", str(tmp_path), "-c", "core.autocrlf=true"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for command in (["init"], ["add", "."], ["checkout-index", "--all", "--prefix=out/"]):
        subprocess.run([*git, *command], check=True, capture_output=True, env=environment)
    assert b"\r" not in (tmp_path / "out" / "run").read_bytes()


@pytest.mark.parametrize("code_page", ["gbk", "cp1252"])
def test_a_pipe_carries_utf_8_whatever_the_code_page(code_page):
    text = 'RETURN "惊世骇俗"'
    command = [sys.executable, "-c", "from helper.cli import main; main()", "query", "--show", "-"]
    environment = os.environ | {"PYTHONIOENCODING": code_page}
    done = subprocess.run(command, input=text.encode(), capture_output=True, env=environment, cwd=ROOT)
    assert done.stdout.decode("utf-8").strip() == text
