// What the host's page and the projector's show while they have nothing else to.
import { session } from "../net/session.js";
import { porch } from "../screens/welcome.js";
import { button, el, find, write } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { field, form } from "../ui/sheet.js";
import { connect, link } from "./link.js";
import { goHome } from "./parts.js";

/** @param {import("../ui/dom.js").Child[]} content */
const told = (...content) => ({
  node: porch(session.hall?.title ?? "cardhall", el("div", "panel", ...content)),
});

export const opening = () => ({ node: porch("cardhall") });

/** @param {string} why */
export const refused = (why) =>
  told(el("p", "", why), link.host && button(t("Back"), goHome, { look: "primary" }));

/** @param {boolean} projector */
export function shutOut(projector) {
  if (projector) return askPassword();
  return told(
    link.problem && el("p", "problem", link.problem),
    el("p", "", t("This page is the host's, and its link works only once.")),
    el("p", "", t("To open it with a new link, run this on the hall's computer:")),
    el("code", "command", "cardhall manage --open"),
    button(t("Play as a guest"), () => location.assign("/"), { look: "link" }),
  );
}

function askPassword() {
  const locked = session.hall?.locked;
  const asked = { type: "password", required: true, autofocus: true };
  const { node, input } = field(t("The hall's password"), asked);
  async function submit() {
    await connect({ password: input.value });
    write(find(".problem", questions), link.problem);
  }
  const questions = form(t("Come in"), submit, locked && node);
  write(find(".problem", questions), link.problem);
  return told(questions);
}
