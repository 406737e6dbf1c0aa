"""Lesson 2: a text game made of plain functions over a plain list. Start with checks.py."""
