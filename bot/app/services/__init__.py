"""What several handlers share: permissions, finding characters, and saving a fight."""
