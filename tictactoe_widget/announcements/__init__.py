"""Whether a game says truly how it ended. Lesson 2, lesson 9 and `check_program` all ask here.

Start with judge.py. news.py finds what differs between the endings, names.py learns what each side
is called, meaning.py reads one line, and vocabulary.py has all that needs a language.
"""
