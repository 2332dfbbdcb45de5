// A finished game round by round, in the hall's words.
import { ask } from "../net/session.js";
import { smallCards, stars, tidy } from "../ui/cards.js";
import { el, fetchStyle } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { nameTag } from "../ui/people.js";
import { sheet } from "../ui/sheet.js";

/** @param {string} [record] without it, the room's last game */
export async function showReview(record) {
  await fetchStyle("/static/records/records.css");
  const { rounds } = await ask({ type: "review", record, symbols: true });
  const parts = rounds.map(({ title, cards, stars: grade, note, efforts }) => {
    const rows = efforts.map(({ name, outcome, text, advice }) =>
      el(
        "li",
        { "data-outcome": outcome },
        nameTag(name),
        el("span", "", tidy(text)),
        ...advice.map((line) => el("p", "advice", tidy(line))),
      ),
    );
    const head = el(
      "div",
      "title",
      el("h2", "", title, grade ? stars(grade) : null),
      smallCards(cards),
    );
    return el(
      "section",
      "review",
      title && head,
      el("ul", "", ...rows),
      note && el("p", "soft", tidy(note)),
    );
  });
  sheet(t("Review"), ...parts, !parts.length && el("p", "", t("No round was finished.")));
}
