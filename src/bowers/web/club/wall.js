// The display for the wall: who sits where, the clock and the standings, as large as will fit.

import { button, fill, h, pageElement } from "../lib/dom.js";
import { score } from "../lib/words.js";
import { EveningClient, keepTime } from "./evening-client.js";
import { anyScore, lonePrize, placings, winnersOf } from "./standings.js";
import { seated, sittingOut } from "./tables.js";
import { named, qrCode, together } from "./widgets.js";

const [SMALLEST, LARGEST] = [9, 56];
const [MOST_TABLES, MOST_PLACES, TURN] = [16, 40, 10_000];

/** Sets a panel in the largest type at which it all shows. @param {HTMLElement} panel */
function fit(panel) {
  let [small, large] = [SMALLEST, LARGEST];
  while (large - small > 0.5) {
    const size = (small + large) / 2;
    panel.style.fontSize = `${size}px`;
    if (panel.scrollHeight > panel.clientHeight || panel.scrollWidth > panel.clientWidth) large = size;
    else small = size;
  }
  panel.style.fontSize = `${small}px`;
}

/** A screen that nobody touches goes dark in the middle of a round. Gives the notice shown if that cannot be prevented. */
function keepAwake() {
  const why = isSecureContext
    ? "This browser will not keep the screen on."
    : "Over plain HTTP a page cannot keep the screen on, except at localhost on the server’s own computer.";
  const words = h("span", {}, `${why} Set this display never to sleep.`);
  /** @type {HTMLElement} */
  const notice = h(
    "p",
    { class: "sleep-warning", role: "status", hidden: true },
    words,
    button("OK", () => notice.remove()),
  );
  async function request() {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request().catch(() => undefined);
    notice.hidden = Boolean(lock);
  }
  document.addEventListener("visibilitychange", request);
  void request();
  return notice;
}

/** @param {Evening} evening */
export function showWall(evening) {
  const client = new EveningClient(evening, render);
  const [title, stage, lost] = [h("h1"), h("p", "stage-of-evening"), h("p", { role: "status" })];
  const [seats, places, foot] = [h("section", "paper"), h("section", "paper"), h("footer")];
  const qr = qrCode(evening.code);
  let turns = 0;

  /** A long list is shown in equal parts, in turn. @template T @param {T[]} all @param {number} most */
  function part(all, most) {
    const parts = Math.ceil(all.length / most);
    const [size, at] = [Math.ceil(all.length / parts), turns % parts];
    return all.slice(at * size, (at + 1) * size);
  }

  function render() {
    const { called, plan, over, rounds, stated, code } = client.evening;
    const round = client.round || 1;
    const { tables = [], out = [] } = called.at(-1) ?? plan[0] ?? {};
    const rows = tables
      .map((four, i) => ({ round, table: i + 1, four }))
      .map((place) => h("li", "seated", seated(client, place, client.points(place))));
    const ranks = placings(client).map(({ place, names, points, wins }) =>
      h("li", {}, h("span", {}, place), together(names), h("b", {}, score(evening.ranking === "wins" ? wins : points))),
    );
    document.title = `${client.evening.title} · Bowers`;
    fill(title, h("a", { href: `/e/${code}` }, named(client.evening.title)));
    fill(stage, over ? "Finished" : client.round ? `Round ${round} of ${rounds}` : "Round 1 is coming");
    fill(lost, client.state !== "open" && "Out of touch with the server");
    fill(
      seats,
      over
        ? h("div", "winners", winnersOf(client))
        : [
            h("ul", "seating", part(rows, MOST_TABLES)),
            sittingOut(
              client,
              out.filter((each) => !client.isGone(round, each)),
            ),
          ],
    );
    fill(
      places,
      anyScore(client)
        ? [
            h("h2", {}, `Standings, by ${evening.ranking}`),
            h("ol", "ranks", part(ranks, MOST_PLACES)),
            !over && lonePrize(client),
          ]
        : h("div", "scan", qr, h("p", {}, "Scan this, and tap your name")),
    );
    const latest = qrCode(evening.code, client.you.link);
    if (latest.src !== qr.src) qr.src = latest.src;
    fill(foot, anyScore(client) && qr, h("p", {}, h("b", {}, client.you.link), h("span", {}, stated.join(" "))));
    refit();
  }

  const refit = () => [seats, places].forEach(fit);
  setInterval(() => {
    turns++;
    client.changed();
  }, TURN);
  addEventListener("resize", refit);
  const warning = keepAwake();
  const clock = keepTime(client, h("p", { class: "round-clock", role: "timer" }));
  fill(
    pageElement("page"),
    h("div", "wall", warning, h("header", {}, title, lost, stage, clock), h("main", {}, seats, places), foot),
  );
}
