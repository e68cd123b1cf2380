"""A sheet of problems for each student, its key, and the marking of what comes back."""
