"""A table's rules and GMs, help, and each user's own data."""
