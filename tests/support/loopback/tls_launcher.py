"""The launcher, for a loopback server that speaks TLS. LOOPBACK_ROOTS replaces certifi's file."""

import os

import certifi
import discord

from tests.support.loopback import launcher

_point_at_loopback = launcher.point_at_loopback


def point_at_tls():
    _point_at_loopback()
    socket = discord.gateway.DiscordWebSocket
    socket.DEFAULT_GATEWAY = socket.DEFAULT_GATEWAY.with_scheme("wss")
    discord.http.Route.BASE = discord.http.Route.BASE.replace("http:", "https:")


if __name__ == "__main__":
    if roots := os.environ.get("LOOPBACK_ROOTS"):
        certifi.where = lambda: roots
    launcher.point_at_loopback = point_at_tls
    launcher.main()
