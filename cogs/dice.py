"""`/roll`, `/sr`, `/odds`, `/saved`, `/history` and Roll this post."""

from bot.app.commands import posts
from bot.app.commands.dice import history, odds, rolls, saved, saving_rolls
from cogs.ui.slash import CommandCog


class DiceCommands(CommandCog):
    handlers = (
        rolls.roll,
        saving_rolls.saving_roll,
        odds.saving_roll,
        odds.roll,
        odds.whole_fight,
        saved.add,
        saved.delete,
        saved.list_saved,
        history.history,
        posts.roll_post,
    )
