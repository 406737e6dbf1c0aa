"""Read boards and numbers as people paste them, and as other programs keep them."""
