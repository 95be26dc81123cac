"""Who is asking and where, read from an interaction."""

import discord

from bot.model.places import NO_SERVER, Place, User
from bot.model.request import Request, Venue
from rules.names import name_or


def user_of(user: discord.User | discord.Member) -> User:
    return User(user.id, name_or(user.display_name, user.name))


def request_of(interaction: discord.Interaction) -> Request:
    channel, channel_id = interaction.channel, interaction.channel_id or interaction.user.id
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else channel_id
    venue, permissions = _venue(interaction), interaction.permissions
    in_server = venue is Venue.SERVER
    # is_user_integration() is false for all but the user who installed it, though others press its buttons.
    as_guest = in_server and bool(interaction._integration_owners) and not interaction.is_guild_integration()
    return Request(
        user_of(interaction.user),
        Place(interaction.guild_id or NO_SERVER, parent_id, channel_id),
        venue,
        interaction.id,
        manages_channels=in_server and (permissions.manage_channels or permissions.administrator),
        manages_server=in_server and (permissions.manage_guild or permissions.administrator),
        cannot_post=_why_not_post(interaction, venue, as_guest),
        forced_private=as_guest and not (permissions.use_external_apps or permissions.administrator),
    )


def _venue(interaction: discord.Interaction) -> Venue:
    if interaction.guild_id:
        return Venue.SERVER
    with_others = interaction.context.private_channel or isinstance(interaction.channel, discord.GroupChannel)
    return Venue.GROUP_DM if with_others else Venue.DM


def _why_not_post(interaction: discord.Interaction, venue: Venue, as_guest: bool) -> str | None:
    if venue is not Venue.SERVER:
        return (
            "an app can only answer commands in a DM between other people"
            if venue is Venue.GROUP_DM
            else None
        )
    if as_guest:
        return "it is installed to your account, and not to this server"
    channel, granted = interaction.channel, interaction.app_permissions
    if granted.administrator:
        return None
    in_thread = isinstance(channel, discord.Thread)
    needed = {
        "View Channel": granted.view_channel,
        "Send Messages": in_thread or granted.send_messages,
        "Send Messages in Threads": not in_thread or granted.send_messages_in_threads,
        "Embed Links": granted.embed_links,
    }
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        return "this thread is locked"
    return next((f"it lacks the {name} permission here" for name, has in needed.items() if not has), None)
