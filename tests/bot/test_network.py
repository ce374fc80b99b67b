"""`run` and `doctor` name a fault of the network with its cure, and never blame the token for it."""

import shutil
import socket
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import aiohttp
import pytest

from bot.cli.network import network_fault
from bot.config import Settings
from tests.bot.test_cli import president


@pytest.fixture
def untrusted_address(tmp_path):
    """A server on loopback whose certificate nobody has signed."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    subprocess.run(
        [*make.split(), "-keyout", "key", "-out", "cert"], cwd=tmp_path, capture_output=True, check=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}/api/v10"
        server.shutdown()


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_a_certificate_that_cannot_be_verified_is_named(tmp_path, untrusted_address, command):
    done = president(tmp_path, command, DISCORD_TOKEN="made.up", DISCORD_API_URL=untrusted_address)
    told = done.stdout + done.stderr
    assert done.returncode == 1
    assert "could not verify its certificate" in told
    assert "SSL_CERT_FILE" in told
    assert "DISCORD_TOKEN" not in told
    assert "Reset Token" not in told


def test_a_refused_connection_is_named(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        done = president(tmp_path, "run", DISCORD_TOKEN="made.up", DISCORD_API_URL=address)
    assert done.stderr.endswith("the connection was refused.\nCheck the network, then DISCORD_API_URL.\n")


def certificate_error(code):
    error = ssl.SSLCertVerificationError()
    error.verify_code = code
    return aiohttp.ClientConnectorCertificateError(None, error)


@pytest.mark.parametrize(
    ("platform", "error", "told"),
    [
        ("darwin", certificate_error(20), "Install Certificates.command"),
        ("linux", certificate_error(20), "ca-certificates"),
        ("darwin", certificate_error(9), "date and time"),
        ("linux", aiohttp.ClientConnectorError(None, socket.gaierror(-2, "unknown")), "DNS"),
        ("linux", TimeoutError(), "no answer came in time"),
    ],
)
def test_each_fault_has_its_own_cure(monkeypatch, platform, error, told):
    monkeypatch.setattr(sys, "platform", platform)
    assert told in " ".join(network_fault(error, Settings()))
