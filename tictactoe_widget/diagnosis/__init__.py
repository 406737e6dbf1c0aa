"""Say why a strategy failed its check. Start with findings.py."""
