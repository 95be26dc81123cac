"""Four ordinary characters and four orcs, for measuring a round."""

import re
import textwrap

from tests.support.simulated import unstyled

FOUR = {
    "ann": "Aud: Level 1 Warrior, STR 20, CON 38, DEX 14, INT 16, LK 14, CHR 12. Sword, 4D+4; Dirk, 2D+1",
    "bob": "Bern: Level 1 Warrior, STR 20, CON 42, DEX 12, INT 16, LK 12, CHR 9. Axe, 3D+4; Leather, 5 hits",
    "cat": "Cass: Level 2 Wizard, STR 9, CON 32, DEX 14, INT 18, WIZ 20, LK 14, CHR 14. Staff, 2D",
    "dov": "Dov: Level 1 Rogue, STR 12, CON 34, DEX 17, INT 16, WIZ 9, LK 16, CHR 12. Sabre, 3D+4; Bow, 4D",
}
ORCS = "4 orcs MR 30"


def lines_on_a_phone(text):
    """How many lines a message's text takes at 38 columns, with a mention as long as a short name."""
    seen = unstyled(re.sub(r"<@\d+>", "@player", text))
    return sum(len(textwrap.wrap(line, 38)) or 1 for line in seen.splitlines())
