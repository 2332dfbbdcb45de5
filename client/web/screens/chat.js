// A room's chat: its button with the count of unread lines, and a notice for each.
import { session } from "../net/session.js";
import { button, el, fetchStyle, find } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { notify } from "../ui/notices.js";
import { nameTag } from "../ui/people.js";
import { offerToReload } from "../ui/sheet.js";

export function chat() {
  const opener = button(t("Chat"), open, { look: "round", icon: "chat", keys: "C" });
  opener.hidden = !session.hall?.chat;
  /** @type {(() => void) | undefined} */
  let showLines;

  async function open() {
    delete opener.dataset.unread;
    const parts = Promise.all([import("../forms/chat.js"), fetchStyle("/static/forms/chat.css")]);
    showLines = (await parts.catch(offerToReload))?.[0].openChat();
  }

  /** @param {Wire.ChatLine} line */
  function heard({ name, text }) {
    if (find(".chat")) return showLines?.();
    opener.dataset.unread = String(Number(opener.dataset.unread ?? 0) + 1);
    notify(el("span", "said", nameTag(name), " ", el("bdi", "", text)));
  }

  return { opener, heard };
}
