"""Lesson 9: a board of the student's own, made of widgets. Start with checks.py."""
