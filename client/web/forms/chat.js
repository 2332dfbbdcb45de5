// The sheet in which a room's chat is read and written.
import { ask, session } from "../net/session.js";
import { el, find, refill } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { nameTag } from "../ui/people.js";
import { field, form, sheet } from "../ui/sheet.js";

/** Returns what shows the lines that have come since. */
export function openChat() {
  const lines = el("div", { class: "lines", role: "log", tabindex: 0, "aria-label": t("Chat") });
  const { input } = field("", {
    maxlength: 500,
    enterkeyhint: "send",
    "aria-label": t("Your message"),
  });

  async function send() {
    const text = input.value;
    await ask({ type: "chat", text });
    input.value = input.value.replace(text, ""); // more may have been typed meanwhile
    input.focus();
  }

  function showLines() {
    const said = session.chat.map(({ name, text }) =>
      el("p", name === session.name ? "mine" : "", nameTag(name), el("bdi", "", text)),
    );
    refill(lines, said.length ? said : [el("small", "", t("Only this room sees what you write."))]);
    lines.scrollTop = lines.scrollHeight;
  }

  find("#notices").replaceChildren();
  sheet(t("Chat"), lines, form(t("Send"), send, input)).classList.add("chat");
  showLines();
  new ResizeObserver(showLines).observe(lines); // a turned phone keeps the last line in sight
  input.focus();
  return showLines;
}
