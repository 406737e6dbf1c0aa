"""The causes that mistakes, findings and results give.

Users' code compares with these, so none may change. A blocked result's cause is an exercise's name.
"""

# A move that loses. `Mistake.cause` is one of these.
MISSED_WIN = "missed win"
MISSED_BLOCK = "missed block"
FORK_ALLOWED = "fork allowed"
FORK_FORCED_LATER = "fork forced later"

# A finding about a strategy's code.
NO_CAUSE = ""  # It is only worth showing, and is left out of `.findings`.
FAULTY_HELPER = "helper"
SMALL_CHANGE = "small change"
RULE = "rule"
NEVER_SEEN = "never seen"
ONLY_DRAWS = "only draws"
DEPENDS_ON_STATE = "memory"
WRONG_ADAPT = "adapt"
OWN_MARK = "own mark"
MISSED_LINES = "missed lines"
BOARD_CHANGED = "board changed"
ONE_SEAT = "one seat"
FORKS = "forks"

# The first wrong call of a search. It may also be BOARD_CHANGED.
PAST_THE_END = "past the end"
END_SCORE = "end score"
WRONG_CHOICE = "wrong choice"
SKIPPED_MOVE = "skipped move"
WRONG_TURN = "wrong turn"
STALE_MEMO = "stale memory"
DEPTH_LIMIT = "depth limit"

# Any exercise. Its result may also have any cause above.
UNWRITTEN = "unwritten"
ERROR = "error"
OUT_OF_TIME = "out of time"
OUT_OF_MEMORY = "out of memory"
WRONG_KIND = "wrong kind"
WRONG_SQUARE = "wrong square"
MISSED_SQUARE = "missed square"
WRONG_VALUE = "wrong value"
WRONG_BOARD = "wrong board"
WRONG_RESULT = "wrong result"
LOSES = "loses"
NOT_PROVED = "not proved"
NOT_OWN_WORK = "not own work"

# Lesson 1.
ILLEGAL_MOVE = "illegal move"
NOT_CLASSIC = "not classic"
NOT_WON = "not won"

# Lesson 2.
WRONG_PRINTING = "wrong printing"
NOT_OVER = "not over"
MISSED_DRAW = "missed draw"
ASKED_AGAIN = "asked again"
DID_NOT_ASK_AGAIN = "did not ask again"
NO_MESSAGE = "no message"
STOPPED_EARLY = "stopped early"
PLAYER_NOT_ASKED = "player not asked"
BOARD_NOT_PRINTED = "board not printed"
NO_BLANK_LINE = "no blank line"
NO_RESULT_PRINTED = "no result printed"

# Lessons 3 to 8.
WRONG_RULE = "wrong rule"
COULD_WIN_MORE = "could win more"
NOTHING_REMEMBERED = "nothing remembered"
REPEATED_WORK = "repeated work"
NO_SEARCH = "no search"
NOT_RANDOM = "not random"
NOT_STORED = "not stored"

# Lesson 9.
CALLED_EARLY = "called early"
NOT_WIRED = "not wired"
WRONG_LAYOUT = "wrong layout"
NOT_LOGGED = "not logged"
NO_REASON = "no reason"

# Lesson 10.
NO_BETTER = "no better"
OVER_BUDGET = "over budget"

# `tictactoe mark`, where it could not run a check.
UNREADABLE = "unreadable"
SYNTAX_ERROR = "syntax error"
MISSING = "missing"
LOST_THE_KERNEL = "lost the kernel"
