// A Quick Match strategy in JavaScript: one JSON line in, one JSON line out, for every move.
//
//   cardhall arena quick-match "exec:node examples/strategy.js" normal

const readline = require("node:readline");

function choose(view, legal) {
  const held = (card) => view.hand.filter((other) => other.at(-1) === card.at(-1)).length;
  if (legal[0].type === "discard") {
    return legal.reduce((best, action) => (held(action.card) < held(best.card) ? action : best));
  }
  const mayTake = legal.some((action) => action.type === "take");
  const wanted = mayTake && held(view.discards.at(-1)) === Math.max(...view.hand.map(held));
  return { type: wanted ? "take" : "draw" };
}

// Standard output is for actions only: print notes with console.error.
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { view, legal } = JSON.parse(line);
  console.log(JSON.stringify(choose(view, legal)));
});
