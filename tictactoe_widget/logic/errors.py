"""The two ways to break the rules of the game."""


class InvalidBoard(ValueError):
    """A position cannot be read, or no game could reach it."""


class IllegalMove(ValueError):
    """A move is not a square, or its square is taken, or the game is over."""
