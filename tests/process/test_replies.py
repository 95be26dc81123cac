"""Replies that Discord fails, delays or refuses, and a gateway that drops."""

import asyncio

import pytest
import pytest_asyncio

from bot.model.events import Acted, Resolved
from tests.support.loopback import stored
from tests.support.loopback.exchange import Fault
from tests.support.loopback.payloads import Channel, Player
from tests.support.loopback.play import PATIENT, Party
from tests.support.loopback.server import TOKEN

pytestmark = pytest.mark.asyncio(loop_scope="module")

RATE = 60


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def process(shared_host):
    return await shared_host.start(constants=PATIENT, LOG_LEVEL="DEBUG", COMMANDS_A_MINUTE=RATE)


@pytest.fixture
def discord(shared_host, process):
    yield shared_host.discord
    assert not process.errors, process
    secrets = [TOKEN, *shared_host.discord.exchanges]
    assert not any(secret in process.output for secret in secrets)


@pytest_asyncio.fixture(loop_scope="module")
async def party(discord):
    return await Party(discord).open()


async def rounds_fought(host, party):
    (steps,) = await stored.steps_in(host.database_url, party.channel)
    return len(stored.events(steps, Resolved))


def same_every_time(exchange):
    return len({message.text for message in exchange.tried if message.title}) == 1


@pytest.mark.parametrize("fault", [Fault(500), Fault(429)], ids=["failed", "rate-limited"])
async def test_a_reply_that_is_sent_again_is_the_same_roll(shared_host, discord, party, fault):
    resolve = party.resolve()
    resolve.faults = [fault]
    card = await (await discord.send(resolve)).card()
    assert card.title.startswith("Round 1")
    assert len(resolve.tried) > 1
    assert same_every_time(resolve)
    assert await rounds_fought(shared_host, party) == 1


async def test_a_late_reply_is_posted_to_the_channel(shared_host, discord, party):
    resolve = party.resolve()
    resolve.expired = True
    await discord.send(resolve)
    (post,) = await discord.until(lambda: discord.posts[party.channel.id])
    assert post.text == resolve.tried[-1].text
    assert post.pings == {party.player.id}
    assert await rounds_fought(shared_host, party) == 1


async def test_a_late_private_roll_stays_out_of_the_channel(discord, process):
    roll = discord.prepare(Player("Pat"), Channel(), "roll", dice="2d6", show="me")
    roll.expired = True
    await discord.send(roll)
    await process.says(f"{roll.id}: roll undelivered")
    assert not discord.posts[roll.channel.id]


async def test_the_round_follows_an_attack_whose_reply_only_seemed_to_fail(discord, party):
    await party.gm_uses("rules set", setting="auto-resolve", value="always")
    await party.gm_uses("fight resolve")
    attack = party.attack()
    attack.faults = [Fault(500, taken=True)]
    await discord.send(attack)
    await attack.until(lambda: any(card.title.startswith("Round 2") for card in attack.cards))
    assert len({card.text for card in attack.cards}) == 2


async def test_a_reply_that_automod_blocks_is_said_to_have_counted(shared_host, discord, party):
    resolve = party.resolve()
    resolve.faults = [Fault(400, 200000)]
    await discord.send(resolve)
    (told,) = await resolve.until(lambda: [message for message in resolve.shown if "counted" in message.text])
    assert told.private
    assert "AutoMod" in told.text
    assert await rounds_fought(shared_host, party) == 1


async def test_a_refused_attachment_still_posts_the_card(discord):
    roll = discord.prepare(Player("Pat"), Channel(), "roll", dice="5000d6")
    roll.refuses_files = True
    card = await (await discord.send(roll)).card()
    (first,) = [message for message in roll.tried if message.files]
    assert (card.title, card.files, card.private) == (first.title, [], False)
    assert "could not be attached" in card.text


async def test_a_slow_command_defers_and_keeps_its_visibility_and_pings(shared_host, discord, party):
    other = await Party(discord).open()
    unlucky = await Party(discord).open()
    async with stored.locked(shared_host.database_url):
        public = await discord.send(party.resolve())
        private = await discord.begin(other.player, other.channel, "fight undo")
        stumbling = await discord.send(unlucky.resolve())
        for exchange in (public, private, stumbling):
            await exchange.until(lambda exchange=exchange: exchange.deferred)
        stumbling.refuses_edits = True

    await public.until(lambda: public.original is None)
    assert [(m.title[:7], m.private, m.pings) for m in public.shown] == [
        ("Round 1", False, {party.player.id})
    ]
    await private.card()
    assert [(m.refusal, m.private) for m in private.shown] == [(True, True)]
    card = await stumbling.card()
    assert (card.private, card.pings) == (False, {unlucky.player.id})


@pytest.mark.parametrize("status", [400, 500], ids=["given up", "tried again"])
async def test_a_round_is_public_after_a_deferral_that_only_seemed_to_fail(
    shared_host, discord, party, status
):
    resolve = party.resolve()
    resolve.deferral_faults = [Fault(status, taken=True)]
    async with stored.locked(shared_host.database_url):
        await discord.send(resolve)
        await resolve.until(lambda: resolve.deferred)
    card = await resolve.card()
    assert (card.title[:7], card.private, card.pings) == ("Round 1", False, {party.player.id})


async def test_the_gateway_drops_and_resumes_with_nothing_missed(shared_host, discord, party):
    gateway = discord.gateway
    logins, resumes = gateway.logins, gateway.resumes
    gateway.drop()
    missed = await discord.send(party.attack())
    assert not (await missed.card()).refusal
    await party.gm_uses("fight resolve")
    assert (gateway.logins, gateway.resumes) == (logins, resumes + 1)
    (steps,) = await stored.steps_in(shared_host.database_url, party.channel)
    assert len(stored.events(steps, Acted)) == 1


async def test_a_flood_is_cooled_down_and_another_table_goes_ahead_of_it(shared_host, discord, party):
    flooder = Player("Flooder")
    async with stored.locked(shared_host.database_url):  # So that the whole flood is in line first.
        flood = [await discord.begin(flooder, Channel(), "fight start") for _ in range(RATE + 10)]
        cooled = [await exchange.card() for exchange in flood[RATE:]]
        attack = await discord.send(party.attack())
        await attack.until(lambda: attack.deferred)
    served = await asyncio.gather(*(exchange.card() for exchange in flood[:RATE]))

    assert all(card.private and f"over {RATE} commands in a minute" in card.text for card in cooled)
    assert [card.text for card in [*served, await attack.card()] if card.refusal] == []
    assert sum(card.at < attack.cards[0].at for card in served) < RATE / 2
