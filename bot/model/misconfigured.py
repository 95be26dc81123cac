"""The one refusal that a supervisor must tell from the rest."""

from rules.refusal import Refusal


class Misconfigured(Refusal):
    """Starting again would fail in the same way."""
