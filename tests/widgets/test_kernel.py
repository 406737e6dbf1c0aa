"""What a real kernel sends to the front end, and what it keeps afterwards."""

import sys
from pathlib import Path

import pytest
from jupyter_client.manager import start_new_kernel

WIDGET = "application/vnd.jupyter.widget-view+json"
SETUP = """from tictactoe_widget import *
import gc, ipywidgets
layout = ipywidgets.Layout()
def alive():
    gc.collect()
    return sum(issubclass(type(each), ipywidgets.Widget) for each in gc.get_objects())"""


@pytest.fixture(scope="module")
def client():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(Path(sys.prefix, "share", "jupyter")))
        manager, client = start_new_kernel()
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(client, request):
    """Run code as Lab runs the cell with this id, and return the data that it shows."""

    def run_(code, cell="other"):
        message = client.session.msg("execute_request", {"code": code, "silent": False})
        message["metadata"] = {"cellId": f"{request.node.name} {cell}"} if cell else {}
        client.shell_channel.send(message)
        shown = []
        while True:
            reply = client.get_iopub_msg(timeout=60)
            kind, content = reply["msg_type"], reply["content"]
            assert kind not in ("error", "stream"), content
            if kind in ("execute_result", "display_data", "update_display_data"):
                shown.append(content["data"])
            is_ours = reply["parent_header"].get("msg_id") == message["msg_id"]
            if is_ours and content.get("execution_state") == "idle":
                return shown

    run_(SETUP)
    return run_


def value(run, code):
    return eval(run(code)[-1]["text/plain"])


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    "code",
    [
        "play()",
        "view = play()\nview",
        "display(play(), explore())",
        "workbench()",
        "ipywidgets.VBox([play()], layout=layout)",
        "watch('expert', 'classic')",
        "replay([4])",
    ],
)
def test_running_a_cell_again_frees_the_view_that_it_replaces(run, code):
    run(code, "a")
    once = value(run, "alive()")
    for _ in range(4):
        run(code, "a")
    assert value(run, "alive()") == once
    run("view = None", "a")
    assert value(run, "alive()") < once - 20


@pytest.mark.parametrize(
    ("code", "way_back"),
    [
        ("view = play()\nview", "view"),
        ("games = {'a': [play()]}\ngames['a'][0]", "games['a'][0]"),
        ("box = ipywidgets.VBox([play()])\nbox.children[0]", "box.children[0]"),
        ("class A:\n    view = play()\nA.view", "A.view"),
        ("get = (lambda v: lambda: v)(play())\nget()", "get()"),
    ],
)
def test_a_view_that_the_student_holds_still_plays(run, code, way_back):
    run(code, "a")
    run("play()", "a")
    run(f"{way_back}.grid.children[4].click()")
    assert value(run, f"len({way_back}.game.moves), {way_back}.comm is None") == (2, False)


def test_a_view_that_is_still_on_the_page_is_kept(run):
    run("import weakref\nview = play()\nseen = weakref.ref(view)\nview", "a")
    run("view", "b")
    run("del view", "a")
    assert value(run, "seen().comm is None") is False
    run("1", "b")
    assert value(run, "alive() and seen() is None")


def test_a_view_that_another_cell_shows_in_a_box_is_kept(run):
    run("import weakref\nview = play()\nseen = weakref.ref(view)\nview", "a")
    run("display(ipywidgets.VBox([view]))", "b")
    run("del view", "a")
    assert value(run, "seen().comm is None") is False


def test_a_box_with_no_view_in_it_is_left_alone(run):
    run("play()\nimport weakref\nbox = ipywidgets.VBox()\nseen = weakref.ref(box)", "a")
    (shown,) = run("display(box)\ndel box", "b")
    run("1", "b")
    assert WIDGET in shown and value(run, "seen().comm is None") is False


def test_with_no_cell_ids_nothing_is_closed(run):
    run("import weakref\nview = play()\nseen = weakref.ref(view)\ndisplay(view)\ndel view", None)
    run("play()", None)
    assert value(run, "seen().comm is None") is False


@pytest.mark.parametrize("code", ["play()", "replay([4])", "workbench()", "explore()"])
def test_a_view_comes_with_a_notice_and_a_picture_for_when_it_is_gone(run, code):
    notice, view = run(code)
    assert "Run this cell to" in notice["text/html"] and WIDGET not in notice
    assert WIDGET in view and "<table" in view["text/html"] and "turn" not in view["text/html"]


def test_progress_is_wiped_in_a_way_that_vs_code_accepts(run):
    slow = "from tictactoe_widget.checker import progress\nprogress.QUIET_SECONDS = 0\n"
    _, *updates, last = run(slow + "report = check(strategies.classic)\nprogress.QUIET_SECONDS = 1")
    assert updates and all("Checking" in each["text/plain"] for each in updates)
    assert last == {"text/plain": ""}
