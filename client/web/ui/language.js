// Every sentence of the page goes through here, as a whole template with named fields.

const language = () => document.documentElement.lang;

/** @param {string} template @param {Record<string, string | number>} fields */
export const t = (template, fields = {}) =>
  template.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

/** @param {string} one @param {string} many @param {number} count */
export const plural = (one, many, count) => t(count === 1 ? one : many, { count });

/** @param {string[]} names */
export const series = (names) => new Intl.ListFormat(language()).format(names);

/** @param {number} seconds */
export function minutes(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
