// "Who is playing?": the names that have played on this device.
import { nameKey, removeName, settingKeys, storedToken } from "../tab.js";
import { openFormDialog } from "../ui/dialogs.js";
import { button, el, updateChildren } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { avatar, nameTag } from "../ui/players.js";

/** @param {string} hall @param {(name: string) => void} choose */
export function whoIsPlaying(hall, choose) {
  const list = el("ul");
  const [title, others] = [el("h2", "", t("Who is playing?")), el("h2", "", t("Someone else"))];
  const node = el("div", "who", title, list, others);

  function update() {
    const names = storedNames(hall);
    updateChildren(list, names.map(row));
    node.hidden = !names.length;
  }

  /** @param {string} name */
  function row(name) {
    const play = button(name, () => choose(name));
    play.replaceChildren(avatar(name), nameTag(name));
    const label = t("Take {name} off this device", { name });
    const remove = button(label, () => askToRemove(name), { look: "round", icon: "close" });
    return el("li", "inline", play, remove);
  }

  /** @param {string} name */
  function askToRemove(name) {
    async function remove() {
      removeName(hall, name);
      update();
    }
    const note = t("The hall keeps their games. To get them back, they need a code or the host.");
    const question = t("Take {name} off this device?", { name });
    openFormDialog(question, t("Take off"), remove, el("p", "", note));
  }

  update();
  return node;
}

/** A token's key lacks the name's capitals, so the names come from the keys `tab NAME`.
 * @param {string} hall */
function storedNames(hall) {
  const names = settingKeys().flatMap((key) => key.match(/^tab (.+)/)?.[1] ?? []);
  const byKey = new Map(names.map((name) => [nameKey(name), name]));
  const stored = [...byKey.values()].filter((name) => storedToken(hall, name));
  return stored.sort((a, b) => a.localeCompare(b));
}
