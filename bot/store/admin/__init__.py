"""Work on a whole database: upgrading, checking, backing up and restoring it."""
