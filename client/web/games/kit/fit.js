// Fits the seats and the middle of any game into the height that the rest leaves them.
import { find } from "../../ui/dom.js";

const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];
const MIN_SCALE_TO_PICK = 0.7;
// Padding may lie on a neighbour.
const SPARE_PX = 6;

/** Return a function to call after each drawing. What cannot be made to fit scrolls.
 * @param {HTMLElement} seats @param {HTMLElement} middle @param {HTMLElement} centre its content */
export function keepFitted(seats, middle, centre) {
  function fit() {
    const last = seats.querySelector("li:last-child");
    const bottom = last instanceof HTMLElement ? last.offsetTop + last.offsetHeight : 0;
    letScroll(seats, bottom - seats.offsetTop > seats.clientHeight + SPARE_PX);
    const least = find("[data-pick]", centre) ? MIN_SCALE_TO_PICK : 0;
    const fits = SCALES.filter((scale) => scale >= least).some((scale) => {
      centre.style.setProperty("--scale", String(scale));
      return centre.offsetHeight <= middle.clientHeight + SPARE_PX;
    });
    letScroll(middle, !fits);
  }
  const observer = new ResizeObserver(fit);
  observer.observe(middle);
  observer.observe(seats);
  return fit;
}

/** @param {HTMLElement} part @param {boolean} isOverfull */
function letScroll(part, isOverfull) {
  part.classList.toggle("overfull", isOverfull);
  if (isOverfull) part.tabIndex = 0;
  else part.removeAttribute("tabindex");
}
