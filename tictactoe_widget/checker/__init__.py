"""Try a student's code on everything. Private: import these names from `tictactoe_widget`."""
