"""The one way to call a strategy. Private: import these names from `tictactoe_widget`."""
