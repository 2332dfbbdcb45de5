// The drawings that only the host's screens use, beside those of index.html.
import { find, svg } from "../ui/dom.js";

const PATHS = {
  tick: "m5 13 4.5 4.5L19 7",
  dash: "M7 12h10",
  equal: "M6 9h12M6 15h12",
  dots: "M5 12h.1M12 12h.1M19 12h.1",
  stop: "M6 6h12v12H6z",
  wall: "M3 5h18v11H3zm9 11v4m-4 0h8",
  window: "M10 5H5v14h14v-5M14 4h6v6m0-6-9 9",
  whole: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  grid: "M4 5h16v14H4zm0 5h16M4 14.5h16M10 5v14",
  chart: "M5 20v-7m7 7V4m7 16V9",
  save: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  file: "M6 3h8l4 4v14H6zm8 0v5h4",
};

export function addIcons() {
  const drawn = Object.entries(PATHS).map(([name, d]) => svg("path", { id: name, d }));
  find("defs").append(...drawn);
}
