// Picking one's name from a class's list.
import { ask } from "../net/connection.js";
import { errorLine, openDialog } from "../ui/dialogs.js";
import { button, el, loadStylesheet } from "../ui/dom.js";
import { t } from "../ui/language.js";

/** @param {string} meet @param {(name: string) => Promise<void>} join */
export async function pickName(meet, join) {
  await loadStylesheet("/static/meets/meets.css").catch(() => {}); // the names can do without it
  const { names } = await ask({ type: "roster", meet });
  const choices = el("div", "roster", ...names.map((name) => button(name, () => join(name))));
  const advice = el("p", "muted", t("If your name is not here, tell the host."));
  openDialog(t("Which one are you?"), errorLine(), choices, advice);
}
