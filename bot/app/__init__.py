"""The handlers and what they share: who may do what, in one transaction. Nothing here knows Discord."""
