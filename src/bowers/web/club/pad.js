// The score pad: its lines, and the two taps that add one. The contracts and their points come from the game.

import { suit } from "../lib/cards.js";
import { button, fill, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { count, SUITS, score, signed } from "../lib/words.js";
import { hidesWinner, leaders, whyNotOver } from "./goal.js";
import { ledger, named, pair, quiet } from "./widgets.js";

/**
 * @typedef {object} Pad
 * @property {Undertaking[]} contracts
 * @property {Goal} goal
 * @property {string[]} names by seat
 * @property {PadLine[]} lines
 * @property {number} counted how many of them were played before the game was over
 * @property {(deal: number, entry: PadEntry | null) => void} write with no entry, rubs the deal out
 */

/** So many contracts are few enough for the first to be taken as chosen. */
const FEW = 4;

/** @param {Undertaking[]} contracts @param {PadEntry} entry @returns {PadLine | undefined} */
export function lineFor(contracts, entry) {
  const row = contracts.find(({ name }) => name === entry.contract)?.rows.find(({ tricks }) => tricks === entry.tricks);
  if (!row) return;
  const [ours, theirs] = row.points;
  return { ...row, entry, points: (entry.maker ?? 0) % 2 ? [theirs, ours] : [ours, theirs] };
}

/** @param {Undertaking[]} contracts @param {PadEntry[]} entries */
export const linesFor = (contracts, entries) => entries.flatMap((entry) => lineFor(contracts, entry) ?? []);

/** @param {PadLine[]} lines */
export const entriesOf = (lines) => lines.map(({ entry }) => entry);

/** @param {PadEntry[]} entries */
const spelt = (entries) => entries.map(({ maker, contract, tricks }) => `${maker} ${contract} ${tricks}`).join("\n");

/** @param {PadEntry[]} some @param {PadEntry[]} others */
export const sameDeals = (some, others) => spelt(some) === spelt(others);

/** With no entry, the deal is rubbed out. @param {PadEntry[]} entries @param {number} deal @param {PadEntry | null} entry */
export const written = (entries, deal, entry) => entries.toSpliced(deal - 1, 1, ...(entry ? [entry] : []));

/** @param {PadLine[]} lines @returns {Tally} */
export function tallyOf(lines) {
  const sum = (/** @type {number} */ side) => lines.reduce((total, { points }) => total + points[side], 0);
  const [a, b, c, d] = [0, 1, 2, 3].map(
    (seat) => lines.filter(({ lone, entry }) => lone && entry.maker === seat).length,
  );
  return { points: [sum(0), sum(1)], lones: [a, b, c, d], winners: [] };
}

/** @param {string[]} names @param {PadEntry} entry */
export const told = (names, { maker, contract, tricks }) =>
  maker === null ? contract : `${names[maker]}: ${contract.toLowerCase()}, ${count(tricks, "trick")}`;

/** Each side's total, large. @param {string[]} names @param {number[]} points @param {number} [first] side */
export const totals = (names, points, first = 0) =>
  h(
    "div",
    "totals",
    [first, 1 - first].map((side) => h("p", {}, h("b", {}, score(points[side])), pair(names, side))),
  );

/** Who won, in words, with the reason if it is not the side with more.
 * @param {Goal} goal @param {string[]} names @param {Pick<Tally, "points" | "winners">} tally */
export function outcome(goal, names, { points, winners }) {
  if (winners.length !== 1) return winners.length > 1 && "The game is drawn.";
  const behind = hidesWinner(goal, points) && `${winners}` !== `${leaders(points)}`;
  return [
    pair(names, winners[0]),
    " win.",
    behind && ` Both sides reached ${goal.target}, and the bidders count first.`,
  ];
}

/** @param {Pad} pad @param {number} [first] the side in the first column */
export function padLines(pad, first = 0) {
  const { names, lines, counted } = pad;
  const sides = [first, 1 - first];
  const rows = lines.map(({ entry, points, headline }, i) => ({
    cells: [
      button(
        [
          h("span", {}, `${i + 1}. `, named(told(names, entry))),
          i < counted ? entry.maker !== null && h("small", {}, headline) : h("small", {}, "After the game was over"),
        ],
        () => enterDeal(pad, i + 1, entry),
        { class: "pad-line", "data-key": `deal ${i + 1}`, "aria-label": `Change deal ${i + 1}: ${told(names, entry)}` },
      ),
      ...sides.map((side) => (points[side] && i < counted ? signed(points[side]) : "")),
    ],
  }));
  return rows.length > 0 && ledger(["Tap to change", ...sides.map((side) => pair(names, side))], rows.reverse());
}

/** The question that begins the next line. @param {Pad} pad @param {number} [first] side */
export function nextDeal(pad, first = 0, remark = "") {
  const { contracts, goal, names, lines } = pad;
  const [deal, proviso] = [lines.length + 1, whyNotOver(goal, tallyOf(lines).points)];
  const makers = [first, 1 - first, 2 + first, 3 - first].map((maker) =>
    button(named(names[maker]), () => enterDeal(pad, deal, { maker }), { "data-key": `maker ${maker}` }),
  );
  const others = contracts
    .filter(({ has_maker }) => !has_maker)
    .map(({ name, rows }) =>
      quiet(name, () => {
        const entry = { maker: null, contract: name, tricks: 0 };
        if (rows.length > 1) enterDeal(pad, deal, entry);
        else pad.write(deal, entry);
      }),
    );
  const question = contracts.some(({ needs }) => needs !== null) ? "Who won the bidding?" : "Who made trumps?";
  return h(
    "div",
    { role: "group", "aria-label": question },
    proviso && h("p", "help", proviso),
    h("p", "question", `Deal ${deal}. `, remark && [named(remark), " "], question),
    h("div", "makers", makers),
    h("div", "row", others),
  );
}

/** @param {Pad} pad @param {number} deal @param {Partial<PadEntry> & {maker: number | null}} begun */
function enterDeal({ contracts, names, lines, write }, deal, begun) {
  const made = contracts.filter(({ has_maker }) => has_maker);
  const entry = { contract: made.length > FEW ? "" : made[0].name, ...begun };
  const [old, body] = [lines[deal - 1], h("div", "entry")];

  /** @param {PadEntry | null} done */
  function finish(done) {
    sheet.close();
    write(deal, done);
  }

  /** @param {import("./widgets.js").Child} label @param {string} name @param {boolean} chosen @param {Partial<PadEntry>} change */
  const choice = (label, name, chosen, change) =>
    button(label, () => show(change), { "aria-pressed": chosen, "aria-label": name, "data-key": name });

  /** @param {Partial<PadEntry>} change */
  function show(change) {
    Object.assign(entry, change);
    const { maker } = entry;
    const offered = contracts.filter(({ has_maker }) => has_maker === (maker !== null));
    const contract = offered.find(({ name }) => name === entry.contract);
    const column = (/** @type {Undertaking} */ { trump }) => Object.keys(SUITS).indexOf(trump ?? "");
    const bids = offered
      .filter(({ needs, trump, name }) => trump && name.startsWith(`${needs} `))
      .sort((a, b) => (a.needs ?? 0) - (b.needs ?? 0) || column(a) - column(b));
    /** @param {Undertaking} each @param {import("./widgets.js").Child} label */
    const offer = (each, label) => choice(label, each.name, each === contract, { contract: each.name });
    const side = (maker ?? 0) % 2;
    const tricks = contract?.rows.map(({ tricks, points: [ours, theirs] }) => {
      const label = contract.needs === 0 && tricks ? "Some" : String(tricks);
      const worth = ours || !theirs ? signed(ours) : `them ${signed(theirs)}`;
      return button([label, h("small", {}, worth)], () => finish({ maker, contract: contract.name, tricks }), {
        "aria-label": label === "Some" ? "Some tricks" : count(tricks, "trick"),
        "aria-pressed": old && tricks === old.entry.tricks,
      });
    });
    const takers = contract?.needs === 0 && maker !== null ? named(names[maker]) : pair(names, side);
    const taken = tricks && [h("p", "question", "Tricks taken by ", takers), h("div", "tricks", tricks)];
    fill(
      body,
      old &&
        h(
          "div",
          "makers",
          names.map((name, seat) => choice(named(name), name, seat === maker, { maker: seat })),
        ),
      bids.length > 0 &&
        h(
          "div",
          { class: "contracts", vars: { columns: new Set(bids.map(column)).size } },
          bids.map((each) => offer(each, [String(each.needs), suit(each.trump ?? "")])),
        ),
      h(
        "div",
        "makers",
        offered.filter((each) => !bids.includes(each)).map((each) => offer(each, each.name)),
      ),
      taken,
      old && deal === lines.length && quiet("Rub this deal out", () => finish(null)),
    );
    if (change.contract) body.querySelector(".tricks")?.scrollIntoView({ block: "nearest" });
  }

  show({});
  const sheet = dialog(`Deal ${deal}${old || begun.maker === null ? "" : `: ${names[begun.maker]}`}`, body);
}
