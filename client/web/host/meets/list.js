// A list of meets. Each row leads to a meet's board or, once it is over, to its report.
import { navigate } from "../../tab.js";
import { button, el, icon, section, updateChildren } from "../../ui/dom.js";
import { formatDate, joinFacts, t } from "../../ui/language.js";
import { rowButton } from "../widgets.js";
import { hostMeetTitle, statusLabel } from "./marks.js";

const FIRST_SHOWN = 6;

/** @param {string} title @param {string} whenEmpty */
export function meetList(title, whenEmpty) {
  const list = el("ul", "rows");
  const showAllButton = button(t("Show all"), showAll, { look: "link" });
  showAllButton.hidden = true;
  /** @type {Wire.MeetInfo[]} */
  let meets = [];
  let limit = FIRST_SHOWN;

  function showAll() {
    limit = Infinity;
    show(meets);
    list.querySelectorAll("button")[FIRST_SHOWN]?.focus();
  }

  /** @param {Wire.MeetInfo[]} latest */
  function show(latest) {
    meets = latest;
    const rows = meets.slice(0, limit).map(meetRow);
    updateChildren(list, rows.length ? rows : [el("li", "muted", whenEmpty)]);
    showAllButton.hidden = meets.length <= limit;
  }
  return { node: section(title, list, showAllButton), show };
}

/** @param {Wire.MeetInfo} info */
export function meetRow(info) {
  const over = info.status === "over";
  const address = over ? `/host#/report/${info.id}` : `/host#/meet/${info.meet}`;
  const facts = joinFacts(info.meet, over ? formatDate(info.opened) : statusLabel(info.status));
  const text = el("span", "grow", el("b", "name", hostMeetTitle(info)), el("small", "", facts));
  const mark = icon(info.format === "lesson" ? "grid" : "cup");
  return el(
    "li",
    "",
    rowButton(() => navigate(address), mark, text, icon("next")),
  );
}
