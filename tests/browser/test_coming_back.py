"""After a restart, a reload or a night away, a view either works or says to run its cell."""

import shutil

import nbformat
import pytest
from lab import Notebook, View, expect_to_be_told_to_run, serve, write_notebook
from nbconvert import HTMLExporter
from playwright.sync_api import expect

VIEWS = "play()", "replay([4, 0])", "watch('expert', 'classic')", "workbench()", "explore()"
VIEWS += ("trace(lambda board: board.free[0], Board())",)
CELLS = [f"from tictactoe_widget import *\n{view}" for view in VIEWS]
CELLS.append("import ipywidgets\nipywidgets.VBox([play()])")


def run_all(notebook):
    views = [notebook.view(index) for index in range(len(CELLS))]
    views[0].take(4)
    expect_to_be_live(notebook)
    return views


def expect_to_be_live(notebook):
    for index in range(len(CELLS)):
        expect(notebook.cell(index).locator(".ttt-status").first).to_be_visible()
    told = notebook.page.get_by_text("Run this cell to").locator("visible=true")
    expect(told).to_have_count(0)


def expect_all_to_be_stopped(notebook):
    for index in range(len(CELLS)):
        expect_to_be_told_to_run(notebook.cell(index))


@pytest.mark.parametrize("call", ["restartKernel()", "changeKernel({name: 'python3'})"])
def test_after_a_restart_each_view_says_so_and_the_game_can_be_copied(open_notebook, call):
    notebook = open_notebook(*CELLS)
    game = run_all(notebook)[0]
    notebook.session(call)
    notebook.wait_until_ready()
    expect_all_to_be_stopped(notebook)
    tops = game.squares.evaluate_all("all => all.map(square => square.offsetTop)")
    assert tops == [tops[0]] * 3 + [tops[3]] * 3 + [tops[6]] * 3
    expect(game.root.locator("textarea")).to_be_visible()
    assert "replay([4, " in game.root.locator("textarea").input_value()
    run_all(notebook)


def test_a_reload_or_a_new_connection_keeps_the_game_and_its_keys(open_notebook, page):
    notebook = open_notebook(*CELLS)
    run_all(notebook)
    notebook.session("session.kernel.reconnect()")
    expect_to_be_live(notebook)
    notebook.reload()
    expect_to_be_live(notebook)
    game = View(notebook.cell(0).locator(".ttt"))
    game.status.click()
    page.keyboard.type("x1")
    expect(game.move_log).to_contain_text("4. Computer: O at 7")


def test_a_view_in_another_cells_output_widget_outlives_its_own_cell(open_notebook):
    notebook = open_notebook(CELLS[0] + "\nimport ipywidgets\n(out := ipywidgets.Output())", "")
    notebook.run(0)
    notebook.run(1, "with out: display(play())")
    game = View(notebook.cell(0).locator(".ttt"))
    game.take(0)
    notebook.run(1, "1")
    game.take(1)


def test_a_boards_cell_that_is_run_first_says_how_to_carry_on(open_notebook):
    mine = "def mine(board): return board.free[0]"
    notebook = open_notebook(mine, "from tictactoe_widget import play\nplay(mine)", "print(mien)")
    expect(notebook.run(1)).to_contain_text("This cell needs mine")
    expect(notebook.run(2)).to_contain_text("NameError")
    expect(notebook.cell(2)).not_to_contain_text("This cell needs")
    notebook.select(1)
    notebook.command("notebook:run-all-above")
    notebook.view(1).take(4)
    expect(notebook.cell(1)).not_to_contain_text("This cell needs")


def test_next_day_in_lab_and_on_a_static_viewer(page, tmp_path):
    saved = tmp_path / "tictactoe-lessons" / "1-play.ipynb"
    saved.parent.mkdir()
    write_notebook(saved, *CELLS)
    with serve(tmp_path) as address:
        notebook = Notebook(page, address)
        run_all(notebook)
        notebook.command("docmanager:save")
    expect_all_to_be_stopped(notebook)  # The tab was left open.

    for is_trusted in (True, False):
        if not is_trusted:
            shutil.rmtree(tmp_path / "data")  # As on another computer.
        with serve(tmp_path) as address:
            notebook = Notebook(page, address)
            expect_all_to_be_stopped(notebook)
            run_all(notebook)
            notebook.command("docmanager:save")

    page.route("https://**", lambda route: route.abort())
    page.goto("about:blank")
    page.set_content(HTMLExporter().from_notebook_node(nbformat.read(saved, 4))[0])
    for index in range(len(VIEWS)):
        expect_to_be_told_to_run(cell := page.locator(".jp-Cell").nth(index))
        expect(cell.locator(".jp-Cell-outputArea table").first).to_be_visible()


def test_a_view_says_so_when_the_server_vanishes_without_a_word(open_notebook, page):
    sockets = []

    def carry(socket):
        sockets.append(socket)
        socket.connect_to_server() if len(sockets) < limit else socket.close(code=4000)

    limit = 99
    page.route_web_socket("**/api/kernels/**", carry)
    notebook = open_notebook(*CELLS)
    run_all(notebook)
    limit = 0
    for socket in list(sockets):
        socket.close(code=4000)
    expect_all_to_be_stopped(notebook)


def test_the_command_opens_on_the_lesson_with_no_prompt_and_writes_no_settings(page, tmp_path):
    with serve(tmp_path) as address:
        before = sorted(tmp_path.glob("settings/**/*.*"))
        Notebook(page, address).view(0).take(4)
        expect(page.locator(".jp-toast-message, .jp-Dialog")).to_have_count(0)
        assert sorted(tmp_path.glob("settings/**/*.*")) == before
        assert not list(tmp_path.glob("config/labconfig/*"))

        own = tmp_path / "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
        own.parent.mkdir()
        own.write_text('{"fetchNews": "none"}')  # The user's own choice wins: here, to be asked.
        page.reload()
        expect(page.locator(".jp-toast-message")).to_contain_text("Jupyter news")
