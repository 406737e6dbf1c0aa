"""The checks of the lessons' exercises. `tictactoe_widget.exercises` exports them."""
