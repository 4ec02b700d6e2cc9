"""A server with no settings at all is a safe one."""

import http.client
import stat
import tomllib

import pytest

from tests.support.bot import refusal
from tests.support.server import ROOT, Server


@pytest.fixture
def client(server):
    return server.stranger()


def test_start_up_says_where_it_is_and_how_to_make_an_admin(server):
    assert f"Toadstool is at {server.url}" in server.output
    assert "createsuperuser" in server.output


def test_the_secret_key_is_generated_and_private(server, client):
    assert client.get(f"{server.url}/admin/login/").status_code == 200
    key = server.data_dir / "secret_key"
    assert len(key.read_text()) > 60
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("path", "status"), [("/", 200), ("/admin/login/", 200), ("/api/v1/docs", 200), ("/nowhere", 404)]
)
def test_every_page_has_the_security_policy_and_no_debug_output(server, client, path, status):
    reply = client.get(server.url + path)
    assert reply.status_code == status
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'self'")
    assert "URLconf" not in reply.text


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:8000", 200),
        ("[::1]", 200),
        ("localhost", 200),
        ("den.local", 200),
        ("evil.example", 400),
    ],
)
def test_addresses_and_local_names_are_served_but_a_strangers_domain_is_not(client, host, status):
    assert client.get("rooms", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("path", ["rooms/a%00b", "featured?current=%00", "../../admin/login/?next=%00"])
def test_nul_in_a_url(client, path):
    assert refusal(client.get(path)) == (400, "bad_url")


def test_a_content_type_that_django_cannot_parse(client):
    reply = client.get("rooms", headers={"Content-Type": "application/json; charset*=bogus''%41"})
    assert refusal(reply) == (400, "bad_header")


def test_stray_requests_get_a_plain_answer_and_leave_no_traceback(server, client):
    mislabelled = client.post("guests", content=b"{}", headers={"Content-Type": "multipart/form-data"})
    assert mislabelled.status_code == 201
    assert client.post(f"{server.url}/healthz").json()["status"] == "ok"
    assert "Upgrade" in client.get(f"{server.url}/ws/v1/lobby").json()["detail"]
    assert refusal(client.get("rooms?" + "a=1&" * 2000)) == (400, "bad_request")
    assert "Traceback" not in server.output


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_every_limit(client, chunked):
    body = [b"x" * 2**20] * 17
    reply = client.post("audits", content=iter(body) if chunked else b"".join(body))
    assert refusal(reply) == (413, "too_large")
    assert "16 MiB" in reply.text


@pytest.mark.parametrize(
    "path",
    [
        "../../manage.py",
        "../../manage.0123456789ab.py",
        "..%2f..%2fmanage.py",
        "toadstool",
        "toadstool/boot.js/x",
    ],
)
def test_only_static_files_are_served(server, path):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)  # which sends the path as it is
    connection.request("GET", f"/static/{path}")
    assert connection.getresponse().status == 404
    connection.close()


def test_help_and_version_are_toadstools_and_not_djangos(server):
    overview = server.manage("--help").stdout
    assert "verify           Audit a log" in overview
    assert "runserver" not in overview
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert server.manage("--version").stdout == f"{project['version']}\n"


def test_a_port_in_use_is_explained(server, tmp_path):
    second = Server(tmp_path, DATABASE_URL="").manage("serve", "--port", str(server.port), check=False)
    assert second.returncode == 1
    assert "Try another --port" in second.stderr


def test_verify_needs_no_server_database_or_data_directory(server, tmp_path):
    ann = server.guest()
    room = ann.create("festival")
    head = ann.play(room, {"type": "invite", "name": "Zoë\u2028Zed"})["event"]["hash"]
    log = tmp_path / "game.jsonl"
    log.write_bytes(ann.export(room))
    elsewhere = {
        "TOADSTOOL_DATA_DIR": str(tmp_path / "unused"),
        "DATABASE_URL": "postgresql://127.0.0.1:1/none",
    }

    def verify(*arguments):
        result = server.manage("verify", *arguments, check=False, **elsewhere)
        return result.returncode, result.stdout + result.stderr

    assert verify(log, "--head", head.upper()) == (0, f"Sound: 2 events, ending at {head}.\n")
    assert verify(log, "--head", room["head"])[0] == 1
    log.write_bytes(log.read_bytes().replace(b"Zed", b"Rook"))
    assert verify(log) == (
        1,
        "Not sound: line 2: The hash does not match the event, so one of them was altered.\n",
    )
    assert "No such file" in verify("missing.jsonl")[1]
    assert not (tmp_path / "unused").exists()
