// Jupyter takes plain keys as commands: X cuts the cell. Inside a view, they belong to the view.
// Every view brings this script, and the first one to run serves the whole page.
if (!document.documentElement.hasAttribute("data-ttt-keys")) {
  document.documentElement.setAttribute("data-ttt-keys", ""); // style.css looks for this.
  const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const shown = (view, css) => [...view.querySelectorAll(css)].find((each) => each.offsetParent);
  const isAsleep = (element) => getComputedStyle(element).pointerEvents === "none";
  const onBoard = (at) => Math.max(0, Math.min(2, at));

  const useKey = (event, view) => {
    const { key, target } = event;
    const grid = shown(view, ".ttt-grid");
    const squares = grid && !target.matches("select") ? [...grid.children] : [];
    const at = squares.indexOf(target);
    if (/^\d$/.test(key) && squares.length) {
      const square = squares[key - (grid.matches(".ttt-from-1") ? 1 : 0)];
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

  // `true` puts each listener ahead of Jupyter's own.
  window.addEventListener("keydown", (event) => {
    const view = event.target.closest?.(".ttt");
    if (!view || event.altKey || event.key === "Tab") return;
    if (event.key === "Escape") {
      view.closest(".jp-Cell")?.focus();
    } else if (event.ctrlKey || event.metaKey) {
      const key = event.shiftKey ? "" : event.key.toLowerCase();
      const line = key === "a" && shown(view, ".ttt-copy textarea");
      if (line) {
        line.focus();
        line.select();
        event.preventDefault();
      }
      if (key === "a" || key === "c") event.stopPropagation();
    } else if (!(event.shiftKey && event.key === "Enter")) {
      event.stopPropagation();
      useKey(event, view);
    }
  }, true);

  // A click beside the buttons must not hand the keys back to Jupyter.
  window.addEventListener("mousedown", (event) => {
    event.target.closest?.(".ttt")?.setAttribute("tabindex", "-1");
  }, true);
}
