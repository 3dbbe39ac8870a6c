import { OptionError, quote } from "../corpus/errors.ts";
import { describe } from "../corpus/options.ts";

/** The JavaScript type that an option takes, and what to do about a wrong value of that type. */
export interface Rule {
  readonly type: string;
  readonly hasType: (value: unknown) => boolean;
  readonly remedy?: (value: never) => string | false;
}

const isString = (value: unknown): boolean => typeof value === "string";
const isStrings = (value: unknown): boolean => Array.isArray(value) && value.every(isString);
export const STRING: Rule = { type: "a string", hasType: isString };
export const STRINGS: Rule = { type: "an array of strings", hasType: isStrings };
export const NUMBER: Rule = { type: "a number", hasType: (value) => typeof value === "number" };
export const BOOLEAN: Rule = {
  type: "true or false",
  hasType: (value) => typeof value === "boolean",
};
export const FUNCTION: Rule = {
  type: "a function",
  hasType: (value) => typeof value === "function",
};
export const ONE_OR_MANY: Rule = {
  type: "a string or an array of strings",
  hasType: (value) => isString(value) || isStrings(value),
};

export function wholeNumber(least: number): Rule {
  const remedy = (value: number): string | false =>
    !(Number.isSafeInteger(value) && value >= least) && `use a whole number of ${least} or more`;
  return { ...NUMBER, remedy };
}

export function check(options: object, rules: Record<string, Rule>, action: string): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`Cannot ${action} as the options are ${describe(options)}: pass an object`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules).join(", ");
      throw new OptionError(`Cannot ${action} as ${quote(name)} is no option: use ${known}`);
    }
    const rule = rules[name];
    if (!rule.hasType(value)) {
      throw new TypeError(`Cannot ${action} as "${name}" is ${describe(value)}: pass ${rule.type}`);
    }
    const remedy = rule.remedy?.(value as never);
    if (remedy) {
      const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
      const shown = typeof value === "number" ? value : quote(String(value));
      throw new OptionError(`Cannot ${action} as ${flag} is ${shown}: ${remedy}`);
    }
  }
}
