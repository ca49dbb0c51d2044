// What is typed into a field, as data, and back. Text that fits no type is left for the server to name.

import { readJson, shown, writeJson } from "./numbers.js";

const THOUSANDS = /(?<![\d.,])\d{1,3}(,\d{3})+(?![\d]|,\d)/g;
/** In a list, 50,100,150 and 250,500 are several numbers, though 1,500 and 2,500,000 are one. */
const SEVERAL = /(?<![\d.,])(0|\d+,[1-9]\d*)(,[1-9]\d*)+(?!,?\d)|^[1-9]\d\d,[1-9]\d\d$/g;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i;

/** @param {string} text */
const withoutThousands = (text) => text.replace(THOUSANDS, (found) => found.replaceAll(",", ""));

/**
 * Numbers are read as the page prints them: 1,500 and $4, and for a share, 40%.
 * @param {string} typed @param {string} kind an option's, or "share" or "formula"
 * @returns {unknown}
 */
export function readValue(typed, kind = "any") {
  const text = typed.trim();
  if (text === "") return undefined;
  if (kind === "text") return text;
  if (/^[[{"]/.test(text) && kind !== "formula") {
    try {
      return readJson(text);
    } catch {
      return text;
    }
  }
  if (kind === "list") {
    const spaced = text.replace(SEVERAL, (numbers) => numbers.replaceAll(",", ", "));
    return parts(spaced).map((part) => readValue(part));
  }
  if (kind === "table") return readTable(text);
  if (text === "true" || text === "false") return text === "true";
  const digits = withoutThousands(text).replace(/^([-+]?)\$/, "$1");
  if (kind === "share" && NUMBER.test(digits.replace(/\s*%$/, ""))) {
    const number = Number.parseFloat(digits);
    return digits.endsWith("%") || number > 1 ? Number((number / 100).toPrecision(12)) : number;
  }
  if (/^-?\d{16,}$/.test(digits)) return BigInt(digits);
  return NUMBER.test(digits) ? Number(digits) : text;
}

/** @param {unknown} value @param {string} kind @returns {string} */
export function writeValue(value, kind = "any") {
  if (value == null) return "";
  if (typeof value === "number" && kind === "share") return `${shown(100 * value)}%`;
  if (typeof value !== "object") return String(value);
  const isPlain = (/** @type {unknown} */ part) =>
    typeof part !== "object" && !String(part).includes(",");
  if (!Object.values(value).every(isPlain)) return writeJson(value);
  if (Array.isArray(value))
    return kind === "list" && value.length ? value.join(", ") : writeJson(value);
  if (kind !== "table") return writeJson(value);
  return Object.entries(value)
    .map((pair) => pair.join("="))
    .join(", ");
}

/** A value for reading, and not for typing. @param {unknown} value @returns {string} */
export function inWords(value) {
  if (typeof value === "number" || typeof value === "bigint") return shown(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (value == null || typeof value !== "object") return String(value ?? "");
  const pairs = Object.entries(value).map(
    ([key, part]) => `${key.replaceAll("_", " ")} ${inWords(part)}`,
  );
  return pairs.join(", ");
}

/** Commas separate, except inside brackets and numbers. @param {string} text */
const parts = (text) =>
  (withoutThousands(text).match(/(\[[^\]]*\]|[^,])+/g) ?? []).filter((part) => part.trim());

/** @param {string} text */
function readTable(text) {
  const pairs = parts(text).map((part) => part.match(/^\s*([^=]+?)\s*=(.*\S.*)$/));
  if (pairs.includes(null)) return text;
  return Object.fromEntries(pairs.map((pair) => [pair?.[1], readValue(pair?.[2] ?? "")]));
}
