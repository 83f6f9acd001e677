"""Fetching the files under `sources`, from a server that the tests start."""

import hashlib
import threading
import unicodedata
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

import pytest

CONTENT = b"net_weight\n29.3\n29.2\n"


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.requests += 1
            name = unquote(self.path)
            self.send_response(200 if name in ("/boxes.csv", "/cut.csv", "/私の 箱.csv") else 404)
            self.send_header("Content-Length", str(len(CONTENT) + 9 * (name == "/cut.csv")))
            self.end_headers()
            self.wfile.write(CONTENT)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def config(server, name="boxes.csv", content=CONTENT):
    url = f"http://127.0.0.1:{server.server_port}/{name}"
    return f"sources: {{a.csv: {{url: '{url}', sha256: '{hashlib.sha256(content).hexdigest()}'}}}}"


def test_downloads_once_and_a_second_run_does_nothing(project, server):
    project.write("config.yaml", config(server))
    project.run("tables")
    assert project.table("measurements")["net_weight"].tolist() == [29.3, 29.2]
    assert "Nothing to be done" in project.run("tables")
    assert server.requests == 1


def test_a_file_in_place_is_used_as_it_is(read, server):
    assert len(read(CONTENT, config(server)).packs) == 2
    assert server.requests == 0


def test_a_different_file_in_place_is_left_alone(refusal, server):
    assert "checksum differs" in refusal("net_weight / 30.1", config(server))
    assert Path("data/raw/a.csv").read_text() == "net_weight\n30.1"


def test_a_wrong_or_missing_download_is_not_saved(refusal, server):
    assert "not saved" in refusal({}, config(server, content=b"other"))
    assert "404" in refusal({}, config(server, name="gone.csv"))
    assert not list(Path().glob("data/raw/*"))


def test_a_cut_download_is_not_called_a_wrong_checksum(refusal, server):
    message = refusal({}, config(server, "cut.csv", CONTENT + b"29.1\n29.4"))
    assert "cut short" in message
    assert "checksum" not in message


@pytest.mark.parametrize("name", ["私の 箱.csv", quote("私の 箱.csv")])
def test_an_address_as_a_browser_shows_it_or_copies_it(read, server, name):
    assert len(read({}, config(server, name)).packs) == 2


def test_a_file_in_place_under_another_unicode_form(read, server):
    files = {unicodedata.normalize("NFD", "é.csv"): CONTENT}
    assert len(read(files, config(server).replace("a.csv", "é.csv")).packs) == 2
    assert server.requests == 0
