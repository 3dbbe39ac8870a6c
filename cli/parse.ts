import { parseArgs } from "node:util";
import { kebab, OptionError, quote } from "../internal/errors.ts";
import type { Flag } from "../internal/options/option.ts";
import type { Flags } from "./flags.ts";

function toNumber(text: string, written: string, keywords: string[] = []): number | string {
  if (keywords.includes(text)) return text;
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text);
  throw new OptionError(
    `Cannot use ${written} as ${quote(text)} is not a number: give one such as 20 or 0.5` +
      keywords.map((word) => `, or ${word}`).join(""),
  );
}

/** A flag's value, given any that it already has. */
function convert(
  { type, value = "" }: Flag,
  text: string,
  written: string,
  before: unknown,
): unknown {
  const items = text.split(",").map((item) => item.trim());
  const after = (...more: unknown[]): unknown[] => [...before as unknown[] ?? [], ...more];
  if (type === "strings") return after(text);
  if (type === "numbers" || type === "numberLists") {
    const numbers = items.map((item) => toNumber(item, written));
    return type === "numbers" ? after(...numbers) : after(numbers);
  }
  if (type === "number") return toNumber(text, written, value.match(/\b[a-z]+\b/g) ?? []);
  // The second of two columns or files would take the place of the first, unnoticed.
  if (before) throw new OptionError(`Cannot use ${written} twice: give it once`);
  return type === "list" ? items : text;
}

/** Splits a command's arguments into flags and the rest. */
export function parse(
  command: string,
  args: string[],
  flags: Flags,
): { values: Record<string, unknown>; positionals: string[] } {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { type, short }]) => [
      kebab(name),
      { type: type === "boolean" ? type : "string" as const, ...short && { short } },
    ]),
  );
  const names = new Map(Object.keys(flags).map((name) => [kebab(name), name]));
  // Strict parsing would refuse `--seed -1`, so the tokens are checked here.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const values: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { rawName: written, value } = token;
    const name = names.get(token.name.replace(/^no-/, ""));
    const isNegated = token.name.startsWith("no-");
    if (name === undefined && token.name === "where") {
      throw new OptionError(
        `Cannot use --where with ${command}, which takes a whole run or model: give it to train, infer, effects or sample`,
      );
    }
    if (name === undefined || (isNegated && !flags[name].isOn && !flags[name].offHelp)) {
      throw new OptionError(
        `Cannot ${command} with the unknown flag ${quote(written)}: see ${command} --help`,
      );
    }
    if (flags[name].type === "boolean" || isNegated) {
      if (value !== undefined) {
        throw new OptionError(`Cannot use ${written} with a value: give it alone`);
      }
      values[name] = !isNegated;
    } else if (!value || (!token.inlineValue && /^-(-|[a-z]$)/i.test(value))) {
      throw new OptionError(
        `Cannot use ${written} without a value: write ${written} ${flags[name].value}`,
      );
    } else {
      const text = token.inlineValue && written.length === 2 ? value.replace(/^=/, "") : value;
      values[name] = convert(flags[name], text, written, values[name] || undefined);
    }
  }
  return { values, positionals };
}
