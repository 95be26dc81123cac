"""The cards of a fight, and its log."""
