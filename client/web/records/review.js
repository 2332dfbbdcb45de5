// A finished game round by round, in the hall's words.
import { ask } from "../net/connection.js";
import { prettify, smallCards, starRating } from "../ui/cards.js";
import { openDialog } from "../ui/dialogs.js";
import { el } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { nameTag } from "../ui/players.js";

/** @param {string} [record] without it, the room's last game */
export async function showReview(record) {
  const { rounds } = await ask({ type: "review", record, symbols: true });
  const sections = rounds.map(({ title, cards, stars: grade, note, efforts }) => {
    const rows = efforts.map(({ name, outcome, text, advice }) =>
      el(
        "li",
        { "data-outcome": outcome },
        nameTag(name),
        el("span", "", prettify(text)),
        ...advice.map((line) => el("p", "advice", prettify(line))),
      ),
    );
    const head = el(
      "div",
      "title",
      el("h2", "", title, grade ? starRating(grade) : null),
      smallCards(cards),
    );
    return el(
      "section",
      "review",
      title && head,
      el("ul", "", ...rows),
      note && el("p", "muted", prettify(note)),
    );
  });
  openDialog(
    t("Review"),
    ...sections,
    !sections.length && el("p", "", t("No round was finished.")),
  );
}
