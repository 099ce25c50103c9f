// At an open table nobody admits anyone, so the page says who has come or gone, and what that does to the rating.

import { named } from "../club/widgets.js";

/** @param {Pick<TableUpdate, "table" | "at_stake">} before @param {TableUpdate} after
 * @returns {(string | HTMLElement)[]} */
export function comingsAndGoings(before, { table, you, at_stake }) {
  if (!table.open || table.status !== "playing" || before.table.status !== "playing") return [];
  const news = table.seats.flatMap((now, seat) => {
    const then = before.table.seats[seat];
    if (now.id && !then.id)
      return [
        ...(seat === you.seat ? ["You take"] : [named(now.name), " takes"]),
        " over from ",
        named(then.name),
        ". ",
      ];
    if (seat === you.seat) return [];
    if (then.id && !now.id) return you.seat === null ? [] : [named(then.name), " has left, and a bot plays on. "];
    const asks = now.talks && !then.talks && you.seat !== null && !table.seats[you.seat].talks;
    return asks ? [named(now.name), " would like to talk freely. "] : [];
  });
  if (news.length === 0 || you.seat === null || at_stake === before.at_stake) return news;
  return [...news, at_stake ? "The game is now rated." : "This game cannot now lower your rating."];
}
