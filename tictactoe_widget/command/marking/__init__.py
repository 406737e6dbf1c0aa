"""`tictactoe mark`. Start with folder.py."""
