// A class list: pasted or uploaded, read by the hall, and shown for the teacher to check.
import { HallError } from "../../net/connection.js";
import { button, el, write } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { nameTag } from "../../ui/people.js";
import { ask } from "../link.js";

const PIECE = 45_000;

/** @param {(given: boolean) => void} changed */
export function rosterField(changed) {
  const hint = t("Paste the names here, one to a line. Without a list, everyone types their own.");
  const text = el("textarea", { rows: 7, placeholder: hint, spellcheck: "false" });
  const picker = el("input", { type: "file", accept: ".xlsx,.csv,.txt,.tsv", hidden: true });
  const upload = button(t("Upload a file"), () => picker.click(), { icon: "file" });
  const chosen = el("span", "name grow");
  const drop = button(t("Remove the file"), dropFile, { look: "round", icon: "close" });
  const pasted = el("label", "field", t("Class list"), text);
  const node = el("div", "field", pasted, el("div", "who", upload, chosen, drop), picker);
  const given = () => Boolean(picker.files?.[0] || text.value.trim());
  text.oninput = picker.onchange = update;
  drop.hidden = true;

  function update() {
    const file = picker.files?.[0];
    write(chosen, file?.name ?? "");
    text.hidden = Boolean(file);
    drop.hidden = !file;
    changed(given());
  }

  function dropFile() {
    picker.value = "";
    update();
    text.focus();
  }

  /** @param {string | null} [wanted] the class to take from a whole school's list */
  function read(wanted) {
    const file = picker.files?.[0];
    if (file) return send(file, wanted);
    // What does not fit in one frame goes as a file would.
    const whole = new File([text.value], "pasted.txt");
    return whole.size > PIECE / 2
      ? send(whole, wanted)
      : ask({ type: "read_roster", text: text.value, class: wanted });
  }
  return { node, given, read };
}

/** @param {File} file @param {string | null} [wanted] */
async function send(file, wanted) {
  for (let offset = 0; ; offset += PIECE) {
    const data = await base64(file.slice(offset, offset + PIECE));
    const more = offset + PIECE < file.size;
    const reply = await ask({
      type: "read_roster",
      name: file.name,
      data,
      offset,
      more,
      class: wanted,
    });
    if (!more) return reply;
  }
}

/** @param {Blob} piece */
async function base64(piece) {
  const bytes = await piece.arrayBuffer().catch(() => {
    const message = t("The file has changed or moved. Choose it again.");
    throw new HallError({ code: "bad_roster", message });
  });
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {{names: string[], notes: string[]}} roster */
export const rosterPreview = ({ names, notes }) => [
  ...notes.map((note) => el("p", "soft", note)),
  el("ol", "roster", ...names.map((name) => el("li", "", nameTag(name)))),
];
