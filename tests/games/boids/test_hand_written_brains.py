"""Brains as people write them with `http.server`, faults included."""

import pytest

from tests.games.boids.brains import _Handler
from tests.support.host import eventually


@pytest.mark.parametrize("version", ["HTTP/1.0", "HTTP/1.1"])
def test_a_heartbeat_counts_even_with_a_body(serve, brain, monkeypatch, version):
    reply = f"{version} 200 OK\r\nContent-Length: 2\r\n\r\nok".encode()
    monkeypatch.setattr(_Handler, "protocol_version", version)
    monkeypatch.setattr(_Handler, "do_HEAD", lambda handler: handler.wfile.write(reply))
    host, ant = serve(), brain()
    ant.register(host, "ant")
    assert len(eventually(lambda: ant.requests)[0]["boids"]) == 5
