"""The `tictactoe` command: JupyterLab, copying the lessons, and the text games."""
