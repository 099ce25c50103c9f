// Naming a set of rules, keeping it, and sending it.

import { button, field, fill, h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { copyable } from "../room/sharing.js";
import { forgetRules, LONGEST_NAME, nameOf, namesakeOf, rulesLink, saveRules } from "./saved-rules.js";

export class SaveRulesForm {
  name = h("input", { type: "text", maxlength: LONGEST_NAME, placeholder: "Our rules", autocomplete: "off" });
  actions = h("div", "row");
  link = h("div");
  element = h(
    "details",
    "fold keeper",
    h("summary", {}, "Keep or send these rules"),
    field("Name for these rules", this.name),
    this.actions,
    this.link,
  );
  /** @type {import("./presets.js").Rules | undefined} */
  rules;

  /** @param {Catalogue} catalogue @param {() => void} [changed] called when rules are kept or forgotten */
  constructor(catalogue, changed) {
    this.catalogue = catalogue;
    this.changed = changed;
    this.name.addEventListener("input", () => this.render());
    this.name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      // Or the form around it would be sent.
      event.preventDefault();
      this.do(saveRules);
    });
  }

  /** @param {import("./presets.js").Rules} [rules] none while the choices cannot be played */
  show(rules) {
    this.rules = rules;
    this.name.value = (rules && nameOf(rules, this.name.value)) ?? this.name.value;
    this.render();
  }

  get named() {
    return this.rules && { ...this.rules, name: this.name.value.trim() || this.name.placeholder };
  }

  /** @param {(named: import("./saved-rules.js").Named) => void} action */
  do(action) {
    try {
      if (this.named) action(this.named);
    } catch (error) {
      complain(error);
    }
    this.render();
    this.changed?.();
  }

  render() {
    const { named } = this;
    fill(
      this.link,
      named && [
        copyable(rulesLink(named, this.catalogue), "The link to these rules"),
        h("p", "help", "A friend opens this link, or pastes it into Table code on any Bowers."),
      ],
    );
    if (!named) return fill(this.actions, h("p", "help", "These rules cannot be played as they stand."));
    const kept = nameOf(named, named.name) === named.name;
    const namesake = namesakeOf(named);
    const keep = () => this.do((chosen) => saveRules(chosen, namesake));
    const key = { "data-key": "keep" };
    fill(
      this.actions,
      kept
        ? [
            h("p", { role: "status" }, "Kept in this browser."),
            button("Forget them", () => this.do(forgetRules), { ...key, class: "link" }),
          ]
        : button(namesake ? "Replace the rules of that name" : "Keep these rules", keep, key),
    );
  }
}
