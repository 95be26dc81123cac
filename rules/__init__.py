"""The game of Tunnels & Trolls, with no Discord and no database.

Values are frozen, and functions return new ones. Dice are passed in as `Dice`, so a test can give the
faces. Whatever can't be done raises a `Refusal` before any die is drawn.
"""
