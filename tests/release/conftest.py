collect_ignore = ["format-1", "format-2"]  # test_release.py runs their lessons, and nbval does not.
