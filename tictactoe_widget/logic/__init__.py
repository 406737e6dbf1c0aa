"""What is legal and what is true. Start with board.py."""
