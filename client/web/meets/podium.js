// The end of a lesson or a tournament.
import { session } from "../net/session.js";
import { go } from "../net/tab.js";
import { button, el, fetchStyle, heading } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { avatar, nameTag } from "../ui/people.js";
import { pointsOf, titleOf } from "./standings.js";

/** @param {NonNullable<typeof session.board>} board */
export async function podium({ info, rows, farewell }) {
  await fetchStyle("/static/meets/meets.css");
  const steps = rows
    .slice(0, 3)
    .map(({ name, place, points }) =>
      el(
        "li",
        { "data-rank": place ?? 3 },
        avatar(name),
        nameTag(name),
        el("small", "", pointsOf(points)),
        el("b", "", place),
      ),
    );
  function done() {
    session.board = null;
    go("/", true);
  }
  const onward = button(t("Back to the lobby"), done, { look: "primary", keys: "Enter" });
  return el(
    "div",
    "porch felt",
    el("div", "", heading(titleOf(info)), steps.length > 0 && el("ol", "podium", ...steps)),
    el("div", "panel", el("p", "", farewell), onward),
  );
}
