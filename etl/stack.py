"""Starts and stops the stack in docker-compose.yml. Compose does the work and the waiting."""

import os
import re
import shutil
import subprocess
import sys

from etl.files.paths import shipped
from graphstore import Progress, StoreError, no_progress, tr

PROJECT = "handle-helper"
GRAPHD_PORT, STUDIO_PORT = 9669, 7001  # on 127.0.0.1, unless others are chosen

_NO_ENGINE = re.compile(r"connect to the docker|error during connect", re.IGNORECASE)
_PORT_TAKEN = re.compile(r"port is already allocated|address already in use|ports are not available", re.IGNORECASE)
_NO_IMAGE = re.compile(r"pull|no such image|/v2/|resolve reference|manifest|toomanyrequests", re.IGNORECASE)
# By a part of the socket's name, which Compose quotes when nothing answers there.
_ENGINE_STARTERS = {
    "colima": "colima start",
    "podman": "systemctl --user start podman.socket" if sys.platform == "linux" else "podman machine start",
    "desktop": "docker desktop start",
    "/run/user/": "systemctl --user start docker",
    "": "sudo systemctl start docker" if sys.platform == "linux" else "docker desktop start",
}


def up(port: int, studio_port: int, progress: Progress = no_progress) -> None:
    """Start what is not running, and return when every service is ready."""
    compose = compose_command()
    progress(tr("Starting NebulaGraph and Studio", "启动 NebulaGraph 和 Studio"), 0, 0)
    _run([*compose, "up", "--wait"], HANDLE_GRAPHD_PORT=str(port), HANDLE_STUDIO_PORT=str(studio_port))


def down(*, delete_data: bool = False) -> None:
    """Stop the stack, the hosted page too, and remove its containers."""
    _run([*compose_command(), "down", *(["--volumes"] if delete_data else [])], COMPOSE_PROFILES="web")


def compose_command() -> list[str]:
    """A Compose that works, set to the stack's file."""
    programs = [
        [path, *rest] for name, *rest in (["docker", "compose"], ["docker-compose"]) if (path := shutil.which(name))
    ]
    if not programs:
        raise StoreError(
            "Docker is not installed. Get it from https://docs.docker.com/get-docker/, "
            "or use the embedded store with `etl load`.",
            "没有安装 Docker。请从 https://docs.docker.com/get-docker/ 安装，或用 `etl load` 改用内嵌存储。",
        )
    for program in programs:
        if _works(program):
            return [*program, "--project-name", PROJECT, "--file", str(shipped("docker-compose.yml"))]
    raise StoreError(
        "Docker Compose 2 or later is not installed. See https://docs.docker.com/compose/install/.",
        "没有安装 Docker Compose 2 或更新版本。请见 https://docs.docker.com/compose/install/。",
    )


def _works(compose: list[str]) -> bool:
    """Not if it cannot run, hangs or is Compose 1. Some builds give their version as "dev"."""
    try:
        version = subprocess.check_output(
            [*compose, "version", "--short"], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=20
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return len(version.split()) == 1 and not version.startswith(b"1.")


def _run(command: list[str], **variables: str) -> None:
    done = subprocess.run(command, env=os.environ | variables, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise _failure(done.stderr.decode(errors="replace").strip().rpartition("\n")[2].strip().rstrip("."))


def _failure(cause: str) -> StoreError:
    if _NO_ENGINE.search(cause):
        return StoreError(_without_engine(cause.lower()))
    if _PORT_TAKEN.search(cause):
        advice = tr(
            "Stop what uses that port, or choose another with --port or --studio-port.",
            "请停止占用该端口的程序，或用 --port、--studio-port 另选一个。",
        )
    elif _NO_IMAGE.search(cause):
        advice = tr(
            "If Docker Hub is out of reach, set HANDLE_REGISTRY to a mirror's host.",
            "如果无法访问 Docker Hub，请把 HANDLE_REGISTRY 设为镜像站的主机名。",
        )
    else:
        logs = " ".join([f"docker compose -p {PROJECT} logs", *re.findall(rf"{PROJECT}-(\w+)-1", cause)])
        advice = tr(f"See why: `{logs}`.", f"查看原因：`{logs}`。")
    return StoreError(f"Docker Compose failed: {cause}. {advice}", f"Docker Compose 运行失败：{cause}。{advice}")


def _without_engine(cause: str) -> str:
    if "permission denied" in cause:
        return tr(
            "You may not use the Docker engine. Add your user to the `docker` group, and log in again.",
            "没有权限使用 Docker 引擎。请把你的用户加入 `docker` 组，然后重新登录。",
        )
    command = next(command for sign, command in _ENGINE_STARTERS.items() if sign in cause)
    return tr(
        f"The Docker engine is not running. Run `{command}` on the machine that has it.",
        f"Docker 引擎没有运行。请在装有它的机器上运行 `{command}`。",
    )
