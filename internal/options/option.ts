// How an option is declared. The files beside this one are the table of all options, from which
// validation, defaults, flags, help and a run's settings derive.

import { OptionError, optionName, quote } from "../errors.ts";
import { describe, type Rule } from "./rules.ts";

/** How an option is written on the command line. Its name is the option's, in kebab case. */
export interface Flag {
  /**
   * `list` and `numbers` are separated by commas. `strings` and `numbers` may be given more than
   * once, and `numberLists` gives one list of numbers for each time.
   */
  readonly type: "boolean" | "string" | "strings" | "list" | "number" | "numbers" | "numberLists";
  /**
   * What stands for the value in the help. A number may also be any lower-case word that is listed
   * here, as in `N|none`.
   */
  readonly value?: string;
  /** The letter of the short form. */
  readonly short?: string;
  /** Whether it is a switch that is on unless it is turned off, so that help shows `--no-`. */
  readonly isOn?: boolean;
  /** The help of the `--no-` form of a flag that takes a value. That form gives false. */
  readonly offHelp?: string;
  /** One line of help. The option's default is added to it. */
  readonly help: string;
}

/** One option of the module and, if it has a flag, of the command line. */
export interface Option {
  /** The values that it takes. */
  readonly rule: Rule;
  /** Its value when it is not given, unless that depends on the input. */
  readonly default?: unknown;
  /** Its flag, if it has one. */
  readonly flag?: Flag;
  /** Whether a string value names a file. */
  readonly isPath?: boolean;
  /** Whether it never changes a result, and so is no part of a run's settings. */
  readonly isIncidental?: boolean;
}

/** Some options, by name. Given the type of an options object, it must have each of its fields. */
export type OptionTable<T = Record<string, unknown>> = { readonly [Name in keyof T]-?: Option };

/** Declares a flag that takes a value. */
export function flag(type: Flag["type"], value: string, help: string, short?: string): Flag {
  return { type, value, help, short };
}

/** Declares a flag that takes no value. */
export function toggle(help: string, isOn = false): Flag {
  return { type: "boolean", help, isOn };
}

/** Throws for an option that is none of the known ones. */
export function checkNames(options: object, known: readonly string[], action: string): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || known.includes(name)) continue;
    throw new OptionError(
      `Cannot ${action} as ${quote(name)} is no option: use ${known.join(", ")}`,
    );
  }
}

/** Throws for an unknown option or a wrong value. `action` follows "Cannot" in the message. */
export function check(options: object, table: OptionTable, action: string): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`Cannot ${action} as the options are ${describe(options)}: pass an object`);
  }
  checkNames(options, Object.keys(table), action);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const { rule } = table[name];
    const start = `Cannot ${action} as ${optionName(name)} is`;
    if (!rule.hasType(value)) throw new TypeError(`${start} ${describe(value)}: pass ${rule.type}`);
    const remedy = rule.remedy?.(value as never);
    if (remedy) {
      const shown = typeof value === "number" ? value : quote(String(value));
      throw new OptionError(`${start} ${shown}: ${remedy}`);
    }
  }
}

/** The fields of an object that pass a test. */
function fieldsWhere<Result>(
  object: object,
  test: (name: string, value: unknown) => boolean,
): Result {
  return Object.fromEntries(Object.entries(object).filter((field) => test(...field))) as Result;
}

/** The given values of the options that a table has. */
export function pick<T extends object, Table extends OptionTable>(
  options: T,
  table: Table,
): Pick<T, keyof T & keyof Table> {
  return fieldsWhere(options, (name, value) => value !== undefined && Object.hasOwn(table, name));
}

/** An object without some of its fields. */
export function omit<T extends object, Name extends keyof T>(
  object: T,
  ...names: Name[]
): Omit<T, Name> {
  return fieldsWhere(object, (name) => !names.includes(name as Name));
}

/** A table's options with their given values, or else their defaults. */
export function withDefaults<T extends object>(options: T, table: OptionTable): T {
  const entries = Object.entries(table)
    .map(([name, option]) => [name, options[name as keyof T] ?? option.default])
    .filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries);
}

/** The given values of a table's options that shape a result. */
export function settingsOf<T extends object>(options: T, table: OptionTable): Partial<T> {
  return fieldsWhere(pick(options, table), (name) => !table[name].isIncidental);
}
