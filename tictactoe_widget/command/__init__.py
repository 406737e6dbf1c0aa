"""The `tictactoe` command: its arguments, JupyterLab, copying the lessons, and the text games."""
