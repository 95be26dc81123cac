"""Two processes on one PostgreSQL database, each with a shard of its own."""

import asyncio

import pytest
import pytest_asyncio
from sqlalchemy import text

from bot.model.events import Acted, Resolved
from bot.store.admin.migrating import _ONE_AT_A_TIME
from tests.support.databases import POSTGRES
from tests.support.loopback import stored
from tests.support.loopback.payloads import Channel, Player, server_on
from tests.support.loopback.play import QUICK_TICK, Party
from tests.support.table import BRAK

pytestmark = [
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.skipif(not POSTGRES, reason="needs TEST_POSTGRES_URL"),
]
_WAITING = "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database AND datname = current_database()"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def processes(shared_host):
    """Both find an empty database, and are let into its migration at the same moment."""
    options = {"constants": QUICK_TICK, "shifted": True, "SHARD_COUNT": 2}
    async with stored.writing(shared_host.database_url) as connection, asyncio.timeout(60):
        await connection.execute(_ONE_AT_A_TIME)
        both = [await shared_host.launch(SHARD_IDS=shard, **options) for shard in (0, 1)]
        while await connection.scalar(text(_WAITING + " WHERE NOT granted")) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    for process in both:
        await process.says("is running")
    return both


@pytest.fixture
def discord(shared_host, processes):
    yield shared_host.discord
    assert not any(process.errors for process in processes), processes


def on_shard(shard):
    return Channel(server_on(shard, 2))


async def send_to(shard, discord, exchange):
    """Discord sends a server's events to two processes only while shards are being moved."""
    await discord.gateway.sessions[shard].dispatch("INTERACTION_CREATE", exchange.payload)
    return exchange


async def test_they_migrate_once(shared_host, discord):
    assert len(await stored.rows(shared_host.database_url, text("SELECT * FROM alembic_version"))) == 1
    assert sorted(discord.gateway.sessions) == [0, 1]
    assert len(discord.syncs) == 1


async def test_no_update_is_lost_and_none_counts_twice(shared_host, discord):
    party = await Party(discord, on_shard(0)).open()
    attacks = [await send_to(n % 2, discord, party.attack(Player(f"Player {n}"))) for n in range(30)]
    assert not any([(await attack.card()).refusal for attack in attacks])
    resolve = party.resolve()
    for shard in (0, 1):
        await send_to(shard, discord, resolve)
    await resolve.until(lambda: len({message.title for message in resolve.tried if message.title}) == 2)
    (steps,) = await stored.steps_in(shared_host.database_url, party.channel)
    assert len({acted.who.name for acted in stored.events(steps, Acted)}) == 30
    assert len(stored.events(steps, Resolved)) == 1


async def test_a_character_joins_only_one_of_two_fights(discord):
    pat, parties = Player("Pat"), [await Party(discord, on_shard(shard)).open() for shard in (0, 1)]
    await discord.use(pat, parties[0].channel, "character import", sheet=BRAK)
    joins = [await discord.begin(pat, party.channel, "fight join", character="Brak") for party in parties]
    assert sorted([(await join.card()).refusal for join in joins]) == [False, True]


async def test_neither_serves_a_stale_setting(discord):
    gm, channel = Player("Gwen"), on_shard(0)
    for edition in ("5e", "deluxe", "1e"):
        await discord.use(gm, channel, "rules edition", name=edition)
        roll = await send_to(1, discord, discord.prepare(gm, channel, "roll", dice="2d6"))
        assert edition in (await roll.card()).body["embeds"][0]["footer"]["text"]


async def test_each_deadline_fires_once(shared_host, discord):
    parties = [await Party(discord, on_shard(n % 2)).open(deadline="1h") for n in range(6)]
    posts = [discord.posts[party.channel.id] for party in parties]
    shared_host.advance(hours=2)
    await discord.until(lambda: all(posts))
    # A twin shares a shard, as when a process is replaced before the old one has stopped.
    sessions = dict(discord.gateway.sessions)
    twin = await shared_host.start(constants=QUICK_TICK, shifted=True, SHARD_COUNT=2, SHARD_IDS=0)
    shared_host.advance(hours=2)
    await discord.until(lambda: all(len(each) > 1 for each in posts))
    assert await twin.stop() == 0
    discord.gateway.sessions = sessions

    assert [[post.title[:7] for post in each] for each in posts] == [["Round 1", "Round 2"]] * 6
    fights = await stored.steps_in(shared_host.database_url, *(party.channel for party in parties))
    assert [len(stored.events(steps, Resolved)) for steps in fights] == [2] * 6
