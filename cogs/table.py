"""`/rules`, `/gm`, `/help` and `/mydata`."""

from bot.app.commands.table import gms, help_topics, mydata, settings
from cogs.ui.slash import CommandCog


class TableCommands(CommandCog):
    handlers = (
        settings.show,
        settings.edition,
        settings.set_setting,
        settings.reset,
        gms.add,
        gms.remove,
        help_topics.show_help,
        mydata.export,
        mydata.delete,
    )
