// Writes the page's types from the server's OpenAPI document. With --check, fails if they are stale.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const FILE = "src/bowers/web/wire.d.ts";
const PYTHON = existsSync(".venv/bin/python") ? ".venv/bin/python" : "python";
const PRINT = "import json; from bowers.hosts.server.asgi import api; print(json.dumps(api().openapi()))";

const document = { ...JSON.parse(execFileSync(PYTHON, ["-c", PRINT], { encoding: "utf8" })), paths: {} };
const types = astToString(await openapiTS(document, { alphabetize: true, defaultNonNullable: false }));
const names = Object.keys(document.components.schemas).sort();
const text = `// Generated from src/bowers/app/protocol by \`npm run types\`. Do not edit.

${types.replace(/^ *\/\*\*.*?\*\/\n/gms, "")}
declare global {
${names.map((name) => `    type ${name} = components["schemas"]["${name}"];\n`).join("")}}
`;

if (!process.argv.includes("--check")) writeFileSync(FILE, text);
else if (readFileSync(FILE, "utf8") !== text) {
  console.error(`${FILE} is stale. Run: npm run types`);
  process.exit(1);
}
