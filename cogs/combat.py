"""`/attack`, `/berserk`, `/cast`, `/shoot`, `/calm` and `/fight`."""

from bot.app.commands.combat import actions, attacks, spells
from bot.app.commands.fight import deadlines, edits, fights, joining, reports, rounds, sharing, undoing
from cogs.ui.slash import CommandCog


class CombatCommands(CommandCog):
    handlers = (
        attacks.attack,
        attacks.berserk,
        spells.cast,
        actions.shoot,
        actions.calm,
        actions.pass_round,
        actions.flee,
        deadlines.deadline,
        edits.edit_fighters,
        fights.start,
        fights.add,
        fights.remove,
        undoing.undo,
        fights.end,
        joining.join,
        reports.status,
        reports.log,
        rounds.resolve,
        sharing.share,
    )
