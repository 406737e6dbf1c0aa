// A click goes to the kernel, which may be busy with another cell. Until the view has answered, it
// says that it is waiting, and takes no move that would be played against a reply not yet seen.
// So a double click is one move.
if (!document.documentElement.hasAttribute("data-ttt-clicks")) {
  document.documentElement.setAttribute("data-ttt-clicks", "");
  const WORDS = `<b>Waiting for Python...</b>
    If another cell is running, your click will count when that has finished.`;
  const waiting = new WeakSet();
  const own = (view, css) => [...view.querySelectorAll(css)].find((at) => at.closest(".ttt") === view);

  const wait = (view, clicked) => {
    const acts = own(view, ".ttt-acts");
    if (!acts || waiting.has(view)) return;
    const notice = Object.assign(document.createElement("div"), { className: "ttt-waiting" });
    notice.innerHTML = WORDS;
    const timer = setTimeout(() => {
      const status = own(view, ".ttt-status [id]"); // Screen readers watch this element.
      if (!status || status.matches(".ttt-busy")) return; // The view itself is at work, and says so.
      status.prepend(notice);
      clicked.setAttribute("data-waiting", "");
    }, 400);
    const answer = new MutationObserver(() => {
      answer.disconnect();
      clearTimeout(timer);
      notice.remove();
      clicked.removeAttribute("data-waiting");
      waiting.delete(view);
    });
    answer.observe(acts, { subtree: true, childList: true, characterData: true });
    waiting.add(view);
  };

  window.addEventListener("click", (event) => {
    // The view ignores the second of two quick clicks on a `once` button, and so does not answer it.
    const clicked = event.target.closest?.(".ttt-square, .ttt-button:not(.ttt-once)");
    const view = clicked?.closest(".ttt");
    if (!view) return;
    const isEarly = waiting.has(view) && clicked.closest(".ttt-has-replies");
    if (clicked.matches(".ttt-square") && (event.detail > 1 || isEarly)) event.stopPropagation();
    else wait(view, clicked);
  }, true);
  window.addEventListener("change", ({ target }) => {
    const view = target.closest?.(".ttt-menu")?.closest(".ttt"); // A new opponent may move first.
    if (view) wait(view, target);
  }, true);
}
