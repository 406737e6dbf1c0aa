collect_ignore = ["format-1", "format-2", "format-3"]  # test_release.py runs them, and not nbval.
