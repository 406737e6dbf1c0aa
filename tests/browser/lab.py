"""Start the real `tictactoe` command, and drive a notebook in it with Playwright."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import nbformat
from playwright.sync_api import Locator, expect

from tictactoe_widget import Board

expect.set_options(timeout=30_000)

LAB_OPTIONS = [
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
]
RUN_BUTTON = '.jp-NotebookPanel-toolbar [data-command="notebook:run-cell-and-select-next"]'
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@contextmanager
def serve(home, command=None, options=LAB_OPTIONS):
    """Run the command in `home`, with settings of its own, and yield the address it prints."""
    for name, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    private = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    environment = os.environ | {name: str(home / folder) for name, folder in private.items()}
    # Two servers that start at once would both find 8888 free, and then one would fail.
    with socket.create_server(("127.0.0.1", 0)) as unused:
        environment["JUPYTER_PORT"] = str(unused.getsockname()[1])
    command = command or [Path(sys.executable).with_name("tictactoe")]
    log = home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "--no-browser", *options],
            cwd=home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        give_up = time.monotonic() + 90
        while not (found := re.search(r"http://127\.0\.0\.1:\d+/\S*token=\w+", log.read_text())):
            assert server.poll() is None and time.monotonic() < give_up, log.read_text()
            time.sleep(0.1)
        yield found[0]
    finally:
        server.terminate()
        server.wait(30)


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def serve_files(folder):
    """Yield the address of a plain file server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def shut_down_kernels(address):
    """Leave a shared server as it was found."""
    url = urlsplit(address)
    sessions = f"http://{url.netloc}/api/sessions"
    with urlopen(f"{sessions}?{url.query}") as reply:
        for each in json.load(reply):
            urlopen(Request(f"{sessions}/{each['id']}?{url.query}", method="DELETE")).close()


def write_notebook(path, *sources):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


class Notebook:
    """The notebook that is open on a page."""

    def __init__(self, page, address):
        self.page = page
        page.goto(address)
        self.wait_until_ready()

    def wait_until_ready(self):
        self.page.wait_for_selector(".jp-Notebook .jp-Cell", timeout=90_000)
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }""",
            timeout=120_000,
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def session(self, call):
        """Do something to the notebook's kernel, such as "restartKernel()"."""
        self.page.evaluate(
            f"async () => {{ await jupyterapp.shell.currentWidget.sessionContext.{call}; }}"
        )

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_until_ready()

    def select(self, index, source=None):
        self.page.evaluate(
            """([index, source]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = index;
                notebook.deselectAll();
                const model = notebook.activeCell.model;
                if (source !== null) model.sharedModel.setSource(source);
            }""",
            [index, source],
        )

    def run(self, index, source=None):
        """Run a cell, after replacing its code if `source` is given, and return the cell."""
        self.select(index, source)
        self.command("notebook:run-cell")
        return self.cell(index)

    def cell(self, index):
        return self.page.locator(".jp-Notebook:visible .jp-Cell").nth(index)

    def view(self, index):
        """Run a cell, and return the view that it shows."""
        view = View(self.run(index).locator(".ttt").first)
        expect(view.status).not_to_be_empty()
        return view

    def resize(self, width, file_browser):
        """Set the window's width, with the file browser open or shut, and let Lab settle."""
        self.page.set_viewport_size({"width": width, "height": 1000})
        self.page.wait_for_timeout(300)
        if self.page.evaluate("jupyterapp.shell.leftCollapsed") == file_browser:
            self.command("application:toggle-left-area")
        self.page.wait_for_timeout(300)

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f'body[data-jp-theme-name="JupyterLab {name}"]', state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")


class View:
    """One of our widgets, as a person sees it."""

    def __init__(self, root, by_touch=False):
        self.root = root
        self._hit = Locator.tap if by_touch else Locator.click
        self.squares = root.locator(".ttt-square")
        self.status = root.locator(".ttt-status").first
        self.reasoning = root.locator(".ttt-reasons").first
        self.move_log = root.locator(".ttt-moves").first

    def press(self, name):
        self._hit(self.root.get_by_role("button", name=name, exact=True).first)

    def marks(self):
        return "".join(name[0] for name in self.squares.all_text_contents()[:9]).replace("F", ".")

    def take(self, square):
        """Click a square, and wait for the computer's reply or the end of the game."""
        before = self.move_log.locator(".ttt-move").count()
        self._hit(self.squares.nth(square))
        expect(self.move_log.locator(".ttt-move").nth(before + 1)).to_be_attached()

    def new_game(self):
        self.press("New game")
        expect(self.move_log).to_contain_text("No moves yet")

    def beat_classic(self):
        self.take(0)
        self.take(8)
        self.take(2 if self.marks()[2] == "." else 6)
        self.take(Board(self.marks()).winning_squares("X")[0])
        expect(self.status).to_contain_text("You win!")


def expect_to_be_told_to_run(cell):
    """The cell says once to run it, and shows no error and nothing to press."""
    shown = cell.locator(".jp-Cell-outputArea")
    expect(shown.get_by_text("Run this cell to").locator("visible=true")).to_have_count(1)
    posing = re.compile("Your turn|to move|Press Next|model not found|Loading widget")
    expect(shown).not_to_contain_text(posing, use_inner_text=True)
    expect(shown.locator(".ttt-button:visible, select:visible")).to_have_count(0)


EDITABLE = "from tictactoe_widget import *\ndef mine(board):\n    {}"


def edit_break_and_mend(notebook):
    """In a notebook of two cells, edit a strategy mid-game, hang it, mend it and finish."""
    notebook.run(0, EDITABLE.format("return board.free[0]"))
    notebook.select(1, "play(mine, time_limit=1)")
    view = notebook.view(1)
    view.take(4)
    notebook.run(0, EDITABLE.format("return board.free[-1]"))
    view.take(1)
    assert view.marks() == "OX..X...O"
    expect(view.move_log).to_contain_text("The code changed")
    hang = "while True:\n        try:\n            while True: pass\n        except: pass"
    for body, words in ((hang, "still running after 1 s"), ("input()", "called input()")):
        notebook.run(0, EDITABLE.format(body))
        view.squares.nth(2).click() if body is hang else view.press("Retry")
        expect(view.reasoning).to_contain_text(words)
    notebook.run(0, EDITABLE.format("return board.free[0]"))
    view.press("Retry")
    expect(view.status).to_contain_text("Computer played O at 3")
    view.take(7)
    expect(view.status).to_contain_text("You win!")
    assert view.marks() == "OXXOX..XO"
    return view
