"""Making and keeping characters."""
