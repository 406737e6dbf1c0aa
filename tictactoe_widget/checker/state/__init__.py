"""Check a strategy that remembers things, so that one board need not always get one answer.

**State** is all that a strategy can reach and change: globals, attributes, lists, dicts. Each
variable or container is a *slot* (guard/slots.py), and an *entry* is one key or index of a slot.
A *table* is a dict, set or list with many entries, and what it holds are its *rows*.

**A snapshot** (guard/snapshot.py) is a copy of what every slot held at one time. A check takes one
first, and puts it back at the end. A *mutation* is any difference from it.

**A memo** is a table of answers that the code can work out again, as in `memo[board] = best`. It
may hold answers from before an edit, so a check starts with it empty. A table that other code
filled is a learner's knowledge, and is kept.

    memos.py          tells the two apart, with stores.py and other_code.py
    left_over.py      keeps what the memos held, and stale_play.py sees if that plays differently

**Why a later game can be trusted.** No number of games proves a strategy that counts its games:
it may throw the millionth. So a proof needs one of these for every mutation:

    it is never read       calls += 1              the games play as well with a stand-in there
    it has few values      first = board.turn      every game is played from each of them
    it is a table that     memo[board] = best      the games are played until one whole pass
    is used key by key                             leaves it as it was

That is a *fixed point*: more games lead to no state that has not been tried. For the first two
kinds it is complete. What a table holds can also depend on the order of the games, and no
experiment tries every order. So some shuffled orders are tried, and the verdict says how many.
The clock is state that no snapshot holds, so the boards are asked about again as it is moved on.

    whole_games.py    the steps, in order: start here
    mutations.py      what has been seen to change, and addresses.py what a student calls it
    timeline.py       rewinds the state, where games branch
    settling.py       looks for the fixed point
    masking.py        finds what is read, with stand_ins.py and messages_in_code.py
    orders.py         plays shuffled orders of games, and clock.py moves the clock
"""
