"""Many tables giving a command in the same instant, with pictures on."""

from benchmarks.figures import Figure
from benchmarks.hosting import new_host, open_fights

TABLES = 200


async def _at_once(discord, parties, work, command, *, pictures, **options):
    sent = [discord.prepare(party.player, party.channel, command, **options) for party in parties]
    for exchange in sent:
        await discord.send(exchange)
    cards = [await exchange.card() for exchange in sent]
    began = sent[0].sent_at
    acknowledged = max(exchange.acknowledged_at for exchange in sent) - began
    delivered = max(card.at for card in cards) - began
    whole = sum(bool(card.files) == pictures and not card.refusal for card in cards)
    deferred = sum(exchange.deferred for exchange in sent)
    return Figure(
        f"{TABLES} tables {work} at once",
        f"acknowledged in {acknowledged:.2f} s ({deferred} deferred), {whole} delivered in {delivered:.2f} s",
        "within 3 s, and all within 10 s",
        acknowledged <= 3 and delivered <= 10 and whole == TABLES,
    )


async def measure(options):
    async with new_host() as host:
        await host.start()
        discord = host.discord
        parties = await open_fights(discord, TABLES, pictures=True)
        yield await _at_once(discord, parties, "attacking", "attack", pictures=False)
        for party in parties:
            await party.gm_uses("fight resolve")
        await parties[0].gm_uses("fight status", round=1)  # The first picture loads its library.
        work = "asking for a round's working and picture"
        yield await _at_once(discord, parties, work, "fight status", pictures=True, round=1)
