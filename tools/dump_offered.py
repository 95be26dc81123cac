"""Add the Python names that are offered today to tests/offered_names.json. Run it at each release.

.venv/bin/python -m tools.dump_offered
"""

import json
from pathlib import Path

from tests.support.offered import offered_in

ROOT = Path(__file__).parents[1]
FILE = ROOT / "tests" / "offered_names.json"

released = json.loads(FILE.read_text(encoding="utf-8")) | offered_in(ROOT)
FILE.write_text(json.dumps(released, indent=0, sort_keys=True) + "\n", encoding="utf-8")
