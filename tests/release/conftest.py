collect_ignore = ["lessons"]  # They have no outputs for nbval. test_release.py runs them.
