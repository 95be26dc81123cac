"""What a fighter does: attack, go berserk, cast, shoot, calm, pass or flee."""
