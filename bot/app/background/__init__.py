"""Work that nobody asked for: deadlines, and deleting what has expired."""
