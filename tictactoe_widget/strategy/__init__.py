"""Strategies: their answers, their rules, their decisions, and the games that they play."""
