// Passkeys. A browser offers them only over HTTPS, or at localhost.

import { api } from "../lib/api.js";
import { join } from "./linking.js";
import { sync } from "./person.js";

/** @param {Catalogue} catalogue */
export const hasPasskeys = ({ address }) =>
  Boolean(window.PublicKeyCredential?.parseCreationOptionsFromJSON) &&
  (location.hostname === "localhost" || (location.protocol === "https:" && location.origin === address));

/** @param {PasskeyWish["to"]} to @returns {Promise<any>} */
const optionsTo = (to) => api("me/passkeys/options", { to }).then(({ options }) => options);

/** @param {Promise<Credential | null>} asked */
async function answerTo(asked) {
  const credential = await asked.catch(({ name }) => {
    throw new Error(name === "InvalidStateError" ? "This device has your passkey already." : "No passkey was used.");
  });
  return /** @type {PublicKeyCredential} */ (credential).toJSON();
}

export async function addPasskey() {
  await sync();
  const publicKey = PublicKeyCredential.parseCreationOptionsFromJSON(await optionsTo("create"));
  await api("me/passkeys", { credential: await answerTo(navigator.credentials.create({ publicKey })) });
}

export async function joinByPasskey() {
  const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON(await optionsTo("use"));
  await join({ passkey: await answerTo(navigator.credentials.get({ publicKey })) });
}
