"""Try a strategy in every game, and report what happens. Start with proof.py."""
