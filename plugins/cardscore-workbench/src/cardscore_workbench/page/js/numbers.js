// JSON whose large whole numbers stay exact, and numbers as people read them.

export function readJson(text) {
  return JSON.parse(text, (_key, value, context) => {
    const isRounded = typeof value === "number" && !Number.isSafeInteger(value);
    return isRounded && /^-?\d+$/.test(context?.source ?? "") ? BigInt(context.source) : value;
  });
}

export function writeJson(data) {
  return JSON.stringify(data, (_key, value) => {
    if (typeof value !== "bigint") return value;
    return JSON.rawJSON ? JSON.rawJSON(String(value)) : Number(value);
  });
}

export const shown = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

export const signed = (number, show = shown) => `${number < 0 ? "" : "+"}${show(number)}`;

export function percent(share) {
  const isTiny = share !== 0 && Math.abs(share) < 0.01;
  const digits = isTiny ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 1 };
  return share.toLocaleString("en", { style: "percent", ...digits });
}

/** A result's score, worst or best. `exact` serves browsers whose JSON reader rounds. */
export const scoreOf = (result, key = "score") => shown(BigInt(result.exact?.[key] ?? result[key]));
