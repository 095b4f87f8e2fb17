"""Under a path, behind nginx with TLS, by the configuration that the manual gives."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, suppress
from http.client import HTTPSConnection

import pytest

from tests.table.support import ORCHARD
from tests.web.support import PATIENCE, ROOT, Client, RefusedError, fetch, running_server

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
MANUAL = (ROOT / "docs/serving.md").read_text(encoding="utf-8")
CERTIFY = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test"
AROUND = """daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
http {{
  access_log access.log;
  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t;
  scgi_temp_path t;
  {upstream}
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    {locations}
  }}
}}"""

pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed"
)


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [one.getsockname()[1] for one in held]


def start_nginx(stack, folder, port, backends):
    one_server, several = re.findall(r"(?s)```nginx\n(.*?)```", MANUAL)
    upstream, _, routed = several.partition("location")
    config = AROUND.format(port=port, upstream=upstream, locations=f"{one_server}location{routed}")
    for shown, real in zip((8323, 8324), backends, strict=True):
        config = config.replace(f":{shown}", f":{real}")
    (folder / "nginx.conf").write_text(config)
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(
        f"openssl {CERTIFY} {files}".split(), cwd=folder, check=True, capture_output=True
    )
    nginx = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
    stack.callback(nginx.wait, PATIENCE)
    stack.callback(nginx.terminate)
    while nginx.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    pytest.fail((folder / "error.log").read_text())


def test_two_servers_share_their_tables_behind_one_address(tmp_path):
    port, *backends = free_ports(3)
    origin = f"https://127.0.0.1:{port}"
    with ExitStack() as stack:
        start_nginx(stack, tmp_path, port, backends)
        shared = "--url", f"{origin}/games", "--port"
        shutil.copytree(ORCHARD, tmp_path / "orchard")
        first = stack.enter_context(running_server(tmp_path, *shared, backends[0]))
        stack.enter_context(running_server(tmp_path, *shared, backends[1]))
        assert "█" in first.printed and first.url == f"{origin}/games/"
        # As a proxy that strips the path would ask.
        assert fetch(f"http://127.0.0.1:{backends[0]}/strings/en.json").body == b"{}"
        trust = ssl.create_default_context(cafile=tmp_path / "cert.pem")

        def get(path):
            connection = HTTPSConnection("127.0.0.1", port, context=trust, timeout=PATIENCE)
            stack.callback(connection.close)
            connection.request("GET", f"/games/{path}")
            response = connection.getresponse()
            assert response.status == 200, path
            return response.read().decode(errors="replace")

        def visit(link):
            return stack.enter_context(Client(link, ssl=trust, origin=origin)).arrive()

        assert list(map(get, re.findall(r'(?:src|href)="(?!#)([^"]+)"', get(""))))
        lobby, tokens = visit(first.lobby_link), []
        guests = visit(first.links[1])
        with pytest.raises(RefusedError, match="Only the host"):
            guests.ask("saves")
        for _ in range(3):
            made = lobby.ask("create", game=lobby.lobby["games"][-1]["id"], humans=2, name="Ann")
            host = visit(f"{first.url}#t={made['table']}&k={made['token']}")
            guests.until(lambda table=host.table: table in str(guests.lobby))
            [listed] = guests.lobby["tables"]
            guest = visit(f"{first.url}#t={listed['table']}&k={listed['token']}")
            assert not guest.room["you"]["is_host"]
            guest.ask("sit", name="Ben")
            assert host.arrive().update["names"] == ["Ann", "Ben"]
            tokens += [*host.tokens, *guest.tokens]
        assert "Quince" in get(host.room["cards"])
    logs = (tmp_path / "access.log").read_text() + (tmp_path / "error.log").read_text()
    assert f"/games/t/{host.table}/ws" in logs and first.errors == ""
    assert not any(token in logs for token in (*tokens, *lobby.tokens))
