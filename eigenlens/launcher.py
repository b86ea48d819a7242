"""Starts the app and opens it in a browser."""

import argparse
import os
import socket
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import psutil

LOOPBACK = "127.0.0.1"
_DEFAULT_PORTS = range(8501, 8601)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="eigenlens", description="See the linear algebra behind machine learning.")
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--lan", action="store_true", help="let anyone on the local network open it")
    parser.add_argument(
        "--base-path",
        default=os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", ""),
        metavar="PATH",
        help="serve it under this URL path, behind a reverse proxy",
    )
    parser.add_argument(
        "--allow-host", action="append", default=[], metavar="NAME", help="also accept requests for this host name"
    )
    options = parser.parse_args(arguments)
    if options.port is not None and not 0 < options.port < 2**16:
        parser.error("--port takes a number from 1 to 65535")
    port = next(filter(_is_port_free, [options.port] if options.port else _DEFAULT_PORTS), None)
    if port is None:
        parser.error("that port is in use or reserved: choose another with --port")

    base_path = options.base_path.strip("/")
    url_path = f"/{base_path}/" if base_path else ""
    url, extra_hosts = f"http://localhost:{port}{url_path}", options.allow_host
    flags = [f"--server.port={port}", "--logger.hideWelcomeMessage=true"]
    print(f"Eigenlens is starting at {url} (Ctrl+C stops it).", flush=True)
    if base_path:
        flags.append(f"--server.baseUrlPath={base_path}")
    if options.lan:
        addresses = _list_network_addresses()
        flags.append("--server.address=0.0.0.0")
        extra_hosts += addresses
        urls = " or ".join(f"http://{address}:{port}{url_path}" for address in addresses)
        print("Anyone on this network can open it, with no password.")
        print(f"Its address there: {urls or 'none, since no network is connected'}", flush=True)
    if extra_hosts:
        flags += [f"--server.allowedHosts={host}" for host in ("localhost", LOOPBACK, *extra_hosts)]
    if not options.no_browser:
        threading.Thread(target=_open_browser_when_ready, args=[port, url], daemon=True).start()

    from streamlit.web.cli import main as run_streamlit

    run_streamlit(["run", str(_find_app_script()), *flags], prog_name="streamlit")


def _find_app_script() -> Path:
    """A wheel puts app.py inside this package; a checkout has it one level up."""
    package_directory = Path(__file__).resolve().parent
    script = package_directory / "app.py"
    return script if script.exists() else package_directory.parent / "app.py"


def _is_port_free(port: int) -> bool:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def _list_network_addresses() -> list[str]:
    return [
        entry.address
        for interface in psutil.net_if_addrs().values()
        for entry in interface
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]


def _open_browser_when_ready(port: int, url: str) -> None:
    while True:
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                break
        time.sleep(0.1)
    webbrowser.open(url)
