// A config as TOML, without the server. It is valid, if not pretty, so that no edit is trapped here.

/** @param {unknown} value @returns {string} */
function written(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (value && typeof value === "object") return `{ ${pairs(value).join(", ")} }`;
  return String(value);
}

/** @param {object} table */
const pairs = (table) =>
  Object.entries(table)
    .filter(([, value]) => value != null)
    .map(
      ([key, value]) => `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${written(value)}`,
    );

/** @param {Table} config */
export const plainToml = (config) => `${pairs(config).join("\n")}\n`;
