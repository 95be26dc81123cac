"""One table's players all tapping Attack in the same instant, on a slow link."""

from benchmarks.figures import Figure
from benchmarks.hosting import new_host
from tests.support.loopback.payloads import Player
from tests.support.loopback.play import DICE, Party

TAPS, DELAY = 20, 0.3


async def measure(options):
    async with new_host() as host:
        await host.start()
        discord = host.discord
        party = await Party(discord).open()
        players = [party.player, *(Player(f"Player {n}") for n in range(1, TAPS))]
        for player in players[1:]:
            await discord.use(player, party.channel, "fight join", dice=DICE)
        card = await party.gm_uses("fight resolve")
        await party.gm_uses("fight status")  # By now the round has been noted as shown.
        before, discord.delay = len(discord.messages.public(party.channel)), DELAY
        taps = [discord.prepare_press(player, party.channel, "Attack", card) for player in players]
        for tap in taps:
            await discord.send(tap)
        for tap in taps:
            await tap.until(lambda tap=tap: tap.acknowledged_at)
        standing = discord.messages.by_channel[party.channel.id]
        await discord.messages.until(lambda: "ready to resolve" in standing[card.id].text)
        added = len(discord.messages.public(party.channel)) - before

    began = taps[0].sent_at
    acknowledged, complete = max(tap.acknowledged_at for tap in taps) - began, standing[card.id].at - began
    yield Figure(
        f"{TAPS} taps at once on one card, at {DELAY * 1e3:.0f} ms a request",
        f"acknowledged in {acknowledged:.2f} s, complete in {complete:.2f} s, {added} messages added",
        "within 3 s, and none added",
        acknowledged <= 3 and not added,
    )
