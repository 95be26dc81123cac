"""The cards of `/odds`, and their JSON."""

from bot.cards.odds import fight_odds

__all__ = ["fight_odds"]
