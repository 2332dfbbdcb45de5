// The screens outside the hall: giving a name, waiting to get in, and playing in another tab.
import { enter, reconnect, session } from "../net/session.js";
import { codeInAddress, memory, remember, store } from "../net/tab.js";
import { fan } from "../ui/cards.js";
import { button, el, find, heading, write } from "../ui/dom.js";
import { language, languages, t } from "../ui/language.js";
import { field, form } from "../ui/sheet.js";
import { notYou } from "./joining.js";

/** @param {string} title @param {import("../ui/dom.js").Child[]} content */
export const porch = (title, ...content) =>
  el("div", "porch felt", el("div", "", fan(["AC", "JD", "QS", "KH"]), heading(title)), ...content);

export function welcome() {
  const asked = { required: true, enterkeyhint: "go", value: session.name };
  const name = field(t("Your name"), { ...asked, autofocus: true, autocapitalize: "words" });
  const password = field(t("The hall's password"), { type: "password" });
  const code = codeInAddress();
  const verb = code ? t("Join room {code}", { code }) : t("Come in");
  const submit = () => enter(name.input.value.trim(), password.input.value);
  const questions = form(verb, submit, name.node, password.node);
  const node = porch("cardhall", el("div", "panel", questions, languageChooser()));
  write(find(".problem", node), session.problem);

  function update() {
    const { hall } = session;
    write(find("h1", node), hall?.title ?? "cardhall");
    password.node.hidden = !hall?.locked;
    const known = memory.player?.hall === hall?.id && memory.player?.password;
    password.input.required = Boolean(hall?.locked && !known);
  }
  return { node, update };
}

export function languageChooser() {
  const select = el("select", { "aria-label": t("Language"), hidden: true });
  languages.then((all) => {
    for (const [tag, name] of Object.entries(all)) {
      select.append(el("option", { value: tag, lang: tag, selected: tag === language() }, name));
    }
    select.hidden = select.length < 2;
  });
  select.onchange = () => {
    store("language", select.value);
    remember({ language: select.value });
    location.reload();
  };
  return select;
}

export function atTheDoor() {
  const text = el("p", { role: "status" }, t("Waiting for the host to let you in…"));
  return { node: porch(session.hall?.title ?? "", el("div", "panel", text, notYou())) };
}

export const opening = () => ({ node: porch("cardhall") });

export function elsewhere() {
  const text = t("{name} is playing in another tab.", { name: session.name });
  const back = button(t("Play here instead"), reconnect, { look: "primary" });
  return { node: porch(session.hall?.title ?? "", el("div", "panel", el("p", "", text), back)) };
}
