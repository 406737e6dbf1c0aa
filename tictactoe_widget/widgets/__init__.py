"""The only code that uses ipywidgets. Private: import these names from `tictactoe_widget`."""
