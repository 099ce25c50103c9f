// Filling out a position as it arrives.

/** @type {Record<string, string>} */
const AGENTS = { bot: "by the bot", clock: "by the clock", stand_in: "by the stand-in" };

/** Brief positions carry only the last results, so the page keeps the rest. @param {Position} position @param {Result[]} known */
export function completeSheet({ view, closing }, known) {
  const first = view.sheet[0]?.deal ?? 0;
  view.sheet = [...known.filter(({ deal }) => deal < first), ...view.sheet];
  if (closing) closing.sheet = view.sheet.filter(({ deal }) => deal <= closing.deal);
}

/** Makes the log say which moves a player did not make himself. @param {Position} position */
export function creditProxies({ view, closing, proxies }) {
  for (const { deal, n, seat, agent } of proxies)
    for (const each of [view, closing]) {
      // A move that is not told itself, such as a draw, is told by the event after it.
      const event = each?.deal === deal && each.log.find((told) => told.seat === seat && [n, n + 1].includes(told.n));
      if (event)
        event.says =
          agent === "claim"
            ? `{${seat}} claimed the rest. ${event.says}`
            : event.says.replace(/\.?$/, ` (${AGENTS[agent]}).`);
    }
}

/** The claim that ended a deal, with the cards shown for it. @param {Position} position @param {View} finished */
export function claimSentence({ proxies }, { deal, log }) {
  const claim = proxies.find((each) => each.deal === deal && each.agent === "claim");
  if (!claim) return undefined;
  const shown = log.filter(({ n, seat, act }) => n >= claim.n && seat === claim.seat && act === "play");
  return `{${claim.seat}} claimed the rest, showing ${shown.map(({ cards }) => cards[0]).join(" ")}.`;
}
