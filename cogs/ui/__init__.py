"""Between Discord's objects and ours: requests in, and embeds, buttons and forms out."""
