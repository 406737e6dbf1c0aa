// A click goes to the kernel, which may be busy with another cell. Until the view has answered, it
// says that it is waiting. Every click then counts, but for a square straight after a move whose
// reply has not been seen, and the view says so. A double click is one move.
if (!document.documentElement.hasAttribute("data-ttt-clicks")) {
  document.documentElement.setAttribute("data-ttt-clicks", "");
  const COUNTS = "If another cell is running, your click will count when that has finished.";
  const ONE_MOVE = `If another cell is running, your move will be played when that has finished.
    Until you have seen the reply, no other square can be played.`;
  const waiting = new WeakMap(); // For each view: its notice, and the clicks not yet answered.
  const own = (view, css) => [...view.querySelectorAll(css)].find((at) => at.closest(".ttt") === view);

  const awaitsReply = (clicked) => clicked?.matches(".ttt-has-replies > .ttt-square");

  const startWaiting = (view, acts) => {
    const notice = Object.assign(document.createElement("div"), { className: "ttt-waiting" });
    const clicks = [];
    const timer = setTimeout(() => {
      const status = own(view, ".ttt-status [id]"); // Screen readers watch this element.
      if (!status || status.matches(".ttt-busy")) return; // The view itself is at work, and says so.
      status.prepend(notice);
      for (const each of clicks) each.setAttribute("data-waiting", "");
    }, 400);
    const answer = new MutationObserver(() => {
      answer.disconnect();
      clearTimeout(timer);
      notice.remove();
      for (const each of clicks) each.removeAttribute("data-waiting");
      waiting.delete(view);
    });
    answer.observe(acts, { subtree: true, childList: true, characterData: true });
    waiting.set(view, { notice, clicks });
  };

  const wait = (view, clicked) => {
    const acts = own(view, ".ttt-acts");
    if (!acts) return;
    if (!waiting.has(view)) startWaiting(view, acts);
    const { notice, clicks } = waiting.get(view);
    clicks.push(clicked);
    notice.innerHTML = `<b>Waiting for Python...</b> ${awaitsReply(clicked) ? ONE_MOVE : COUNTS}`;
    clicked.toggleAttribute("data-waiting", notice.isConnected);
  };

  window.addEventListener("click", (event) => {
    // The view ignores the second of two quick clicks on a `once` button, and so does not answer it.
    const clicked = event.target.closest?.(".ttt-square, .ttt-button:not(.ttt-once)");
    const view = clicked?.closest(".ttt");
    if (!view) return;
    const isEarly = awaitsReply(waiting.get(view)?.clicks.at(-1));
    if (clicked.matches(".ttt-square") && (event.detail > 1 || isEarly)) event.stopPropagation();
    else wait(view, clicked);
  }, true);
  window.addEventListener("change", ({ target }) => {
    const view = target.closest?.(".ttt-menu, .ttt-switch")?.closest(".ttt");
    if (view) wait(view, target);
  }, true);
}
