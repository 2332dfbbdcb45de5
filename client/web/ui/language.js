// Translation, and formatting for the chosen language. A sentence is a template with named fields.

/** @type {{forms: string, texts: Record<string, string | string[]>}} */
let catalogue = { forms: "", texts: {} };

export const language = () => document.documentElement.lang;

/** @param {string} name */
export const fetchJson = async (name) => (await fetch(`/static/${name}.json`)).json();

/** Each language's own name, by its tag. @type {Promise<Record<string, string>>} */
export const languages = fetchJson("languages").catch(() => ({}));

/**
 * Load the first of these languages that the hall has. English needs no catalogue.
 * @param {readonly string[]} preferred @param {boolean} isHostPage
 */
export async function chooseLanguage(preferred, isHostPage) {
  const known = await languages;
  const tag = preferred
    .flatMap((wanted) => [wanted, wanted.slice(0, 2)])
    .find((tag) => tag in known);
  if (!tag || tag === "en") return;
  catalogue = await fetchJson(`${isHostPage ? "host/" : ""}languages/${tag}`);
  document.documentElement.lang = tag;
}

/** @typedef {Record<string, string | number>} Fields */

/** @param {string} template @param {Fields} fields */
const fillIn = (template, fields) =>
  template.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

/** @param {string} template @param {Fields} fields */
export const t = (template, fields = {}) =>
  fillIn(String(catalogue.texts[template] ?? template), fields);

/** `catalogue.forms` has a digit for each count below 200: the index of its plural form.
 * @param {string} one @param {string} many @param {number} count @param {Fields} [fields] */
export function plural(one, many, count, fields) {
  const form = Number(catalogue.forms[count < 200 ? count : 100 + (count % 100)]);
  return fillIn(catalogue.texts[one]?.[form] ?? (count === 1 ? one : many), { count, ...fields });
}

/** @param {string[]} names */
export const formatList = (names) => new Intl.ListFormat(language()).format(names);

/** @param {number} seconds */
export function formatDuration(seconds) {
  const rounded = Math.ceil(seconds);
  return `${Math.floor(rounded / 60)}:${String(rounded % 60).padStart(2, "0")}`;
}

/** @param {number} points */
export const formatPoints = (points) =>
  points.toLocaleString(language(), { maximumFractionDigits: 2 });

/** @param {number} time seconds since 1970 @param {Intl.DateTimeFormatOptions} style */
export const formatDate = (time, style = { dateStyle: "medium", timeStyle: "short" }) =>
  new Date(time * 1000).toLocaleString(language(), style);

/** @param {unknown[]} facts falsy ones are left out */
export const joinFacts = (...facts) => facts.filter(Boolean).join(" · ");
