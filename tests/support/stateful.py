"""Strategies built from a kind of state, a place to keep it, and perhaps a slip that comes late."""

import random
from typing import NamedTuple


class Kind(NamedTuple):
    start: str
    step: str  # What each move does. `STATE` is wherever it is kept.
    slips: list[str]  # Each is a test that comes true in some later game. `LATE` is a large number.


OPENING = "len(board.free) >= 8"
KINDS = {
    "count of calls": Kind("0", "STATE += 1", ["STATE > LATE", "str(STATE) == 'LATE'"]),
    "count of games": Kind("0", f"STATE += {OPENING}", ["STATE == LATE", "STATE % LATE > 110"]),
    "printed count": Kind("0", "STATE += 1; print(f'{STATE:,}', STATE / 2)", ["STATE // LATE"]),
    "decay": Kind("1.0", "STATE *= 1 - 1 / LATE", ["STATE < 0.3", "round(STATE) == 0"]),
    "log": Kind("''", "STATE += board.turn", ["len(STATE) > LATE", "'X' * LATE in STATE"]),
    "history": Kind("[]", "STATE.append(board)", ["len(STATE) > LATE", "STATE[LATE:]"]),
    "long history": Kind("[Board()] * 500", "STATE.append(board)", ["len(STATE) > 500 + LATE"]),
    "flag": Kind(
        "False",
        f"STATE = board.is_free(4) if {OPENING} else STATE and board.turn == 'X'",
        ["STATE and board.turn == 'O'"],
    ),
    "last openings": Kind(
        "()",
        f"STATE = (*STATE, board[0])[-3:] if {OPENING} else STATE",
        ["STATE == ('X', None, 'X')"],
    ),
    "streak": Kind(
        "0",
        f"STATE = STATE if not {OPENING} else STATE + 1 if board[7] else 0",
        ["STATE > LATE"],
    ),
    "scratch list": Kind("[]", "STATE.clear(); STATE.extend(board.free); max(STATE)", []),
    "visits": Kind(
        "{}",
        "STATE[board] = STATE.get(board, 0) + 1",
        ["STATE[board] > LATE", "sum(STATE.values()) > LATE"],
    ),
    "memo": Kind(
        "{}",
        "STATE[board] = STATE[board] if board in STATE else len(board.free)",
        ["len(STATE) == 150", "200 < sum(1 for _ in STATE) < 203"],
    ),
    "boards seen": Kind("set()", "board in STATE or STATE.add(board)", ["len(STATE) == 99"]),
    "trained table": Kind(
        "defaultdict(float, dict.fromkeys(range(5000), 0.5))",
        "STATE[board]",
        ["len(STATE) == 5123"],
    ),
    "trained rows": Kind(
        "defaultdict(lambda: [0.0] * 9, {n: [0.5] * 9 for n in range(500)})",
        "max(STATE[board])",
        ["STATE[7].append(0) or len(STATE[7]) > LATE"],
    ),
}

# Each home is a program around `STEPS`, and the expression that holds the state.
HOMES = {
    "global": ("state = START\ndef mine(board):\n    global state\nSTEPS", "state"),
    "closure": (
        "def make():\n  state = START\n  def mine(board):\n    nonlocal state\nSTEPS\n"
        "  return mine\nmine = make()",
        "state",
    ),
    "default": ("def mine(board, state=[START]):\nSTEPS", "state[0]"),
    "keyword default": ("def mine(board, *, state={0: START}):\nSTEPS", "state[0]"),
    "settings": (
        "state = dict(depth=2, kept=START)\ndef mine(board):\n    state['depth'] > 1\nSTEPS",
        "state[KEPT]",
    ),
    "instance": (
        "class Player:\n  def __init__(self): self.kept = START\n  def move(self, board):\nSTEPS\n"
        "state = Player()\ndef mine(board): return state.move(board)",
        "self.kept",
    ),
    "slots": (
        "class Box: __slots__ = 'kept'\nstate = Box()\nstate.kept = START\ndef mine(board):\nSTEPS",
        "state.kept",
    ),
    "class": ("class state: kept = START\ndef mine(board):\nSTEPS", "state.kept"),
    "function": ("def mine(board):\nSTEPS\nmine.kept = START", "mine.kept"),
}


class Case(NamedTuple):
    kind: str
    home: str
    slip: str
    late: int

    def __str__(self):
        return f"{self.kind} in {self.home}: {self.slip or 'sound'} ({self.late})"

    def source(self):
        """It defines `mine`, which returns the `repr` of its state if it is given None."""
        kind, (program, state) = KINDS[self.kind], HOMES[self.home]
        steps = [
            "if board is None: return repr(STATE)",
            kind.step,
            f"if {self.slip or False}: return board.free[-1]",
            "return strategies.expert(board)[0]",
        ]
        program = program.replace("STEPS", "\n".join(f"    {step}" for step in steps))
        program = program.replace("START", kind.start).replace("STATE", state)
        header = "from collections import defaultdict\nKEPT = 'kept'\n"
        return header + program.replace("LATE", str(self.late))


def cases(number, seed=0):
    """So many, with every kind in turn. About half have a slip."""
    picker = random.Random(seed)
    for at in range(number):
        kind = list(KINDS)[at % len(KINDS)]
        slips = KINDS[kind].slips
        slip = picker.choice(slips) if slips and picker.random() < 0.5 else ""
        yield Case(kind, picker.choice(list(HOMES)), slip, picker.choice([120, 5000, 10**6]))
