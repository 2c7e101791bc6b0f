import ssl
import subprocess

import pytest

import etl
from graphstore import StoreError
from graphstore.errors import InputError
from tests.nebula.cures import raises_in_terminal
from tests.nebula.standin import StandIn


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Signed by itself, for localhost, with its key in the same file."""
    path = tmp_path_factory.mktemp("tls") / "localhost.pem"
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    try:
        subprocess.run(["openssl", *options.split(), "-keyout", path, "-out", path], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs openssl to make a certificate")
    return path


@pytest.fixture
def secure(certificate, monkeypatch):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    monkeypatch.setenv("HANDLE_NEBULA_CA", str(certificate))
    monkeypatch.delenv("HANDLE_NEBULA_PASSWORD", raising=False)
    standin = StandIn(context)
    yield standin
    standin.stop()


def send(address):
    with etl.open_store(address) as store:
        store.query("SHOW TAGS")


def test_a_statement_reaches_a_trusted_server(secure):
    send(secure.address.replace("127.0.0.1", "localhost"))
    assert secure.sent("SHOW TAGS") == ["SHOW TAGS"]


def test_no_login_is_sent_to_a_server_of_another_name(secure):
    with pytest.raises(StoreError, match=r"certificate .* was refused \(IP address mismatch"):
        send(secure.address)
    assert secure.logins == 0


def test_nor_to_one_that_the_system_does_not_trust(secure, monkeypatch):
    monkeypatch.delenv("HANDLE_NEBULA_CA")
    monkeypatch.setenv("HANDLE_NEBULA_TLS", "1")
    with raises_in_terminal(StoreError, r"was refused \(self.signed.*HANDLE_NEBULA_CA"):
        send(secure.address.replace("127.0.0.1", "localhost"))
    assert secure.logins == 0


@pytest.mark.parametrize(("variable", "value"), [("HANDLE_NEBULA_CA", __file__), ("HANDLE_NEBULA_TLS", "ca.pem")])
def test_a_bad_setting_is_never_taken_to_mean_plain_text(server, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(InputError, match="HANDLE_NEBULA_CA"):
        send(server.address)
