// Picking one's name from a class's list.
import { ask } from "../net/session.js";
import { button, el, fetchStyle } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { sheet } from "../ui/sheet.js";

/** @param {string} meet @param {(name: string) => Promise<void>} join */
export async function pickName(meet, join) {
  await fetchStyle("/static/meets/meets.css");
  const { names } = await ask({ type: "roster", meet });
  const choices = el("div", "roster", ...names.map((name) => button(name, () => join(name))));
  const advice = el("p", "soft", t("If your name is not here, tell the host."));
  sheet(t("Which one are you?"), el("p", { class: "problem", role: "alert" }), choices, advice);
}
