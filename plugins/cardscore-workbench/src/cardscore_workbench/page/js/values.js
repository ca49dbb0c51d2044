// What is typed into a field, as data, and back. Text that fits no type is left for the server to name.

import { readJson, writeJson } from "./numbers.js";

export function readValue(typed, kind = "any") {
  const text = typed.trim();
  if (text === "") return undefined;
  if (kind === "text") return text;
  if (/^[[{"]/.test(text)) {
    try {
      return readJson(text);
    } catch {
      return text;
    }
  }
  if (kind === "list") return parts(text).map((part) => readValue(part));
  if (kind === "table") return readTable(text);
  if (text === "true" || text === "false") return text === "true";
  if (/^-?\d{16,}$/.test(text)) return BigInt(text);
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i.test(text) ? Number(text) : text;
}

export function writeValue(value, kind = "any") {
  if (value == null) return "";
  if (typeof value !== "object") return String(value);
  const inner = Object.values(value);
  const isPlain = (part) => typeof part !== "object" && !String(part).includes(",");
  if (!inner.every(isPlain)) return writeJson(value);
  if (Array.isArray(value)) return kind === "list" ? value.join(", ") : writeJson(value);
  if (kind !== "table") return writeJson(value);
  return Object.entries(value)
    .map((pair) => pair.join("="))
    .join(", ");
}

/** Commas separate, except inside brackets. */
const parts = (text) => (text.match(/(\[[^\]]*\]|[^,])+/g) ?? []).filter((part) => part.trim());

function readTable(text) {
  const pairs = parts(text).map((part) => part.match(/^\s*([^=]+?)\s*=(.*\S.*)$/));
  if (pairs.includes(null)) return text;
  return Object.fromEntries(pairs.map(([, key, value]) => [key, readValue(value)]));
}
