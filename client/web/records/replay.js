// A recorded game at its own table, a move at a time, with all cards shown.
import { fetchTable, gameCalled, tell } from "../games/index.js";
import { ask } from "../net/session.js";
import { verdict } from "../screens/waiting.js";

import { button, el, enable, find, write } from "../ui/dom.js";
import { minutes, t } from "../ui/language.js";
import { speak } from "../ui/notices.js";
import { showReview } from "./review.js";

const MOVE_MS = 1100;

/** @param {string} id */
async function fetchSteps(id) {
  let page = await ask({ type: "replay", record: id, views: true });
  const { record, steps } = page;
  while (page.next) {
    page = await ask({ type: "replay", record: id, views: true, offset: page.next });
    steps.push(...page.steps);
  }
  return { record, steps };
}

/** @param {string} id @param {(title: string) => HTMLElement} makeBar */
export async function replay(id, makeBar) {
  const { record, steps: all } = await fetchSteps(id);
  // A move that changes nothing to be seen, such as one player's DRAW, is not worth a step.
  const steps = all.filter((step, i) => !i || step.events.length);
  const game = gameCalled(record.game);
  const names = record.players.map(({ name }) => name);
  const seats = record.players.map(({ name, bot }) => ({ name, bot, connected: true }));
  const company = { names, seats, me: null };

  const bar = makeBar(game.about.title);
  bar.append(button(t("Review"), () => showReview(id), { keys: "V" }));
  const [headline, detail] = [el("p", "prompt"), el("p", "last")];
  const status = el("div", "status", headline, detail);
  const idle = { hint: el("span"), prompt() {}, complain() {}, async act() {} };
  const table = (await fetchTable(record.game))({ status, ...idle });
  const slider = el("input", {
    type: "range",
    max: steps.length - 1,
    value: 0,
    "aria-label": t("Move"),
  });
  const back = button(t("Step back"), () => stepBy(-1), {
    look: "round",
    icon: "back",
    keys: "ArrowLeft",
  });
  const next = button(t("Step on"), () => stepBy(1), {
    look: "round",
    icon: "next",
    keys: "ArrowRight",
  });
  const play = button(t("Play"), () => run(!timer), { look: "round", icon: "play", keys: "P" });
  const node = el(
    "div",
    "table felt replay",
    bar,
    table.node,
    el("div", "transport", play, slider, back, next),
  );
  let at = -1;
  let timer = 0;

  /** @param {boolean} on */
  function run(on) {
    clearInterval(timer);
    if (on && at === steps.length - 1) show(0);
    const onward = () => (node.isConnected && at < steps.length - 1 ? show(at + 1) : run(false));
    timer = on ? setInterval(onward, MOVE_MS) : 0;
    play.setAttribute("aria-pressed", String(on));
    find("use", play).setAttribute("href", on ? "#pause" : "#play");
  }

  /** @param {number} by */
  function stepBy(by) {
    run(false);
    show(at + by);
  }

  /** @param {number} place */
  function show(place) {
    const step = steps[place];
    if (!step) return;
    const { views, events } = step;
    const view = views[0];
    table.show({ ...company, view, views, legal: [], events: place === at + 1 ? events : [] });
    at = place;
    slider.value = String(at);
    const { printed, spoken } = tell(game, events, company);
    const move = printed.at(-1) ?? t("The deal");
    const last = at === steps.length - 1;
    const ending = record.result ? verdict(record.result.winners, names, null) : t("Abandoned");
    const progress = t("Move {move} of {moves}", { move: at, moves: steps.length - 1 });
    write(find("h1", bar), game.title?.(view) || game.about.title);
    write(headline, last ? ending : move);
    write(detail, last ? move : `${progress} · ${minutes(step.at)}`);
    spoken.forEach(speak);
    enable(back, at);
    enable(next, !last);
  }

  slider.oninput = () => stepBy(slider.valueAsNumber - at);
  show(0);
  return node;
}
