"""Starts and stops the stack in docker-compose.yml. Compose does the work; the Docker SDK watches it."""

from __future__ import annotations

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from etl.files.paths import shipped
from graphstore import Progress, StoreError
from graphstore.language import tr
from graphstore.store import no_progress

if TYPE_CHECKING:
    from docker import DockerClient
    from docker.models.containers import Container

PROJECT = "handle-helper"
SERVICES = ("metad", "storaged", "graphd", "register", "studio")
ONE_SHOT = "register"  # ready when it has exited; the others, when they are healthy
POLL_SECONDS = 0.5
READY_SECONDS = 180.0  # counted from when Compose returns, so that a slow download of the images is no failure

_PORT_TAKEN = re.compile(r"port is already allocated|address already in use|ports are not available", re.IGNORECASE)
_NO_IMAGE = re.compile(r"pull|/v2/|resolve reference|manifest|toomanyrequests", re.IGNORECASE)


class StackError(StoreError):
    """The stack cannot be started or stopped."""


class NoDocker(StackError):
    """Docker or Compose is not installed, or no engine answers."""


@dataclass(frozen=True)
class Ports:
    """Where the stack listens on 127.0.0.1."""

    graphd: int = 9669
    studio: int = 7001

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.graphd}"

    @property
    def studio_url(self) -> str:
        return f"http://127.0.0.1:{self.studio}"


def up(ports: Ports, progress: Progress = no_progress) -> None:
    """Start what is not running, and return when every service is ready. Raises StackError."""
    compose = compose_command()
    with _engine() as engine:
        _check_ports(ports, _containers(engine))

        def watch() -> dict[str, Container]:
            """Reports progress, and gives the containers that are there."""
            containers = _containers(engine)
            if containers:
                ready = sum(_is_ready(name, container) for name, container in containers.items())
                progress(tr("Starting NebulaGraph and Studio", "启动 NebulaGraph 和 Studio"), ready, len(SERVICES))
            else:
                progress(tr("Fetching the images", "获取镜像"), 0, 0)
            return containers

        published = {"HANDLE_GRAPHD_PORT": str(ports.graphd), "HANDLE_STUDIO_PORT": str(ports.studio)}
        _run([*compose, "up", "--detach"], published, meanwhile=watch)
        _wait_until_ready(watch)


def down(*, delete_data: bool = False) -> None:
    """Stop the stack and remove its containers. Raises StackError."""
    compose = compose_command()
    with _engine():
        command = [*compose, "down", *(["--volumes"] if delete_data else [])]
        _run(command, {"COMPOSE_PROFILES": "web"}, meanwhile=lambda: None)  # or the page would be left running


def running_ports() -> Ports | None:
    """Where the stack listens, if it is up. Raises NoDocker."""
    compose_command()
    with _engine() as engine:
        published = _published(_containers(engine))
    return Ports(**published) if published.keys() == {"graphd", "studio"} else None


def compose_command() -> list[str]:
    """A Compose that works, set to the stack's file. Raises NoDocker."""
    programs = [
        [path, *rest] for name, *rest in (["docker", "compose"], ["docker-compose"]) if (path := shutil.which(name))
    ]
    if not programs:
        raise NoDocker(
            tr(
                "Docker is not installed. Get it from https://docs.docker.com/get-docker/, "
                "or use the embedded store with `etl load`.",
                "没有安装 Docker。请从 https://docs.docker.com/get-docker/ 安装，或用 `etl load` 改用内嵌存储。",
            )
        )
    for program in programs:
        if _works(program):
            return [*program, "--project-name", PROJECT, "--file", str(shipped("docker-compose.yml"))]
    raise NoDocker(
        tr(
            "Docker Compose 2 or later is not installed. See https://docs.docker.com/compose/install/.",
            "没有安装 Docker Compose 2 或更新版本。请见 https://docs.docker.com/compose/install/。",
        )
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


@contextmanager
def _engine() -> Iterator[DockerClient]:
    """An engine that stops answering later is reported like one that never did."""
    import docker
    from docker.errors import DockerException
    from requests import RequestException

    try:
        with closing(docker.from_env(timeout=20)) as engine:
            yield engine
    except (DockerException, RequestException) as error:
        if "Permission denied" in str(error):
            raise NoDocker(
                tr(
                    "You may not use the Docker engine. Add your user to the `docker` group, and log in again.",
                    "没有权限使用 Docker 引擎。请把你的用户加入 `docker` 组，然后重新登录。",
                )
            ) from error
        english, chinese = _how_to_start()
        raise NoDocker(tr(f"The Docker engine is not running. {english}", f"Docker 引擎没有运行。{chinese}")) from error


def _how_to_start() -> tuple[str, str]:
    """In English and Chinese, for the engine that the user's settings or programs point to."""
    from docker.context import ContextAPI

    host = os.environ.get("DOCKER_HOST", "")
    with suppress(Exception):  # a context's files may be broken in any way
        host = host or ContextAPI.get_current_context().Host or ""
    if "colima" in host:
        command = "colima start"
    elif "podman" in host or (shutil.which("podman") and not shutil.which("dockerd") and "desktop" not in host):
        command = "systemctl --user start podman.socket" if sys.platform == "linux" else "podman machine start"
        return (
            f"Run `{command}`, and set DOCKER_HOST to the socket that `podman info` names.",
            f"请运行 `{command}`，并把 DOCKER_HOST 设为 `podman info` 给出的套接字。",
        )
    elif "desktop" in host or sys.platform != "linux":
        return "Start Docker Desktop.", "请启动 Docker Desktop。"
    elif "/run/user/" in host:
        command = "systemctl --user start docker"
    elif host.startswith(("tcp:", "ssh:", "http")):
        return "Start it on the machine that DOCKER_HOST names.", "请在 DOCKER_HOST 所指的机器上启动它。"
    else:
        command = "sudo systemctl start docker"
    return f"Run `{command}`.", f"请运行 `{command}`。"


def _containers(engine: DockerClient) -> dict[str, Container]:
    """The stack's containers by service, running or not."""
    ours = {"label": f"com.docker.compose.project={PROJECT}"}
    found = engine.containers.list(all=True, filters={**ours}, ignore_removed=True)
    by_service = {container.labels["com.docker.compose.service"]: container for container in found}
    return {name: by_service[name] for name in SERVICES if name in by_service}


def _published(containers: dict[str, Container]) -> dict[str, int]:
    """The port on this machine of each running service that has one."""
    return {
        name: int(bindings[0]["HostPort"])
        for name, container in containers.items()
        for bindings in container.ports.values()
        if bindings
    }


def _check_ports(ports: Ports, containers: dict[str, Container]) -> None:
    ours = _published(containers).values()
    for port, option in ((ports.graphd, "--port"), (ports.studio, "--studio-port")):
        if port not in ours and _is_taken(port):
            raise StackError(
                tr(
                    f"Port {port} is taken. Stop what uses it, or choose another: `etl up {option} NUMBER`.",
                    f"端口 {port} 已被占用。请停止占用它的程序，或另选一个：`etl up {option} 端口号`。",
                )
            )


def _is_taken(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except PermissionError:  # a low port, which the engine may bind though we may not
        return False
    except OSError:
        return True
    return False


def _run(command: list[str], variables: dict[str, str], meanwhile: Callable[[], object]) -> None:
    with tempfile.TemporaryFile() as log:  # a pipe would fill up while the images download
        environment = os.environ | variables
        with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as compose:
            try:
                while compose.poll() is None:
                    meanwhile()
                    time.sleep(POLL_SECONDS)
            finally:
                compose.terminate()
        if compose.returncode == 0:
            return
        log.seek(0)
        cause = _last_line(log.read())
    if _PORT_TAKEN.search(cause):
        raise StackError(
            tr(
                f"A port is taken ({cause}). Choose another with --port or --studio-port.",
                f"端口已被占用（{cause}）。请用 --port 或 --studio-port 另选一个。",
            )
        )
    if _NO_IMAGE.search(cause):
        advice = tr(
            "If Docker Hub is out of reach, set HANDLE_REGISTRY to a mirror's host.",
            "如果无法访问 Docker Hub，请把 HANDLE_REGISTRY 设为镜像站的主机名。",
        )
    else:
        advice = _see_logs(next((name for name in SERVICES if name in cause), ""))
    raise StackError(tr(f"Docker Compose failed: {cause}. {advice}", f"Docker Compose 运行失败：{cause}。{advice}"))


def _see_logs(service: str) -> str:
    logs = f"docker compose -p {PROJECT} logs {service}".strip()
    return tr(f"See why: `{logs}`.", f"查看原因：`{logs}`。")


def _wait_until_ready(watch: Callable[[], dict[str, Container]]) -> None:
    deadline = time.monotonic() + READY_SECONDS
    while True:
        containers = watch()
        waiting = [name for name in SERVICES if name not in containers or not _is_ready(name, containers[name])]
        if not waiting:
            return
        stopped = [name for name in waiting if name not in containers or containers[name].status in ("exited", "dead")]
        if stopped or time.monotonic() > deadline:
            name = (stopped or waiting)[0]
            raise StackError(
                tr(
                    f"The service {name} {'has stopped' if stopped else 'did not become ready'}. {_see_logs(name)}",
                    f"服务 {name} {'已停止' if stopped else '未能就绪'}。{_see_logs(name)}",
                )
            )
        time.sleep(POLL_SECONDS)


def _is_ready(name: str, container: Container) -> bool:
    if name == ONE_SHOT:
        return container.status == "exited" and bool(container.attrs["State"]["ExitCode"] == 0)
    return container.status == "running" and container.health == "healthy"


def _last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2].strip().rstrip(".")
