"""Record the calls that a search makes, and step through them. Start with trace.py."""
