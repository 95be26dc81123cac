"""A server on loopback that plays Discord's REST API and gateway, as its documentation describes them."""

import json
import time
from collections import defaultdict
from contextlib import asynccontextmanager

from aiohttp import web

from tests.support.loopback import payloads
from tests.support.loopback.exchange import Exchange, Fault, Message
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.waiting import Watched

TOKEN = "a-made-up.token_for.the-loopback-server"


class Discord(Watched):
    def __init__(self):
        super().__init__()
        self.port = None
        self.gateway = Gateway()
        self.exchanges = {}  # By token.
        self.syncs = []
        self.sync_fault = None
        self.login_limit = {"total": 1_000, "remaining": 1_000, "reset_after": 86_400_000}
        self.posts = defaultdict(list)  # By channel, as are the next two.
        self.refused_posts = defaultdict(list)
        self.post_faults = {}

    def __repr__(self):
        return f"Discord, with posts {[post.title for posts in self.posts.values() for post in posts]}"

    def prepare(self, player, channel, command, /, **options):
        exchange = Exchange(player, channel, command, options)
        self.exchanges[exchange.token] = exchange
        return exchange

    async def send(self, exchange):
        session = self.gateway.sessions[exchange.channel.shard(self.gateway.shards)]
        await session.introduce(exchange.channel)
        exchange.sent_at = time.perf_counter()
        await session.dispatch("INTERACTION_CREATE", exchange.payload)
        return exchange

    async def begin(self, player, channel, command, /, **options):
        return await self.send(self.prepare(player, channel, command, **options))

    async def attempt(self, player, channel, command, /, **options):
        """Use a command, and return its first card."""
        return await (await self.begin(player, channel, command, **options)).card()

    async def use(self, player, channel, command, /, **options):
        card = await self.attempt(player, channel, command, **options)
        assert not card.refusal, card.text
        return card

    def routes(self):
        api, original = "/api/v10", "/webhooks/{id}/{token}/messages/@original"
        return [
            web.get("/gateway/", self.gateway.serve),
            web.get(api + "/users/@me", _as_bot(lambda *_: payloads.user(payloads.BOT))),
            web.get(api + "/oauth2/applications/@me", _as_bot(lambda *_: payloads.application())),
            web.get(api + "/gateway/bot", _as_bot(self._describe_gateway)),
            web.put(api + "/applications/{id}/commands", _as_bot(self._sync)),
            web.post(api + "/channels/{id}/messages", _as_bot(self._post)),
            web.post(api + "/interactions/{id}/{token}/callback", self._replying("respond")),
            web.post(api + "/webhooks/{id}/{token}", self._replying("follow_up")),
            web.patch(api + original, self._replying("edit")),
            web.delete(api + original, self._replying("delete")),
        ]

    def _describe_gateway(self, *_):
        limit = {"session_start_limit": self.login_limit} if self.login_limit else {}
        return {"url": self.gateway.url, "shards": 1} | limit

    def _sync(self, _, definitions, __):
        self.syncs.append(definitions)
        if self.sync_fault:
            raise self.sync_fault
        stored = {"id": "1", "application_id": str(payloads.APPLICATION), "description": ""}
        return [stored | {"name": each["name"], "type": each["type"]} for each in definitions]

    def _post(self, path, body, files):
        channel_id = int(path["id"])
        fault = self.post_faults.get(channel_id)
        (self.refused_posts if fault else self.posts)[channel_id].append(Message(body, files))
        self.changed()
        if fault:
            raise fault
        return payloads.message(channel_id, payloads.snowflake(), body)

    def _replying(self, step):
        def reply(path, body, files):
            exchange = self.exchanges.get(path["token"])
            if exchange is None:
                raise Fault(404, 10015)
            kind, said = (body["type"], body.get("data") or {}) if step == "respond" else (None, body)
            exchange.receive(step, kind, Message(said, files))
            message = payloads.message(exchange.channel.id, payloads.snowflake(), said)
            if step != "respond":
                return message
            return {
                "interaction": {"id": path["id"], "type": 2},
                "resource": {"type": kind, "message": message},
            }

        async def handle(request):
            return await _answer(request, reply)

        return handle


def _as_bot(work):
    async def handle(request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        return await _answer(request, work)

    return handle


async def _answer(request, work):
    try:
        return _json(work(request.match_info, *await _read(request)))
    except Fault as fault:
        return _json({"message": "Refused", "code": fault.code, "retry_after": 0.05}, fault.status)
    except ConnectionError:  # The bot was killed in the middle of a request.
        return _json({}, 400)


async def _read(request):
    """The JSON and the names of any files."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), []
    body, files = {}, []
    async for part in await request.multipart():
        content = await part.read()
        if part.filename:
            files.append(part.filename)
        else:
            body = json.loads(content)
    return body, files


def _json(data, status=200):
    # discord.py wants no charset, and without Via it takes a 429 for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


@asynccontextmanager
async def loopback():
    discord, app = Discord(), web.Application(client_max_size=20_000_000)
    app.add_routes(discord.routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=2_048).start()
        discord.port = runner.addresses[0][1]
        discord.gateway.url = f"ws://127.0.0.1:{discord.port}/gateway/"
        yield discord
    finally:
        await runner.cleanup()
