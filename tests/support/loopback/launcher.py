"""Run the real `sixes`, with discord.py pointed at the loopback server on LOOPBACK_PORT.

LOOPBACK_CONSTANTS  JSON that replaces constants, such as {"cogs.deadlines:TICK_SECONDS": 0.1}
LOOPBACK_CLOCK      a file that holds how many seconds ahead the clock is
"""

import json
import os
import pkgutil
import sys
import threading
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import discord
import yarl


def point_at_loopback():
    here = f"127.0.0.1:{int(os.environ['LOOPBACK_PORT'])}"
    discord.http.Route.BASE = f"http://{here}/api/v10"
    discord.Asset.BASE = f"http://{here}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{here}/gateway/")
    sys.addaudithook(_refuse_discord)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _refuse_discord(event, arguments):
    """In case a later discord.py keeps an address somewhere else."""
    if event == "socket.getaddrinfo" and "discord" in str(arguments[0]):
        raise RuntimeError(f"A test tried to look up {arguments[0]}")


def _die_with_parent():
    os.read(0, 1)  # Nothing is ever written, so this returns when the pipe closes.
    os._exit(1)


def _replace_constants(constants):
    for path, value in constants.items():
        owner, name = path.split(":")
        module = pkgutil.resolve_name(owner)
        assert hasattr(module, name), f"{path} is gone"
        setattr(module, name, value)


def _shift_clock(file):
    from bot.app import sixes

    def clock():
        return datetime.now(UTC) + timedelta(seconds=float(file.read_text()))

    sixes.Sixes = partial(sixes.Sixes, clock=clock)


def main():
    point_at_loopback()
    import bot.cli
    import bot.client  # Now, so that it and the cogs import the class and not what stands in for it.

    _replace_constants(json.loads(os.environ.get("LOOPBACK_CONSTANTS", "{}")))
    if file := os.environ.get("LOOPBACK_CLOCK"):
        _shift_clock(Path(file))
    bot.cli.main()


if __name__ == "__main__":
    main()
