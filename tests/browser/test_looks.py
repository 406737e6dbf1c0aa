"""Every view can be read whole, at every width, in a wide font."""

from pathlib import Path

from playwright.sync_api import expect
from scenes import SCENES, SETUP, stage

FAULTS = Path(__file__).with_name("faults.js").read_text()
WIDE_FONT = "body { --jp-ui-font-family: 'DejaVu Sans' !important; }"
PLAY = "from tictactoe_widget import *\nplay({})"


def test_no_text_is_cut_off_or_overlaps(open_notebook, page):
    notebook = open_notebook(SETUP, *SCENES)
    page.add_style_tag(content=WIDE_FONT)
    views, found = stage(notebook), []
    for width in (1366, 683, 480):
        for is_open in (True, False):
            notebook.resize(width, file_browser=is_open)
            for scene, view in zip(SCENES, views, strict=True):
                pieces, faults = view.root.evaluate(FAULTS)
                assert pieces > 8
                found += [f"{width} {is_open} {scene}: {fault}" for fault in faults]
    assert not found, "\n".join(found)

    for spoiler, fault in (
        (".ttt-button { width: 30px !important; white-space: nowrap !important }", "outside"),
        (".ttt-newest { height: 0 }", "outside ttt-newest"),
        (".ttt-status b { margin-bottom: -20px }", "overlap"),
        (".ttt select { width: 40px !important; appearance: auto !important }", "cut off: expert"),
    ):
        style = page.add_style_tag(content=spoiler)
        assert fault in " ".join(views[0].root.evaluate(FAULTS)[1]), (
            "The test must be able to fail."
        )
        style.evaluate("style => style.remove()")


def test_each_thing_on_the_board_has_a_shape_of_its_own(open_notebook, page):
    view = open_notebook(PLAY.format("'human'")).view(0)
    for square in (0, 4, 8, 2, 6):
        view.squares.nth(square).click()
    expect(view.status).to_contain_text("X at 6")
    drawn = "all => all.map(each => each.tagName + getComputedStyle(each).strokeDasharray).sort()"
    shapes = view.root.locator(".ttt-lines svg > *").evaluate_all(drawn)
    assert shapes == [*["circle0px, 8px"] * 2, *["path0px, 8px"] * 2, "path13px, 8px"]

    look = """square => {
        const { backgroundImage, borderStyle, outlineStyle } = getComputedStyle(square);
        return [backgroundImage.match(/[a-z-]*gradient/g), borderStyle, outlineStyle];
    }"""
    view.press("Hint")
    expect(view.status).to_contain_text("you can block only one. Play 3. That would")
    page.keyboard.press("2")  # It is taken, so this only moves the focus, and ends the hint.
    expect(view.status).to_contain_text("taken")
    looks = [view.squares.nth(square).evaluate(look) for square in (1, 2, 6)]
    view.press("Hint")
    looks.append(view.root.locator(".ttt-hint").evaluate(look))
    for square in (3, 7):
        view.squares.nth(square).click()
    looks.append(view.root.locator(".ttt-mistake").evaluate(look))
    assert len(set(map(str, looks))) == 5, looks


def test_a_log_shows_even_if_its_output_never_draws_its_first_content(open_notebook, page):
    view = open_notebook(PLAY.format("first='computer'")).view(0)
    words = view.reasoning.get_by_text("X takes 4").locator("visible=true")
    expect(view.reasoning.locator(".ttt-output .ttt-log")).to_be_visible()
    expect(words).to_have_count(1)
    view.reasoning.locator(".ttt-output .ttt-log").evaluate("log => log.remove()")
    expect(words).to_have_count(1)
    view.squares.nth(0).click()
    expect(view.reasoning).to_contain_text("Move 3")
    expect(view.reasoning.get_by_text("X takes 4")).to_have_count(1)
