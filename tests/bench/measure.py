"""Runs a command, and returns its time and peak memory. For Linux."""

import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

PATIENCE_SECONDS = 120
POLL_SECONDS = 0.002


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mib: float


def run(command: list[str], folder: Path) -> Cost:
    # GNU time reports the peak, because a child of this process would start with Python's own.
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["time", "--format", "%U %S %M", "--output", report.name, *command]
        os.sync()
        start = time.perf_counter()
        result = subprocess.run(timed, cwd=folder, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
        if result.returncode != 0:
            raise SystemExit(f"{' '.join(command)} failed in {folder}:\n{result.stderr}")
        user, system, peak_kib = map(float, report.read().split())
    return Cost(seconds, user + system, peak_kib / 1024)


def size_mib(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 2**20


@contextmanager
def serving(kaisetsu: str, folder: Path) -> Iterator[Callable[[str, str], None]]:
    """Gives a function that waits until a page of the running `kaisetsu serve` holds a text."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [kaisetsu, "serve", "--port", str(port)]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def fetch(page: str) -> str:
        connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        try:
            connection.request("GET", f"/{page}")
            return connection.getresponse().read().decode()
        except ConnectionError:
            return ""
        finally:
            connection.close()

    def wait_for(page: str, text: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while server.poll() is None and time.monotonic() < deadline:
            if text in fetch(page):
                return
            time.sleep(POLL_SECONDS)
        raise SystemExit(f"{' '.join(command)} never showed {text!r} in {page}")

    try:
        yield wait_for
    finally:
        server.terminate()
        server.wait()
