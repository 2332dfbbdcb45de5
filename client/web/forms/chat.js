// The dialog in which a room's chat is read and written.
import { ask } from "../net/connection.js";
import { session } from "../net/session.js";
import { field, form, openDialog } from "../ui/dialogs.js";
import { el, find, updateChildren } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { nameTag } from "../ui/players.js";

/** Open the chat, and return a function that shows new lines. */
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
    const messages = session.chat.map(({ name, text }) =>
      el("p", name === session.name ? "mine" : "", nameTag(name), el("bdi", "", text)),
    );
    updateChildren(
      lines,
      messages.length ? messages : [el("small", "", t("Only this room sees what you write."))],
    );
    lines.scrollTop = lines.scrollHeight;
  }

  find("#notices").replaceChildren();
  openDialog(t("Chat"), lines, form(t("Send"), send, input)).classList.add("chat");
  showLines();
  // This keeps the last line visible when a phone is rotated.
  new ResizeObserver(showLines).observe(lines);
  input.focus();
  return showLines;
}
