"""Find the first wrong call of a search that makes mistakes. inquiry.py is the way in."""
