"""Discord's gateway: a session for each shard, which keeps its events so that it can be resumed."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.support.loopback import payloads
from tests.support.loopback.waiting import Watched

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self, socket, transport):
        self.id = str(payloads.snowflake())
        self.socket, self.transport = socket, transport
        self.sequence = 0
        self.kept = deque(maxlen=1_000)
        self._servers = set()

    async def introduce(self, channel):
        """Discord tells a session of each server that the bot user is in."""
        if channel.has_bot and channel.server not in self._servers:
            self._servers.add(channel.server)
            await self.dispatch("GUILD_CREATE", payloads.server(channel.server))

    async def dispatch(self, name, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.kept.append((self.sequence, frame))
        if self.socket:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway(Watched):
    def __init__(self):
        super().__init__()
        self.url = None
        self.sessions = {}  # By shard.
        self.shards = 1
        self.logins = self.resumes = self.turned_away = 0
        self.close_code = None  # What to answer a login with, in place of READY.
        self.down = False

    def __repr__(self):
        return f"the gateway, after {self.logins} logins and {self.resumes} resumes"

    def drop(self, *, resumable=True):
        """Cut every connection with no goodbye, as a network does."""
        for session in self.sessions.values():
            session.socket = None
            session.transport.abort()
            session.id = session.id if resumable else None

    async def serve(self, request):
        if self.down:
            self.turned_away += 1
            self.changed()
            raise web.HTTPBadGateway
        socket = web.WebSocketResponse()
        with suppress(ConnectionError):
            await socket.prepare(request)
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(socket, request.transport, **frame.json())
                    self.changed()
        return socket

    async def _hear(self, socket, transport, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op == IDENTIFY and self.close_code:
            await socket.close(code=self.close_code)
        elif op == IDENTIFY:
            await self._log_in(Session(socket, transport), *d.get("shard", (0, 1)))
        elif op == RESUME:
            await self._resume(socket, transport, d["session_id"], d["seq"])

    async def _log_in(self, session, shard, shards):
        self.sessions[shard], self.shards = session, shards
        ready = {"user": payloads.user(payloads.BOT), "guilds": [], "shard": [shard, shards]}
        await session.dispatch("READY", ready | {"session_id": session.id, "resume_gateway_url": self.url})
        self.logins += 1

    async def _resume(self, socket, transport, session_id, last_seen):
        session = next((each for each in self.sessions.values() if each.id and each.id == session_id), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        for sequence, frame in list(session.kept):
            if sequence > last_seen:
                await socket.send_str(frame)
        session.socket, session.transport = socket, transport
        await session.dispatch("RESUMED", {})
        self.resumes += 1
