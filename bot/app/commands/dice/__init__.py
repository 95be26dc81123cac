"""Rolling dice, saving rolls, saved rolls, the history and the odds."""
