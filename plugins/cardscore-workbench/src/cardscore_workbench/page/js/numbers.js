// JSON whose large whole numbers stay exact, and numbers as people read them.

/** @param {string} text */
export function readJson(text) {
  /** @type {(key: string, value: unknown, context?: { source?: string }) => unknown} */
  const exactly = (_key, value, context) => {
    const isRounded = typeof value === "number" && !Number.isSafeInteger(value);
    const source = context?.source ?? "";
    return isRounded && /^-?\d+$/.test(source) ? BigInt(source) : value;
  };
  return JSON.parse(text, exactly);
}

/** @param {unknown} data */
export function writeJson(data) {
  return JSON.stringify(data, (_key, value) => {
    if (typeof value !== "bigint") return value;
    return JSON.rawJSON ? JSON.rawJSON(String(value)) : Number(value);
  });
}

/** @param {Whole} number */
export const shown = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {number} number @param {(number: number) => string} show */
export const signed = (number, show = shown) => `${number < 0 ? "" : "+"}${show(number || 0)}`;

/** @param {Whole} amount */
export const dollars = (amount) => (amount < 0 ? `-$${shown(-amount)}` : `$${shown(amount)}`);

/** @param {number} share */
export function percent(share) {
  const isTiny = share !== 0 && Math.abs(share) < 0.01;
  const digits = isTiny ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 1 };
  return share.toLocaleString("en", { style: "percent", ...digits });
}

/** A result's score, worst or best. `exact` serves browsers whose JSON reader rounds. */
export const scoreOf = (/** @type {Table} */ result, key = "score") =>
  shown(BigInt(result.exact?.[key] ?? result[key]));

/** @param {string} name that of a hand or an option */
export const spoken = (name) => name.replaceAll(/[-_]/g, " ");
