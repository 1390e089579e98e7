"""The health check and the nginx settings, against a stand-in dashboard on loopback."""

import json
import socket
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from benchmarks.harness import ROOT, free_port
from tests import nginx


class StandIn(BaseHTTPRequestHandler):
    """Notes each request's Host, and is healthy at one path only."""

    def do_GET(self):
        self.server.hosts.append(self.headers["Host"])
        self.send_response(200 if self.path == self.server.healthy_path else 404)
        self.end_headers()


@pytest.fixture
def dashboard():
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.hosts, server.healthy_path = [], "/dice/_stcore/health"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def check_health(port, base, **environment):
    """Run the Dockerfile's own command."""
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    (line,) = (line for line in lines if line.startswith("HEALTHCHECK"))
    _python, *arguments = json.loads(line.split(" CMD ")[1])
    environment |= {"STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_BASE_URL_PATH": base}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(("base", "prefix"), [("", ""), ("dice", "/dice"), ("/a/b/", "/a/b")])
def test_the_health_check_follows_the_port_and_the_base_path(dashboard, base, prefix):
    dashboard.healthy_path = f"{prefix}/_stcore/health"
    assert check_health(dashboard.server_port, base).returncode == 0


def test_the_health_check_ignores_proxies(dashboard):
    proxy = f"http://127.0.0.1:{free_port()}"
    result = check_health(dashboard.server_port, "dice", HTTP_PROXY=proxy, http_proxy=proxy)
    assert result.returncode == 0


def test_the_health_check_fails_with_the_reason(dashboard):
    lost, silent = check_health(dashboard.server_port, "other"), check_health(free_port(), "")
    assert (lost.returncode, silent.returncode) == (1, 1)
    assert "answered 404" in lost.stderr
    assert "No answer" in silent.stderr


@pytest.fixture
def proxy(dashboard, tmp_path):
    with nginx.in_front_of(dashboard.server_port, tmp_path) as server:
        yield server


def get_through(proxy, headers=""):
    """HTTP/1.0 may leave the Host header out, as HTTP/3 does."""
    with socket.create_connection(("127.0.0.1", proxy.port), timeout=5) as connection:
        connection.sendall(f"GET /dice/_stcore/health HTTP/1.0\r\n{headers}\r\n".encode())
        with connection.makefile() as response:
            assert "200" in response.readline()


@pytest.mark.parametrize("host", ["dice.example", "dice.example:8443"])
def test_nginx_passes_the_host_as_the_browser_wrote_it(proxy, dashboard, host):
    get_through(proxy, f"Host: {host}\r\n")
    assert dashboard.hosts == [host]


def test_nginx_makes_up_a_missing_host(proxy, dashboard):
    get_through(proxy)
    assert dashboard.hosts == [f"dice.example:{proxy.port}"]
