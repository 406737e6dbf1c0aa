"""Lesson 3: predict the moves of a list of rules, and write one more rule."""
