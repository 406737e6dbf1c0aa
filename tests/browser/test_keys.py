"""Inside a view, plain keys belong to the view. Jupyter keeps its own."""

import json
import re
import string

import pytest
from lab import EDITABLE, View
from playwright.sync_api import expect
from scenes import SETUP

IMPORT = "from tictactoe_widget import *\n"


def cells(page):
    read = "jupyterapp.shell.currentWidget.content.model.toJSON().cells"
    return [(cell["cell_type"], cell["source"]) for cell in page.evaluate(read)]


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_stray_keys_change_nothing_wherever_the_student_has_clicked(open_notebook, page):
    sources = "play()", "replay([4, 0])", "workbench()", "explore()"
    notebook = open_notebook(*(IMPORT + source for source in sources))
    before = cells(page)
    for index in range(len(sources)):
        view = notebook.view(index)
        for target in (view.squares.nth(4), view.status, view.root.locator(".ttt-button").last):
            target.click()
            page.keyboard.type(string.ascii_letters + "ddii")
            assert view.root.evaluate("root => root.contains(document.activeElement)")
    assert cells(page) == before
    press(page, "Escape x")  # After Escape, the keys are Jupyter's again.
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(len(sources) - 1)


@pytest.mark.parametrize("numbering", [0, 1])
def test_arrows_move_and_digits_play(open_notebook, page, numbering):
    view = open_notebook(f"{IMPORT}play('human', numbering={numbering})").view(0)
    keys = view.root.locator(".ttt-keys")
    expect(keys).to_have_text("For the keys, click here first.", use_inner_text=True)
    keys.click()
    expect(keys).to_contain_text("Keys: arrows", use_inner_text=True)
    route = {"Up": [4, 1, 1], "Left": [0, 0], "Down": [3, 6, 6], "Right": [7, 8, 8]}
    for key, squares in route.items():
        for square in squares:
            page.keyboard.press(f"Arrow{key}")
            expect(view.squares.nth(square)).to_be_focused()
    press(page, f"Enter {9 if numbering == 0 else 0} 1 5")
    expect(view.move_log.locator(".ttt-move")).to_have_count(3)
    assert view.marks() == [".O...X..X", "O...X...X"][numbering]
    expect(view.squares.nth(5 - numbering)).to_be_focused()


def test_menus_and_logs_take_the_arrows_and_the_game_can_be_copied(open_notebook, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    notebook = open_notebook(IMPORT + "play(seed=1)")
    view = notebook.view(0)
    view.root.get_by_label("Opponent").focus()
    press(page, "ArrowDown")
    expect(view.status).to_contain_text("new game")
    expect(view.root.get_by_label("Opponent")).to_have_value("expert")
    view.take(0)
    view.take(1)
    expect(view.reasoning).to_contain_text("Move 4")
    log = view.reasoning.locator(".ttt-log")
    log.focus()
    press(page, "ArrowDown ArrowDown")
    page.wait_for_function("log => log.scrollTop > 0", arg=log.element_handle())
    expect(view.root.locator("textarea")).to_have_value(
        line := "from tictactoe_widget import replay; replay([0, 4, 1, 2])"
    )
    for start in (view.root.locator("textarea"), view.squares.first):
        page.evaluate("navigator.clipboard.writeText('')")
        start.focus()
        press(page, "Control+a Control+c")
        assert page.evaluate("navigator.clipboard.readText()") == line


def test_a_view_keeps_the_keys_through_selections_redraws_and_ctrl_enter(open_notebook, page):
    notebook = open_notebook(IMPORT + "play('human')", "watch('expert', 'expert')")
    game, watch, before = notebook.view(0), notebook.view(1), cells(page)
    watch.press("Next")
    press(page, "Control+a Control+Shift+ArrowUp")
    assert page.evaluate("getSelection().toString()") == ""
    page.evaluate("getSelection().selectAllChildren(document.body)")
    game.squares.first.click()
    press(page, "x 4")
    expect(game.move_log).to_contain_text("O at 4")

    press(page, "Control+Enter")
    expect(game.move_log).to_contain_text("No moves yet")
    press(page, "x 8")
    expect(game.move_log).to_contain_text("X at 8")

    watch.press("Auto-play")
    watch.move_log.locator(".ttt-output .ttt-log").click()
    expect(watch.root).to_be_focused()
    assert cells(page) == before

    press(page, "Escape")  # It does not take them back, though it goes on playing.
    expect(watch.status).to_contain_text("Move 7")
    expect(notebook.cell(1)).to_be_focused()


def test_a_trace_by_mouse_and_by_keys_alone_and_inside_a_game(open_notebook, page):
    notebook = open_notebook(SETUP, "trace(search, 'XOX OO. .X.')", "play(scores, seed=1)")
    notebook.run(0)
    view, before = notebook.view(1), cells(page)
    view.root.locator("[data-call='0 1']:visible").click()
    expect(view.status).to_contain_text("After X at 6: O chooses")
    for keys, words in (
        ("x ArrowDown", "After X at 6, O at 5: O has won"),
        ("ArrowUp ArrowRight", "After X at 8: O chooses"),
        ("ArrowLeft ArrowLeft", "After X at 5: O chooses"),
    ):
        press(page, keys)
        expect(view.status).to_contain_text(words)
    view.root.locator("[data-call='0 1']:visible").click()  # The same card as before.
    expect(view.status).to_contain_text("After X at 6: O chooses")
    view.root.get_by_role("button", name="Start").focus()
    press(page, "Enter Tab Tab Enter Space")
    expect(view.status).to_contain_text("search is called, with alpha=-1, beta=1. After X at 5, O")

    game = notebook.view(2)
    game.take(0)
    game.press("Trace its last move")
    inner = View(game.root.locator(".ttt-trace"))
    inner.root.locator("[data-call='0 0']:visible").click()
    press(page, "ArrowRight 8")
    expect(inner.status).to_contain_text("After O at 2: X chooses")
    assert game.marks() == "X...O...." and cells(page) == before


def test_a_narrow_views_menu_opens_and_chooses(open_notebook, page):
    notebook = open_notebook(IMPORT + "play()")
    view = notebook.view(0)
    notebook.resize(480, file_browser=False)
    menu = view.root.get_by_label("Opponent")
    menu.click()
    press(page, "x ArrowDown Enter")
    expect(menu).to_have_value("expert")
    expect(menu).to_be_focused()
    expect(view.status).to_contain_text("new game")


def test_the_first_lessons_way_to_play_with_no_mouse(open_notebook, page):
    notebook = open_notebook(lesson="1-play.ipynb")
    notebook.cell(0).locator(".cm-content").click()
    press(page, "Shift+Enter")
    expect(notebook.cell(0)).to_contain_text("No moves yet")
    press(page, "Shift+Tab 4")
    expect(notebook.cell(0)).to_contain_text("1. You: X at 4")


def test_shift_tab_reaches_a_view_from_code_and_a_replay_steps_by_arrows(open_notebook, page):
    notebook = open_notebook(IMPORT + "play()", "replay([4, 0])")
    for index, keys, words in (0, "4", "You: X at 4"), (1, "ArrowRight", "Move 1 of 2"):
        notebook.select(index)
        notebook.command("notebook:run-cell-and-select-next")  # The last time, it makes a new cell.
        expect(notebook.cell(index)).to_contain_text("No moves yet")
        press(page, f"Shift+Tab {keys}")
        expect(notebook.cell(index)).to_contain_text(words)
    expect(notebook.cell(1).locator(".ttt-with-keys")).to_have_text("Keys: left and right arrows")


def keep_busy(notebook, until):
    wait = f"while not os.path.exists({until!r}): time.sleep(0.05)"
    notebook.select(1, f"import os, time\nprint('Bu' + 'sy')\n{wait}")
    notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")
    expect(notebook.cell(1)).to_contain_text("Busy")


def test_while_another_cell_runs_only_a_move_before_the_reply_is_dropped(open_notebook, server):
    notebook = open_notebook(IMPORT + "play(seed=1)", "")
    view = notebook.view(0)
    keep_busy(notebook, until="start")
    view.root.get_by_text("Show win, draw or loss").click()
    expect(view.status).to_contain_text("your click will count")
    for button in "Hint", "New game":
        view.press(button)
    view.squares.nth(5).click()
    (server[1] / "start").touch()
    expect(view.move_log).to_contain_text("1. You: X at 5")
    view.new_game()

    keep_busy(notebook, until="go")
    for square in 0, 8, 2:
        view.squares.nth(square).click()
    expect(view.status).to_contain_text("no other square can be played")
    assert not re.search("Your turn|will count", view.status.inner_text())
    (server[1] / "go").touch()
    expect(view.status).to_contain_text("Computer played O at 4")
    view.squares.nth(1).dblclick(delay=150)  # The reply comes between its two clicks.
    expect(notebook.run(1, "print(Out[1].game.moves)")).to_contain_text("[0, 4, 1, 2]")
    expect(view.status).to_have_text("Your turn, as X. Computer played O at 2, top right.")
    for _ in range(2):  # A click that changes no words is answered too.
        view.squares.nth(4).click()
        expect(view.status).to_contain_text("taken")
        expect(view.root.locator(".ttt-waiting")).to_have_count(0)
        view.root.page.wait_for_timeout(200)
    view.take(6)


def test_jupyter_still_saves_and_runs(open_notebook, page, server):
    notebook = open_notebook(IMPORT + "play()", "")
    view = notebook.view(0)
    view.take(0)
    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url) as put:
        press(page, "Control+s")
    saved = json.loads((server[1] / put.value.json()["name"]).read_text())
    assert saved["cells"][0]["outputs"]
    press(page, "Tab")
    expect(view.squares.nth(1)).to_be_focused()
    press(page, "Shift+Enter")
    expect(view.move_log).to_contain_text("No moves yet")
    expect(notebook.cell(1)).to_contain_class("jp-mod-active")


def test_a_slow_move_shows_life_and_presses_do_not_pile_up(open_notebook, page):
    slow = EDITABLE.format("import time; time.sleep(2.5); return board.free[0]")
    notebook = open_notebook(slow + "\nwatch(mine, mine)", "play(mine)", "print('All', 'done')")
    watch, game = notebook.view(0), notebook.view(1)
    for view, button in ((watch, watch.root.get_by_text("Next").last), (game, game.squares.nth(4))):
        button.click()
        expect(view.status).to_contain_text("mine is thinking")
        expect(button).to_have_css("pointer-events", "none")
        press(page, "Enter 8")
        (button if view is watch else view.squares.nth(7)).click(force=True)
        expect(view.status).not_to_contain_text("thinking")
    expect(notebook.run(2)).to_contain_text("All done")
    assert (watch.marks(), game.marks()) == ("X........", "O...X....")


def test_all_else_works_where_the_script_does_not_run(open_notebook, page):
    notebook = open_notebook(IMPORT + "play()")
    for script in "keys", "clicks":  # So they stand down.
        page.evaluate(f"document.documentElement.setAttribute('data-ttt-{script}', '')")
    view = notebook.view(0)
    view.take(0)
    page.evaluate("document.documentElement.removeAttribute('data-ttt-keys')")
    press(page, "Tab Enter")
    expect(view.status).to_contain_text("Computer played O at 2")
    expect(view.root.locator(".ttt-keys")).to_be_hidden()
