"""Run a student's code safely, and watch what it does. Whatever must be clever is here."""
