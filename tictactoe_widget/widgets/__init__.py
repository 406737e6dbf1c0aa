"""The only code that uses ipywidgets. Start with grid.py."""
