"""A table that can fight for as long as a test likes."""

from dataclasses import dataclass, field

from tests.support.loopback.payloads import Channel, Player
from tests.support.loopback.server import Discord

# One die can't match another, so no rage is offered; and only spite gets through the armor.
DICE, FOES = "1D+1000", "Wall MR 9 armor 100000"
QUICK_TICK = {"cogs.deadlines:TICK_SECONDS": 0.05}
PATIENT = {"bot.store.engines:_LOCK_SECONDS": 60, "bot.store.engines:_QUEUE_SECONDS": 60}


@dataclass
class Party:
    discord: Discord
    channel: Channel = field(default_factory=Channel)
    gm: Player = field(default_factory=lambda: Player("Gwen"))
    player: Player = field(default_factory=lambda: Player("Pat"))

    async def open(self, *, deadline=None):
        await self.gm_uses("rules set", setting="spite", value="off")
        await self.gm_uses("fight start", foes=FOES)
        await self.discord.use(self.player, self.channel, "fight join", dice=DICE)
        if deadline:
            await self.gm_uses("fight deadline", time=deadline)
        return self

    async def gm_uses(self, command, **options):
        return await self.discord.use(self.gm, self.channel, command, **options)

    def attack(self, player=None, **options):
        return self.discord.prepare(player or self.player, self.channel, "attack", dice=DICE, **options)

    def resolve(self):
        return self.discord.prepare(self.gm, self.channel, "fight resolve")
