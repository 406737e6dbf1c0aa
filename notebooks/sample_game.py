# A small console game, for your-own-program.ipynb to check. It has one fault.
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 7)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]
cells = ["1", "2", "3", "4", "5", "6", "7", "8", "9"]


def draw_cells():
    for a, b, c in ROWS:
        print(cells[a], "|", cells[b], "|", cells[c])


def is_open(place):
    return cells[place] not in ("X", "O")


def has_three(letter):
    for a, b, c in ROWS + COLUMNS + DIAGONALS:
        if cells[a] == cells[b] == cells[c] == letter:
            return True
    return False


def your_turn():
    while True:
        typed = input("Where do you play, from 1 to 9? ")
        if not typed.isdigit() or int(typed) < 1 or int(typed) > 9:
            print("That is not on the board.")
        elif not is_open(int(typed) - 1):
            print("That one has gone.")
        else:
            cells[int(typed) - 1] = "X"
            return


def computers_turn():
    for place in [4, 0, 2, 6, 8, 1, 3, 5, 7]:  # The centre, a corner, or a side.
        if is_open(place):
            cells[place] = "O"
            return


draw_cells()
for turn in range(9):
    if turn % 2 == 0:
        your_turn()
    else:
        computers_turn()
    draw_cells()
    if has_three("X"):
        print("You win!")
        break
    if has_three("O"):
        print("The computer wins.")
        break
else:
    print("It is a draw.")
