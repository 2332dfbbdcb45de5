// Picking one's name from a class's list.
import { ask, connection } from "../net/connection.js";
import { playInThisTab, session, signOut } from "../net/session.js";
import { showWaysBack } from "../screens/moving.js";
import { nameKey, navigate, removeName, storedToken, tabMemory } from "../tab.js";
import { errorLine, openDialog } from "../ui/dialogs.js";
import { button, el, loadStylesheet } from "../ui/dom.js";
import { t } from "../ui/language.js";

/** @param {string} code @param {(name: string) => Promise<void>} join */
export async function pickName(code, join) {
  await loadStylesheet("/static/meets/meets.css").catch(() => {}); // the names can do without it
  const { names } = await ask({ type: "roster", meet: code });
  const [meet, hall, current] = [code.toUpperCase(), connection.hall?.id ?? "", session.name];
  const isNew = tabMemory.lastPlace === "";

  /** Whether the signed-in player may take this name. Otherwise they are another child's.
   * @param {string} name */
  function mayTake(name) {
    if (tabMemory.lastPlace === meet) return true; // the host has freed a name that they took
    const fits = `${nameKey(name)} `.startsWith(`${nameKey(current)} `);
    return storedToken(hall, name) ? nameKey(name) === nameKey(current) : isNew || fits;
  }

  function signOutAtMeet() {
    if (isNew) removeName(hall, current);
    signOut();
    navigate(`/${meet}`);
  }

  /** @param {string} name */
  async function pick(name) {
    if (mayTake(name)) return join(name);
    signOutAtMeet();
    session.name = name; // the hall finds it on the list
    playInThisTab();
  }

  function comeBack() {
    signOutAtMeet();
    showWaysBack(current);
  }

  openDialog(
    t("Which one are you?"),
    errorLine(),
    el("div", "roster", ...names.map((name) => button(name, () => pick(name)))),
    el("p", "muted", t("If your name is not here, tell the host.")),
    button(t("I have joined already, on another device"), comeBack, { look: "link" }),
  );
}
