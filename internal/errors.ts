/** An option has a wrong value, does not suit the input, or is needed and missing. */
export class OptionError extends RangeError {
  /** The name of this class of errors. */
  override name = "OptionError";
}

/** An input passes one of the stated limits. */
export class LimitError extends RangeError {}

/** A file's bytes are not text in the encoding that it was read in. */
export class EncodingError extends SyntaxError {}

/** The error for a malformed file. `source` names it, and `problem` ends with what to do. */
export function unreadable(source: string, problem: string, cause?: unknown): SyntaxError {
  return new SyntaxError(`Cannot read ${source} as ${problem}`, cause ? { cause } : {});
}

/** Quotes a name or a value for a message: shortened, and with control characters escaped. */
export function quote(text: string, limit = 200): string {
  const short = text.length > limit ? `${text.slice(0, limit)}…` : text;
  return JSON.stringify(short).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

/** Quotes the first few of some names, separated by commas. */
export function quoteSome(names: readonly string[], count: number): string {
  const shown = names.slice(0, count).map((name) => quote(name, 60)).join(", ");
  return names.length > count ? `${shown} and ${names.length - count} more` : shown;
}

/** An option's name as its flag, without the dashes. */
export function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

let namesFlags = false;

/** Makes every later message name flags in place of options. Only the command line calls this. */
export function nameFlagsInMessages(): void {
  namesFlags = true;
}

/**
 * An option as its user writes it, for a message: `"minDf"` in the module, and `--min-df` on the
 * command line. With a value, it is `minDf: 2` or `--min-df 2`, and `lemmas: false` or `--no-lemmas`.
 */
export function optionName(name: string, value?: string | number | boolean): string {
  if (!namesFlags) return value === undefined ? `"${name}"` : `${name}: ${JSON.stringify(value)}`;
  const flag = `--${value === false ? "no-" : ""}${kebab(name)}`;
  return value === undefined || typeof value === "boolean" ? flag : `${flag} ${value}`;
}
