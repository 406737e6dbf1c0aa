"""What is legal and what is true. Private: import these names from `tictactoe_widget`."""
