// What is wrong with how a page's words lie on a narrow screen, or the open dialog's or curtain's.
() => {
  const root = [...document.querySelectorAll("dialog[open], .curtain:not([hidden])")].at(-1) ?? document.getElementById("page");
  const style = getComputedStyle;
  const name = (each) => `${each.className || each.tagName} "${each.textContent.slice(0, 20)}"`;
  const around = (each) => (each && root.contains(each) ? [each, ...around(each.parentElement)] : []);
  const floats = (each) => ["sticky", "fixed"].includes(style(each).position) && each !== root;
  const faults = new Set();
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");

  const words = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [node, holder] = [texts.currentNode, texts.currentNode.parentElement];
    if (!holder.checkVisibility() || holder.closest("svg, code, select, textarea, .unseen, .card")) continue;
    // A table may scroll sideways within the page, and a name may end in dots.
    const clipped = around(holder).some(
      (each) => (holder.closest("table, pre") && style(each).overflowX === "auto") || style(each).textOverflow === "ellipsis",
    );
    const layer = around(holder).find((each) => floats(each) || style(each).overflowY === "auto");
    for (const word of node.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const [box, ...rest] = range.getClientRects();
      if (!box) continue;
      if (word[0].length <= 10 && rest.some(({ top }) => top > box.top + 2)) faults.add(`"${word}" is broken in ${name(holder)}`);
      if (clipped) continue;
      const frame = (holder.closest(".button, .paper") ?? document.body).getBoundingClientRect();
      if (box.left < frame.left - 1 || box.right > frame.right + 1) faults.add(`${name(holder)} spills`);
      words.push({ box, holder, layer });
    }
  }
  for (const [i, a] of words.entries())
    for (const b of words.slice(i + 1)) {
      const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
      const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
      if (a.layer === b.layer && across > 2 && down > 0.4 * Math.min(a.box.height, b.box.height))
        faults.add(`${name(a.holder)} overprints ${name(b.holder)}`);
    }

  const shown = [...root.querySelectorAll("*")].filter((each) => each.checkVisibility());
  for (const each of shown.filter((each) => each.matches("a, button, input, select, textarea"))) {
    const { left, right } = each.getBoundingClientRect();
    if ((left < -1 || right > innerWidth + 1) && !each.closest("table, .unseen")) faults.add(`${name(each)} is off the screen`);
  }
  const bars = shown.filter((each) => floats(each) || each.matches(".dialog-head"));
  const covered = bars.reduce((sum, each) => sum + each.getBoundingClientRect().height, 0);
  if (covered > innerHeight / 2) faults.add(`${bars.map(name)} cover most of the screen`);
  return [...faults];
};
