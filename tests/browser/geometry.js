// What is wrong with how a table lies on the screen, in words. With `large` text the seats and choices may scroll.
(large) => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
  const SCROLLERS = ".ring, .controls, .board.eureka, .deal-result";
  const whole = (each) => each.getBoundingClientRect();
  // The part that is not scrolled out of sight.
  const box = (each) => {
    const [own, scroller] = [whole(each), large && each.parentElement.closest(SCROLLERS)];
    if (!scroller) return own;
    const { top, bottom } = whole(scroller);
    // Eureka's rows pass under its buttons.
    const buttons = scroller.matches(".eureka") && whole(scroller.querySelector(".controls"));
    const floor = buttons && buttons.left < own.right - 1 ? buttons.top : bottom;
    const within = (y) => Math.min(Math.max(y, top), floor);
    return new DOMRect(own.x, within(own.top), own.width, within(own.bottom) - within(own.top));
  };
  const name = (each) => `${each.className} "${(each.ariaLabel ?? each.textContent).slice(0, 20)}"`;
  const faults = [];

  const pieces = all(`.toolbar > *, .banner:not(:empty), .plaque, .plate, .marks > *, .remark > *, .played .card,
    .kitty .card, .kitty > span:last-child, .shown p, .shown .card, .guide, .prompt > span:not(:empty),
    .actions .button, .bid-table, .hand .card, #toast p, dialog.hint, .rivals, .own`);
  // Cards that are held or played together overlap, and a notice or a hint has its own place to cover.
  const together = (a, b) =>
    [".hand", ".middle", ".shown"].some((group) => a.closest(group) && b.closest(group)) ||
    (a.closest(".toolbar") && b.closest("#toast")) ||
    (a.closest(".controls") && b.matches("dialog"));
  for (const [i, a] of pieces.entries()) {
    const { left, right, top, bottom } = box(a);
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
      faults.push(`${name(a)} is off the screen`);
    for (const b of pieces.slice(i + 1)) {
      const across = Math.min(right, box(b).right) - Math.max(left, box(b).left);
      const down = Math.min(bottom, box(b).bottom) - Math.max(top, box(b).top);
      // A marker is pinned to the edge of its own plate.
      const slack = a.closest(".seat")?.contains(b) ? 4 : 1;
      if (across > slack && down > slack && !together(a, b)) faults.push(`${name(a)} meets ${name(b)}`);
    }
  }

  const uppermost = all("dialog").length ? [] : all(".deal-result .button, .tool:not(body:has(#toast p) *)");
  if (!all("dialog, .deal-result").length) uppermost.push(...all(".hand button, .actions .button:enabled, button.plate"));
  if (large && !all("dialog, .deal-result").length) {
    for (const each of all(".played .card, .kitty.turned .card[data-card], .bids .button"))
      if (box(each).height < whole(each).height - 4) faults.push(`${name(each)} is scrolled out of sight`);
    for (const each of all(".bid-table, .guide"))
      if (box(each).height < Math.min(88, each.scrollHeight - 1)) faults.push(`${name(each)} is only a slit`);
    for (const each of all(".eureka .controls"))
      if (whole(each).width * whole(each).height > (innerWidth * innerHeight) / 2) faults.push("the rows have no room");
  }
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  for (const each of large ? all(".prompt, .guide p, .actions .button, .deal-result p") : [])
    if (Number.parseFloat(getComputedStyle(each).fontSize) < 0.79 * rem) faults.push(`${name(each)} has not grown`);

  for (const each of uppermost) {
    if (large && each.closest(SCROLLERS)) each.scrollIntoView({ block: "nearest" });
    const { left, top } = box(each);
    if (![12, 20].some((x) => each.contains(document.elementFromPoint(left + x, top + 20))))
      faults.push(`${name(each)} cannot be tapped`);
  }

  for (const each of large ? all(SCROLLERS) : []) each.scrollTop = 0;

  // Thirty bids cannot all be 44px high, so a bid is picked and then confirmed. Tiles are measured with Eureka.
  for (const each of all(":is(.toolbar, .banner, .stage, dialog) :is(a, button):not(.tile)")) {
    const { width, height } = whole(each);
    if (width < 43.5 || height < (each.matches(".bid") ? 24 : 43.5))
      faults.push(`${name(each)} is ${Math.round(width)} by ${Math.round(height)}`);
  }
  for (const each of all(".played .card, .kitty.turned .card[data-card]"))
    if (each.offsetWidth < 30) faults.push(`${name(each)} is ${each.offsetWidth} wide`);
  for (const each of all(".plaque, .tally, .bid, .actions .button"))
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`${name(each)} spills`);
  for (const each of large ? all(".bid") : [])
    if (each.scrollHeight > each.clientHeight + 3) faults.push(`${name(each)} overprints its neighbour`);
  for (const each of all(":is(header, .board) :not(svg, svg *, .unseen)")) {
    const size = Number.parseFloat(getComputedStyle(each).fontSize);
    const worded = [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (worded && size < (each.matches(".won, .taken") ? 17 : 11)) faults.push(`${name(each)} is set in ${size}px`);
  }
  if (!large && !all(".banner:not(:empty)").length)
    for (const each of all(".bid-table"))
      if (each.scrollHeight > each.clientHeight + 1) faults.push("the bids must be scrolled");
  return faults;
};
