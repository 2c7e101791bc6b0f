"""The Compose file, and `etl up` and `etl down` against a fake Docker. No container runs here."""

import json
import os
import subprocess
from functools import partial
from types import SimpleNamespace

import pytest

from etl import stack
from etl.files.paths import shipped
from etl.graph.kinds import IDIOMS
from etl.lists import Entry, WordList
from graphstore import StoreError
from tests.nebula.cluster import Cluster
from tests.nebula.standin import StandIn
from tests.optional import lacking

COMPOSE_FILE = shipped("docker-compose.yml")
# Shell built-ins only, since it is alone on the PATH.
FAKE_DOCKER = """#!/bin/sh
case "$*" in *version*) echo "${FAKE_VERSION:-2.29.0}"; exit "${FAKE_VERSION_STATUS:-0}";; esac
echo "$HANDLE_GRAPHD_PORT $HANDLE_STUDIO_PORT $*" >> "$FAKE_CALLS"
printf 'Pulling\\n%s\\n' "$FAKE_ERROR" >&2
[ -z "$FAKE_ERROR" ]
"""


@pytest.fixture(scope="module")
def compose():
    try:
        return stack.compose_command()
    except StoreError as error:
        lacking(f"needs Docker Compose: {error}")


@pytest.fixture(scope="module")
def config(compose, tmp_path_factory):
    return config_of(compose, tmp_path_factory)


@pytest.fixture(scope="module")
def hosted(compose, tmp_path_factory):
    return config_of(compose, tmp_path_factory, "--profile", "web")["services"]


def config_of(compose, tmp_path_factory, *options):
    """The file as the real Compose reads it, which needs no engine."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("HANDLE_", "COMPOSE_"))}
    environment["DOCKER_HOST"] = f"unix://{tmp_path_factory.mktemp('compose')}/none"
    command = [*compose, *options, "config", "--format", "json"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def test_compose_can_tell_when_each_service_is_ready(config):
    assert config["name"] == stack.PROJECT
    # `up --wait` takes a container's exit for a failure, unless another service waits for that exit.
    assert config["services"]["studio"]["depends_on"]["register"]["condition"] == "service_completed_successfully"
    for name, service in config["services"].items():
        assert service["image"].endswith(":v3.10.0" if name == "studio" else ":v3.8.0")
        assert ("healthcheck" in service) == (name != "register")


def test_ports_are_on_loopback_and_data_is_in_named_volumes(config):
    services = config["services"]
    published = {
        (name, p["host_ip"], int(p["published"])) for name in services for p in services[name].get("ports", ())
    }
    assert published == {("graphd", "127.0.0.1", stack.GRAPHD_PORT), ("studio", "127.0.0.1", stack.STUDIO_PORT)}
    for name in ("metad", "storaged"):
        [volume] = services[name]["volumes"]
        assert volume["source"] in config["volumes"]
        assert f"--data_path={volume['target']}" in services[name]["command"]


def test_the_stack_starts_behind_a_proxy_with_its_memory_limited_and_tracked(config):
    services = config["services"]
    for name in ("metad", "storaged", "graphd"):
        assert services[name]["healthcheck"]["test"][3:5] == ["--noproxy", "*"]
        assert services[name]["image"].startswith("docker.io/vesoft/")
    for name in ("storaged", "graphd"):
        assert "--system_memory_high_watermark_ratio=0.95" in services[name]["command"]
        assert int(services[name]["mem_limit"]) == 4 * 2**30


def test_a_hosted_page_comes_back_after_a_reboot(hosted):
    assert {hosted[name]["restart"] for name in hosted.keys() - {"register", "web-load"}} == {"unless-stopped"}


def test_a_hosted_page_gets_the_graphs_that_do_not_answer(hosted):
    *shell, script = hosted["web-load"]["command"]
    fakes = 'helper() { echo helper "$@"; [ "$3" != bot ]; }; etl() { echo etl "$@"; }; '
    ran = subprocess.check_output([*shell, fakes + script.replace("$$", "$")], text=True).splitlines()
    assert ran[1:] == ["helper candidates --rules bot", "etl load --rules bot", "helper wordle candidates"]


def test_nothing_waits_for_the_storage_host_to_be_healthy_before_it_is_registered(config):
    waits = [service.get("depends_on", {}).get("storaged") for service in config["services"].values()]
    assert [wait["condition"] for wait in waits if wait] == ["service_started"]


@pytest.mark.parametrize(("online_from", "status"), [(3, 0), (1000, 1)])
def test_the_register_script_adds_the_host_until_it_is_online(config, tmp_path, online_from, status):
    fakes = f"""
        sleep() {{ :; }}
        console() {{
            for last; do :; done; echo "$last" >> {tmp_path}/sent
            [ "$attempt" -ge {online_from} ] && echo ONLINE || echo OFFLINE
        }}
    """
    [script] = config["services"]["register"]["command"]
    script = fakes + script.replace("$$", "$").replace("nebula-console", "console")
    assert subprocess.run(["sh", "-c", script], capture_output=True, check=False).returncode == status
    assert (tmp_path / "sent").read_text().splitlines()[:6] == ['ADD HOSTS "storaged":9779', "SHOW HOSTS"] * 3
    assert {"--local_ip=storaged", "--port=9779"} <= set(config["services"]["storaged"]["command"])


@pytest.fixture
def docker(monkeypatch, home, tmp_path):
    program, log = tmp_path / "docker", tmp_path / "calls"
    program.write_text(FAKE_DOCKER)
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("FAKE_CALLS", str(log))
    return SimpleNamespace(program=program, calls=lambda: log.read_text().splitlines())


@pytest.fixture
def graphd(docker, monkeypatch):
    """A stand-in on the port that the fake engine says is the stack's."""
    server = StandIn()
    Cluster(server)
    port = server.address.split(":")[1]
    monkeypatch.setenv("HANDLE_GRAPHD_PORT", port)
    monkeypatch.delenv("HANDLE_NEBULA_PASSWORD", raising=False)
    monkeypatch.setitem(vars(IDIOMS), "bundled", lambda: WordList({"惊世骇俗": Entry("惊世骇俗")}, "bundled"))
    yield server
    server.stop()


@pytest.fixture
def etl(cli):
    return partial(cli, "etl")


def test_up_starts_loads_and_says_how_to_log_in(docker, graphd, etl):
    status, out, err = etl("up", "--studio-port", port := 7002)
    assert status == 0, err
    ports = f"{graphd.address.split(':')[1]} {port}"
    assert docker.calls() == [f"{ports} compose --project-name handle-helper --file {COMPOSE_FILE} up --wait"]
    assert "惊世骇俗" in graphd.sent("INSERT VERTEX `idiom`")[0]
    assert f"Studio: http://127.0.0.1:{port}\n  Graphd IP address  graphd" in out
    assert f"HANDLE_NEBULA={graphd.address}" in out
    assert "Starting NebulaGraph and Studio" in err


def test_up_again_keeps_the_graph(graphd, etl):
    first = json.loads(etl("up", "--json")[1])
    graphd.statements.clear()
    assert json.loads(etl("up", "--json")[1]) == first
    assert (first["graph"]["counts"]["idiom"], first["nebula"]) == (1, graphd.address)
    assert graphd.sent("CLEAR|DROP|INSERT") == []


def test_up_without_loading(graphd, etl):
    assert etl("up", "--no-load", "--lang", "zh")[1].startswith("Studio：http")
    assert graphd.statements == []


@pytest.mark.parametrize("command", ["up", "down"])
def test_no_docker(docker, etl, command):
    docker.program.unlink()
    status, _, err = etl(command)
    assert (status, err.startswith("Docker is not installed."), err.count("\n")) == (1, True, 1)


@pytest.mark.parametrize(
    "setting", [("FAKE_VERSION_STATUS", "1"), ("FAKE_VERSION", "1.29.2"), ("FAKE_VERSION", "Usage: docker")]
)
def test_no_compose_or_too_old_a_one(docker, etl, monkeypatch, setting):
    monkeypatch.setenv(*setting)
    assert etl("up")[2].startswith("Docker Compose 2 or later is not installed.")


def test_a_docker_program_that_cannot_run(docker, etl):
    docker.program.write_text("#!/no/such/interpreter\n")
    assert etl("up")[2].startswith("Docker Compose 2 or later is not installed.")


@pytest.mark.parametrize("command", ["up", "down"])
@pytest.mark.parametrize(
    ("socket_path", "advice"),
    [
        ("docker.sock", "`sudo systemctl start docker`"),
        ("run/user/1000/docker.sock", "`systemctl --user start docker`"),
        ("run/user/1000/podman/podman.sock", "`systemctl --user start podman.socket`"),
        (".colima/default/docker.sock", "`colima start`"),
        (".docker/desktop/docker.sock", "`docker desktop start`"),
    ],
)
def test_each_kind_of_engine_is_started_in_its_own_way(compose, etl, monkeypatch, command, socket_path, advice):
    monkeypatch.setenv("DOCKER_HOST", f"unix:///nonexistent/{socket_path}")
    status, _, err = etl(command)
    assert (status, "The Docker engine is not running." in err, advice in err) == (1, True, True)


def test_one_port_for_both(docker, etl):
    assert etl("up", "--port", 7001, "--studio-port", 7001)[0] == 2


@pytest.mark.parametrize(
    ("complaint", "message"),
    [
        ("Bind for 127.0.0.1:9669 failed: port is already allocated", "choose another with --port"),
        ("pull access denied", "failed: pull access denied. If Docker Hub is out of reach, set HANDLE_REGISTRY"),
        ("Error response from daemon: no such image: vesoft/nebula-metad:v3.8.0", "set HANDLE_REGISTRY"),
        ("container handle-helper-metad-1 is unhealthy", "See why: `docker compose -p handle-helper logs metad`"),
        ("permission denied while trying to connect to the Docker daemon socket", "to the `docker` group"),
        ("no space left on device", "See why: `docker compose -p handle-helper logs`"),
    ],
)
def test_what_compose_complains_of_is_passed_on(docker, etl, monkeypatch, complaint, message):
    monkeypatch.setenv("FAKE_ERROR", complaint)
    status, _, err = etl("up", "--no-load")
    assert (status, message in err.splitlines()[-1]) == (1, True)


def test_down_keeps_the_data_unless_told_otherwise(docker, etl):
    assert "kept" in etl("down")[1]
    assert json.loads(etl("down", "--delete-data", "--json")[1]) == {"data_deleted": True}
    assert [call.partition(".yml ")[2] for call in docker.calls()] == ["down", "down --volumes"]


def test_the_standalone_compose_program_will_do(docker, etl, monkeypatch):
    monkeypatch.setenv("FAKE_VERSION", "dev")
    docker.program.rename(docker.program.with_name("docker-compose"))
    assert etl("down")[0] == 0
    assert docker.calls()[0].split()[0] == "--project-name"
