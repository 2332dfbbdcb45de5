// A room's chat: its button with the count of unread lines, and the sheet behind it.
import { ask, session } from "../net/session.js";
import { button, el, find, refill } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { notify } from "../ui/notices.js";
import { nameTag } from "../ui/people.js";
import { field, form, sheet } from "../ui/sheet.js";

export function chat() {
  const lines = el("div", { class: "lines", role: "log", tabindex: 0, "aria-label": t("Chat") });
  const opener = button(t("Chat"), open, { look: "round", icon: "chat", keys: "C" });
  opener.hidden = !session.hall?.chat;
  const { input } = field("", {
    maxlength: 500,
    enterkeyhint: "send",
    "aria-label": t("Your message"),
  });

  function open() {
    delete opener.dataset.unread;
    find("#notices").replaceChildren();
    sheet(t("Chat"), lines, form(t("Send"), send, input)).classList.add("chat");
    showLines();
    input.focus();
  }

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

  /** @param {Wire.ChatLine} line */
  function heard({ name, text }) {
    if (lines.isConnected) return showLines();
    opener.dataset.unread = String(Number(opener.dataset.unread ?? 0) + 1);
    notify(el("span", "said", nameTag(name), " ", el("bdi", "", text)));
  }

  return { opener, heard };
}
