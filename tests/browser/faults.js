// Given a view, list each piece of text that is cut off, spills out of its box or overlaps another.
(view) => {
  const faults = [], pieces = [];
  const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 2 && a.bottom <= b.bottom + 2;
  const walker = document.createTreeWalker(view, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement, words = node.data.trim();
    if (!words || !parent.checkVisibility() || parent.closest("select, textarea")) continue;
    if (getComputedStyle(parent).fontSize === "0px") continue; // It is for screen readers.
    const range = document.createRange();
    range.setStart(node, node.data.indexOf(words));
    range.setEnd(node, node.data.indexOf(words) + words.length);
    const scrolls = parent.closest(".ttt-older"); // Only older entries may need scrolling to.
    for (const line of range.getClientRects()) {
      if (line.width < 5) continue; // A space at the end of a line may hang over.
      for (let box = parent; !box.matches(".jp-Cell"); box = box.parentElement) {
        if (/^(inline|contents)$/.test(getComputedStyle(box).display)) continue;
        const room = box.getBoundingClientRect().toJSON();
        if (scrolls) Object.assign(room, { top: -Infinity, bottom: Infinity });
        if (!inside(line, room)) { faults.push(`outside ${box.className || box.tagName}: ${words}`); break; }
      }
      if (!scrolls) pieces.push({ line, words });
    }
  }
  for (const [at, a] of pieces.entries()) {
    for (const b of pieces.slice(0, at)) {
      const across = Math.min(a.line.right, b.line.right) - Math.max(a.line.left, b.line.left);
      const down = Math.min(a.line.bottom, b.line.bottom) - Math.max(a.line.top, b.line.top);
      if (across > 2 && down > 3) faults.push(`overlap: ${a.words} / ${b.words}`);
    }
  }
  const widthOf = (text, font) => Object.assign(document.createElement("canvas").getContext("2d"), { font }).measureText(text).width;
  for (const box of view.querySelectorAll("select, textarea, .ttt-square")) {
    if (!box.checkVisibility()) continue;
    const style = getComputedStyle(box), text = box.value || box.textContent;
    if (box.matches("select") && style.appearance !== "base-select") {
      if (widthOf(box.selectedOptions[0].text, style.font) > box.clientWidth - 20) faults.push(`cut off: ${text}`);
    } else if (box.matches(".ttt-square")) {
      const label = getComputedStyle(box, "::after");
      if (parseFloat(label.left) + parseFloat(label.width) > box.clientWidth) faults.push(`label cut off: ${text}`);
    } else if (box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1) {
      faults.push(`cut off: ${text}`);
    }
  }
  return [pieces.length, [...new Set(faults)]];
}
