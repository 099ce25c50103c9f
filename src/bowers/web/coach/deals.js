// The deals of a review, each fetched when it is first wanted, and its grades as they come.

import { api } from "../lib/api.js";

export class Deals {
  /** @type {Map<number, DealSteps>} */
  #steps = new Map();
  /** @type {Map<number, {decisions: Decision[], more: boolean}>} */
  #grades = new Map();

  /** @param {string} id */
  constructor(id) {
    this.path = `reviews/${id}/deals`;
  }

  /** @param {number} deal */
  async steps(deal) {
    /** @type {DealSteps} */
    const steps = this.#steps.get(deal) ?? (await api(`${this.path}/${deal}`));
    this.#steps.set(deal, steps);
    return steps;
  }

  /** The grades fetched so far. @param {number} deal */
  grades(deal) {
    return this.#grades.get(deal) ?? { decisions: [], more: true };
  }

  /** Fetches the grades that a deal has gained. True if there is news. @param {number} deal */
  async pollGrading(deal) {
    const before = this.grades(deal);
    for (let known = before; known.more; known = this.grades(deal)) {
      /** @type {{decisions: Decision[], more: boolean}} */
      const { decisions, more } = await api(`${this.path}/${deal}/decisions?offset=${known.decisions.length}`);
      if (more && decisions.length === 0) break;
      // Another call may have got further meanwhile.
      if (known.decisions.length + decisions.length >= this.grades(deal).decisions.length)
        this.#grades.set(deal, { decisions: [...known.decisions, ...decisions], more });
    }
    const now = this.grades(deal);
    return now.decisions.length > before.decisions.length || now.more !== before.more;
  }
}
