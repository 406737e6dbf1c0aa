"""Try a strategy in every game, and report what was found."""
