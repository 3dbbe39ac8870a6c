// Reading a table's cells and column names as people mean them.

/** The label of the group whose values are blank. */
export const BLANK = "(blank)";

/** What spreadsheets and statistics packages write for a missing value, in lower case. */
export const MISSING = /^(?:|na|n\/a|#n\/a|nan|null|[.-])$/;

/** A label without the differences that people do not mean: case, width and spacing. */
export function foldLabel(label: string): string {
  return label.normalize("NFKC").replace(/\p{Cf}/gu, "").replace(/\s+/g, " ").trim().toLowerCase();
}

/** A column's name, folded, with a space between the words of a name in camel case. */
export function wordsOfName(name: string): string {
  return foldLabel(name.replace(/(?<=\p{Ll})\p{Lu}/gu, " $&"));
}

/** What the values of one group have in common. A pivot table writes blanks as `(blank)`. */
export function groupKey(value: string): string {
  return foldLabel(value) || BLANK;
}

/** Where a column is, whatever its letter case, or -1. */
export function placeOfColumn(columns: readonly string[], wanted: string): number {
  const folded = columns.map(foldLabel);
  // A run's table puts `input_` before the name of a column that is named like one of its own.
  return [
    columns.indexOf(wanted),
    ...[wanted, `input_${wanted}`].map((name) => folded.indexOf(foldLabel(name))),
  ].find((index) => index >= 0) ?? -1;
}

/** Reads numbers as they are typed: `1,200`, `3,5`, `$12`, `45%`. */
export function readNumbers(labels: readonly string[]): (number | null)[] {
  const bare = labels.map((label) => label.replace(/[\p{Sc}% ]/gu, "").replace("−", "-"));
  const hasDecimalCommas = bare.some((text) =>
    /^[-+]?(?:[\d.]+,(?:\d\d?|\d{4,})|0,\d+)$/.test(text)
  );
  return bare.map((text) => {
    const plain = hasDecimalCommas && text.includes(",")
      ? text.replaceAll(".", "").replace(",", ".")
      : text.replace(/,(?=\d{3}\b)/g, "");
    return plain !== "" && Number.isFinite(Number(plain)) ? Number(plain) : null;
  });
}
