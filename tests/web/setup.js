// Loaded before each test file: a DOM, an address and an empty localStorage, as the page's modules expect.

import { beforeEach } from "node:test";
import { GlobalRegistrator } from "@happy-dom/global-registrator";

// Node's own timers stay, since its test runner can mock only those.
const timers = { setTimeout, clearTimeout, setInterval, clearInterval };
GlobalRegistrator.register({ url: "http://localhost:8000/" });
Object.assign(globalThis, timers);
beforeEach(() => localStorage.clear());
