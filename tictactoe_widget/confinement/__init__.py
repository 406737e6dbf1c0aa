"""Shut code in, so that it can change nothing but its scratch folder.

Start with policy.py, which has the operating system do that. Where it cannot, refusals.py has
Python do it, and browser.py serves the no-install site.
"""
