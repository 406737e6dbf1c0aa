"""Lesson 5: minimax, and the champion."""
