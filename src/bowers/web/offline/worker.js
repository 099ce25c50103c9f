// The Web Worker. Each request or line comes with a port of its own, on which it is answered.

import { database } from "./database.js";
import { startPython } from "./runtime.js";

const backend = startPython((progress) => postMessage({ progress })).then(({ Worker }) => Worker(database));
backend.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ failure: String(error?.message ?? error) }),
);

/** @param {MessagePort} port @param {{method: string, url: string, body: Uint8Array}} request */
async function answer(port, { method, url, body }) {
  const response = await (await backend).answer(method, url, body);
  port.postMessage({ status: response.status, text: response.text, fileName: response.file_name });
  response.destroy();
}

/** Text goes both ways as it would on a socket. A number closes the line. @param {MessagePort} port @param {string} code */
async function connect(port, code) {
  /** @param {string | number} message */
  const tell = (message) => port.postMessage(message);
  const line = await (await backend).connect(code, { send: tell, close: tell });
  port.onmessage = ({ data }) => {
    if (typeof data === "string") return line.say(data);
    line.hang_up();
    line.destroy();
    port.close();
  };
}

self.onmessage = ({ data, ports: [port] }) => (data.code ? connect(port, data.code) : answer(port, data));
