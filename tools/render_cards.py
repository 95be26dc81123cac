"""Draw a script's cards as simcord imagines Discord would show them. Needs `chromium` on PATH.

.venv/bin/python tools/render_cards.py SCRIPT PICTURE.png [--width 390] [--columns 4] [--only TEXT]
"""

import argparse
import asyncio
import os
import shutil
import tempfile
from dataclasses import replace
from functools import partialmethod
from io import BytesIO
from pathlib import Path
from random import Random

import discord
import simcord
from discord.ext import commands
from PIL import Image
from playwright.async_api import BrowserType

from bot.app.sixes import Sixes
from bot.store.database import opened
from bot.terminal.scripts import script_lines
from bot.terminal.session import Session
from cogs.ui.messages import messages_of
from rules.dice import FairDice

GAP = 8


async def cards_in(script):
    with tempfile.TemporaryDirectory() as folder:
        async with opened(f"sqlite:///{folder}{os.sep}sixes.db") as database:
            session = Session(Sixes(database, FairDice(Random(6).randbytes)))
            responses = [await session.play(line) for line in script_lines(script)]
    return [card for response in responses if response for card in response.cards]


async def shots_of(cards, width):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    BrowserType.launch = partialmethod(
        BrowserType.launch, executable_path=shutil.which("chromium"), args=quiet
    )
    bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True))
    async with simcord.run(bot) as env:
        guild = env.create_guild()
        channel, viewer = guild.create_text_channel("table"), guild.add_member(env.create_user("Ann"))
        await env.settle()
        shots = []
        async with env.preview(channel, viewers=[viewer]) as preview:
            for message in await messages_of(cards, 8_000_000):
                arguments = replace(message, ping=()).arguments()  # The terminal has no Discord users.
                sent = await bot.get_partial_messageable(channel.id).send(**arguments)
                shot = await preview.screenshot(target=sent.id, viewport=(width, 3000), allow_incomplete=True)
                shots.append(Image.open(BytesIO(shot.png)).convert("RGB"))
    return shots


def laid_out(shots, columns):
    width, heights, places = max(shot.width for shot in shots) + GAP, [0] * min(columns, len(shots)), []
    for shot in shots:
        column = heights.index(min(heights))
        places.append((column * width, heights[column]))
        heights[column] += shot.height + GAP
    sheet = Image.new("RGB", (width * len(heights) - GAP, max(heights) - GAP), shots[0].getpixel((0, 0)))
    for shot, place in zip(shots, places, strict=True):
        sheet.paste(shot, place)
    return sheet


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", type=Path)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--width", type=int, default=390)
    parser.add_argument("--columns", type=int, default=4)
    parser.add_argument("--only", default="", help="only the cards with this in their titles")
    options = parser.parse_args()
    cards = [card for card in await cards_in(options.script) if options.only in card.title]
    laid_out(await shots_of(cards, options.width), options.columns).save(options.picture, optimize=True)


asyncio.run(main())
