// A table whose game counts, for a club night or a challenge.

import { ReconnectingSocket } from "../lib/socket.js";

const DELETED = "The organiser has deleted the evening, so this game does not count.";

/** Where a player goes from this table. @param {Table} table */
export function wayOut({ evening, challenge }) {
  if (evening) return { href: `/e/${evening}`, label: "Back to the evening" };
  if (challenge) return { href: `/d/${challenge}`, label: "Compare with the others" };
}

/** Says, in words, when the evening has gone on without this table. @param {Table} table @param {(news: string) => void} tell */
export function followEvening({ code, evening }, tell) {
  if (!evening) return;
  let [called, round, table] = [0, 0, 0];
  /** @param {ClubNews} news */
  function hear(news) {
    if (news.type === "notice" && news.error === "not_found") tell(DELETED);
    if (news.type === "evening") called = news.evening.called.length;
    for (const sheet of news.type === "sheets" ? news.sheets : []) {
      if (sheet.room === code) ({ round, table } = sheet);
      if (sheet.round !== round || sheet.table !== table) continue;
      if (sheet.room !== code) tell("The organiser has closed this table.");
      else if (sheet.score || sheet.stopped) tell("The score is in, so no more play here counts.");
    }
    if (round && called > round) tell(`Round ${called} has been called.`);
  }
  const ignore = () => {};
  const refused = (/** @type {import("../lib/api.js").Refusal} */ { code }) => code === "not_found" && tell(DELETED);
  const message = (/** @type {unknown} */ news) => hear(/** @type {ClubNews} */ (news));
  new ReconnectingSocket(evening, undefined, { message, state: ignore, refused }, "evenings").connect();
}
