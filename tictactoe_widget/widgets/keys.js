// Jupyter takes plain keys as commands: X cuts the cell. Inside a view, they belong to the view.
// Every view brings this script, and the first one to run serves the whole page.
if (!document.documentElement.hasAttribute("data-ttt-keys")) {
  document.documentElement.setAttribute("data-ttt-keys", ""); // style.css looks for this.
  const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const isShown = (element) => element.getClientRects().length > 0;
  const shown = (view, css) => [...view.querySelectorAll(css)].find(isShown);
  const isAsleep = (element) => getComputedStyle(element).pointerEvents === "none";
  const onBoard = (at) => Math.max(0, Math.min(2, at));

  const useKey = (event, view) => {
    const { key, target } = event;
    const grid = shown(view, ".ttt-grid");
    const squares = grid && !target.matches("select") ? [...grid.children] : [];
    const at = squares.indexOf(target);
    const arrow = key in ARROWS && shown(view, `.ttt-${key}`); // A trace has a button for each.
    if (arrow) {
      arrow.click();
    } else if (/^\d$/.test(key) && squares.length) {
      const square = squares.find((each) => each.title === key);
      square?.focus();
      if (square && !event.repeat && !isAsleep(square)) square.click();
    } else if (key in ARROWS && at >= 0) {
      const [down, across] = ARROWS[key];
      squares[3 * onBoard(Math.floor(at / 3) + down) + onBoard((at % 3) + across)].focus();
    } else if (key in ARROWS && target === view) {
      squares[4]?.focus();
    } else if (!isAsleep(target)) {
      return; // The browser does the rest: it presses buttons, opens menus and scrolls logs.
    }
    event.preventDefault();
  };

  // A view keeps the focus when the part that had it is redrawn, or Ctrl+Enter draws it all anew.
  let cell, current, isRunAgain;
  const give = (view) => {
    view?.setAttribute("tabindex", "-1");
    view?.focus({ preventScroll: true });
  };
  const redraws = new MutationObserver(() => {
    const at = document.activeElement;
    if (at !== current && (at.contains(cell) || !isShown(at))) {
      if (!isShown(current)) give(shown(cell, ".ttt"));
      else if (!isRunAgain) give(current);
    }
  });
  const follow = ({ type, target }) => {
    if (isRunAgain && type === "focusin" && target.contains(cell)) return;
    const view = target.closest?.(".ttt");
    redraws.disconnect();
    isRunAgain = false;
    if (!view) return;
    view.tabIndex = -1; // So a click beside the buttons does not hand the keys back to Jupyter.
    [current, cell] = [view, view.closest(".jp-Cell") ?? view];
    redraws.observe(cell, { subtree: true, childList: true, attributeFilter: ["class"] });
  };

  // After Shift+Enter the next cell has the focus. Shift+Tab would stop at its controls, if it is code.
  const goToViewAbove = (event) => {
    const below = event.target.closest?.(".jp-Cell");
    const isIdle = event.target === below || (event.target.isContentEditable && !event.target.textContent);
    const cells = [...(below?.closest(".jp-Notebook")?.querySelectorAll(".jp-Cell") ?? [])];
    const above = isIdle && cells[cells.indexOf(below) - 1];
    if (!above || !shown(above, ".ttt")) return;
    event.preventDefault();
    event.stopPropagation();
    give(shown(above, ".ttt"));
    shown(above, ".ttt").scrollIntoView({ block: "nearest" });
  };

  // `true` puts each listener ahead of Jupyter's own.
  window.addEventListener("mousedown", follow, true);
  window.addEventListener("focusin", follow, true);
  window.addEventListener("click", ({ target }) => {
    const view = target.closest?.(".ttt"); // A click on selected text does not move the focus.
    if (!view?.contains(document.activeElement)) give(view);
    const call = target.closest?.("[data-call]"), box = view?.querySelector(".ttt-clicked input");
    if (call && box) {
      box.value = call.dataset.call;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }, true);
  window.addEventListener("keydown", (event) => {
    const view = event.target.closest?.(".ttt");
    if (!view && event.key === "Tab" && event.shiftKey) goToViewAbove(event);
    if (!view || event.altKey || event.key === "Tab") return;
    if (event.key === "Escape") {
      view.closest(".jp-Cell")?.focus();
    } else if (event.ctrlKey || event.metaKey) {
      const key = event.shiftKey ? "" : event.key.toLowerCase();
      isRunAgain = key === "enter";
      if (key === "a") {
        const line = shown(view, ".ttt-copy textarea");
        line?.focus();
        line?.select();
        event.preventDefault();
      }
      if (key === "a" || key === "c" || event.key in ARROWS) event.stopPropagation();
    } else if (!(event.shiftKey && event.key === "Enter")) {
      event.stopPropagation();
      useKey(event, view);
    }
  }, true);
}
