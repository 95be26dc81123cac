import os
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
# What decides which database a command finds, and whose its files are.
PLACING = re.compile(r"Environment|Directory|^(Dynamic)?User=|^UMask=")


def test_the_suggested_backup_finds_the_units_database():
    hosting = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    (path,) = re.findall(r"^[\d* ]+ root /opt/sixes/(\S+) backup$", hosting, re.MULTILINE)
    script, unit = (ROOT / path).read_text(), (ROOT / "deploy/sixes.service").read_text()
    placing = set(filter(PLACING.search, re.findall(r"^\w+=.*", unit, re.MULTILINE)))
    assert os.access(ROOT / path, os.X_OK)
    assert set(re.findall(r"--property=(\S+)", script)) == placing
    assert re.search(r"ExecStart=(\S+) run", unit)[1] + ' "$@"' in script
