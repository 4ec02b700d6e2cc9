"""A player that uses the public API, over a real connection or in this process."""

import asyncio
import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx
from django.test import Client

from tests.support.sockets import Socket


class InProcess(httpx.BaseTransport):
    """Hands requests to Django in the calling thread, so a test can also reach the database."""

    def handle_request(self, request):
        headers = {k: v for k, v in request.headers.items() if k not in ("content-type", "content-length")}
        reply = Client(enforce_csrf_checks=True).generic(
            request.method,
            request.url.raw_path.decode(),
            request.read(),
            request.headers.get("content-type", ""),
            headers=headers,
        )
        content = b"".join(_collect(reply)) if reply.streaming else reply.content
        cookies = [("set-cookie", cookie.OutputString()) for cookie in reply.cookies.values()]
        stream = httpx.ByteStream(content)
        return httpx.Response(reply.status_code, headers=[*reply.items(), *cookies], stream=stream)


def _collect(reply):
    # On a thread of its own, because Playwright may be running an event loop on this one.
    async def chunks():
        return [chunk async for chunk in reply]

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, chunks()).result()


def room_id(room):
    return room if isinstance(room, str) else room["id"]


class Bot:
    """With no name it is a stranger: it has no token."""

    def __init__(self, name=None, url=None, token=None):
        self.url = url or "http://localhost"
        transport = httpx.HTTPTransport(verify=False) if url else InProcess()
        self.http = httpx.Client(base_url=f"{self.url}/api/v1/", transport=transport, timeout=60)
        self.token = token
        if name is not None and token is None:
            self.token = ok(self.post("guests", {"name": name}))["token"]
        if self.token:
            self.http.headers["Authorization"] = f"Bearer {self.token}"

    def get(self, path, **options):
        return self.http.get(path, **options)

    def post(self, path, json=None, **options):
        return self.http.post(path, json=json, **options)

    def delete(self, path, json=None, **options):
        return self.http.request("DELETE", path, json=json, **options)

    def create(self, game, options=None, visibility="public"):
        return ok(self.post("rooms", {"game": game, "options": options or {}, "visibility": visibility}))

    def join(self, room):
        return ok(self.post(f"rooms/{room['id']}/join", {"invite": room["invite"]}))["seat"]

    def act(self, room, action, id=None):
        return self.post(f"rooms/{room_id(room)}/actions", {"id": id or uuid.uuid4().hex, "action": action})

    def play(self, room, action, id=None):
        return ok(self.act(room, action, id))

    def room(self, room, **query):
        return ok(self.get(f"rooms/{room_id(room)}", params=query))

    def state(self, room):
        return self.room(room)["state"]

    def export(self, room):
        return self.get(f"rooms/{room_id(room)}/log").raise_for_status().content

    def log(self, room):
        return [json.loads(line) for line in self.export(room).split(b"\n") if line]

    def socket(self, room, since=None, **options):
        query = "" if since is None else f"?since={since}"
        return Socket(f"{self.url}/ws/v1/rooms/{room_id(room)}{query}", self.token, **options)


def ok(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json()


def refusal(response):
    """The status and code of an error, which must also hold a sentence."""
    problem = response.json()
    assert set(problem) == {"code", "detail"}, problem
    assert " " in problem["detail"]
    return response.status_code, problem["code"]
