// Every sentence of the page goes through here, as a whole template with named fields.

/** @type {{forms: string, texts: Record<string, string | string[]>}} */
let catalogue = { forms: "", texts: {} };

export const language = () => document.documentElement.lang;

/** @param {string} name */
const fetchJson = async (name) => (await fetch(`/static/${name}.json`)).json();

/** Each one's own name, by its tag. @type {Promise<Record<string, string>>} */
export const languages = fetchJson("languages").catch(() => ({}));

/**
 * Speak the first of these that the hall has, or else English.
 * @param {readonly string[]} wishes @param {boolean} forTheHost
 */
export async function chooseLanguage(wishes, forTheHost) {
  const known = await languages;
  const tag = wishes.flatMap((wish) => [wish, wish.slice(0, 2)]).find((each) => each in known);
  if (!tag || tag === "en") return;
  catalogue = await fetchJson(`${forTheHost ? "host/" : ""}languages/${tag}`);
  document.documentElement.lang = tag;
}

/** @typedef {Record<string, string | number>} Fields */

/** @param {string} template @param {Fields} fields */
const filled = (template, fields) =>
  template.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

/** @param {string} template @param {Fields} fields */
export const t = (template, fields = {}) =>
  filled(String(catalogue.texts[template] ?? template), fields);

/** @param {string} one @param {string} many @param {number} count @param {Fields} [fields] */
export function plural(one, many, count, fields) {
  const form = Number(catalogue.forms[count < 200 ? count : 100 + (count % 100)]);
  return filled(catalogue.texts[one]?.[form] ?? (count === 1 ? one : many), { count, ...fields });
}

/** @param {string[]} names */
export const series = (names) => new Intl.ListFormat(language()).format(names);

/** @param {number} seconds */
export function minutes(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
