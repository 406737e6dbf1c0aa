"""Words, HTML and pictures, made from plain data. All escaping happens here."""
