// The body of Phone.play_by_wire. Gives the table's code, its record if it is over, and each bot move's milliseconds.
const [{ api, token }, { answer, WorkerSocket }] = await Promise.all(["lib/api.js", "offline/transport.js"].map(load));
const secret = await token();
const { code } = await api("tables", { pace: 0, ...given.wish });
const [socket, waits] = [new WorkerSocket(code), []];
const say = (type, fields) => socket.send(JSON.stringify({ type, ...fields }));
let [left, last] = [given.moves, 0];
const over = await new Promise((resolve, reject) => {
  socket.onopen = () => {
    say("hello", { token: secret, brief: true });
    say("sit", { name: "Ada", entropy: "ab".repeat(16) });
    say("start");
  };
  socket.onmessage = ({ data }) => {
    const { type, message, view, version, by, fallback } = JSON.parse(data);
    if (type === "error" || type === "notice" || fallback) reject(new Error(message ?? "A bot failed."));
    if (type !== "position") return;
    if (by?.agent === "bot") waits.push(performance.now() - last);
    last = performance.now();
    if (view.over || (view.legal.length && !left--)) resolve(view.over);
    else if (view.legal.length) say("move", { version, moves: view.legal.slice(0, 1) });
  };
});
socket.close();
return { code, waits, record: over && (await (await answer(`/api/tables/${code}/record`)).text()) };
