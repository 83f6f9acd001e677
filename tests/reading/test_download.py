import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

CONTENT = b"net_weight\n29.3\n29.2\n"


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.requests += 1
            self.send_response(200 if self.path == "/boxes.csv" else 404)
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
