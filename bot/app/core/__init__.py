"""What every handler is built on: its declaration, its context, and slow jobs."""
