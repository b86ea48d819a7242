"""Starting the app, and what it refuses. Everything here talks to our own server over loopback."""

import json
import os
import socket
import subprocess
import sys
from http.client import HTTPConnection

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.browser.driver import ROOT, Server

REQUEST = json.dumps({"path": "transform", "session": "0" * 32})


def request_status(server, method, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request(method, path, body, headers)
    return connection.getresponse().status


def open_socket(server, path="/live/frames", **options):
    return connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None, **options)


def list_listening_addresses(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {connection.laddr.ip for connection in sockets if connection.status == psutil.CONN_LISTEN}


@pytest.mark.parametrize("path", ["/", "/live/main.js", "/_stcore/health"])
def test_a_foreign_host_or_origin_is_refused(server, path):
    assert request_status(server, "GET", path) == 200
    assert request_status(server, "GET", path, Host="other.invalid") == 400
    assert request_status(server, "GET", path, Origin="http://other.invalid") == 403
    assert request_status(server, "GET", path, Origin="http://127.0.0.1:1") == 403


@pytest.mark.parametrize("path", ["/live/frames", "/_stcore/stream"])
def test_a_foreign_page_gets_no_socket(server, path):
    with pytest.raises(InvalidStatus):
        open_socket(server, path, origin="http://other.invalid")


@pytest.mark.parametrize("message", ["{", "[" * 99_999, b"\x00", "x" * 9_000_000], ids=len)
def test_a_bad_message_closes_only_its_own_connection(server, message):
    with open_socket(server) as other_client, open_socket(server) as sender:
        with pytest.raises(ConnectionClosed):
            sender.send(message)
            sender.recv(30)
        other_client.send(REQUEST)
        assert b"data-handle" in other_client.recv(30)


def test_a_flood_of_requests_does_not_starve_another_client(server):
    with open_socket(server, close_timeout=0) as sender, open_socket(server) as other_client:
        for _ in range(2000):
            sender.send(REQUEST)
        other_client.send(REQUEST)
        assert b"data-handle" in other_client.recv(30)


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    assert request_status(server, "POST", "/live/upload/photo", **{"Content-Length": "300000000"}) == 413


def test_a_truncated_upload_leaves_the_app_working(tab):
    with socket.create_connection(("127.0.0.1", tab.server.port)) as connection:
        connection.sendall(b"POST /live/upload/x HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
    assert tab.open("transform").download_numbers()["kind"] == "distinct"


def test_the_launcher_listens_on_loopback_only(server):
    assert list_listening_addresses(server) == {"127.0.0.1"}


def test_streamlit_run_does_too_from_any_directory(new_tab, tmp_path):
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", "--server.port"]
    with Server(command, cwd=tmp_path) as server:
        assert new_tab(server).open("transform", A="0 -1;1 0").download_numbers()["kind"] == "complex"
        assert list_listening_addresses(server) == {"127.0.0.1"}
        assert request_status(server, "GET", "/", Host="other.invalid") == 400


def test_lan_serves_the_network_and_says_so(new_tab):
    with Server([sys.executable, "-m", "eigenlens", "--lan", "--no-browser", "--port"]) as server:
        assert new_tab(server).open("transform").download_numbers()["kind"] == "distinct"
        assert list_listening_addresses(server) == {"0.0.0.0"}
        assert "Anyone on this network can open it" in server.log
        for link in server.log.split("http://")[1:]:
            assert request_status(server, "GET", "/", Host=link.split()[0]) == 200
        assert request_status(server, "GET", "/", Host="other.invalid") == 400


def test_the_installed_wheel_runs_outside_the_checkout(new_tab, tmp_path):
    site = tmp_path / "site"
    install = ["pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", *install, ROOT], check=True)
    assert {path.name.split("-")[0] for path in site.iterdir()} == {"eigenlens", "bin"}
    command = [site / "bin" / "eigenlens", "--no-browser", "--port"]
    with Server(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}) as server:
        tab = new_tab(server).open("pca", lang="zh")
        tab.open("pca").upload_file(ROOT / "assets/samples/tables/iris.csv")
        assert tab.download_numbers()["rows_used"] == 150
        tab.open("image").upload_file(ROOT / "assets/samples/images/chelsea.webp")
        assert tab.download_file("Download PNG").startswith(b"\x89PNG")
        assert tab.open("quadratic", A="1 2;2 1").download_numbers()["definiteness"] == "indefinite"
        assert b"plotly" in tab.download_file("Download Plotly figure")
        assert tab.open("transform").download_file("Save picture as PDF").startswith(b"%PDF")
        assert tab.download_file("Save animation").startswith(b"GIF89a")
        expect(tab.open("deck").click("Open the 50-minute lecture").summary).to_contain_text("ready to present")
        assert list_listening_addresses(server) == {"127.0.0.1"}
        assert "Traceback" not in server.log
