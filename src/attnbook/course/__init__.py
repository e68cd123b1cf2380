"""What a lecturer hands out and takes in: homework, its marks, and decks."""
