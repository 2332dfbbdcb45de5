// Keeping the screen on. Browsers allow that only on the hall's own computer, as the page has no TLS.

/** @typedef {{release: () => Promise<void>}} WakeLock */

/** @type {{request: (type: "screen") => Promise<WakeLock>} | undefined} */
const wakeLocks = Object(navigator).wakeLock;
/** @type {Promise<WakeLock | undefined> | undefined} */
let held;
let wanted = false;

export const canKeepAwake = Boolean(wakeLocks);

/** @param {boolean} on */
export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  renew();
}

function renew() {
  held?.then((lock) => lock?.release());
  // The browser refuses while the tab is hidden, or to save the battery.
  held = wanted ? wakeLocks?.request("screen").catch(() => undefined) : undefined;
}

// Hiding the tab releases its lock.
document.addEventListener("visibilitychange", renew);
