"""Running a fight: starting, joining, editing, resolving and ending it."""
