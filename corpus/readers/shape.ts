// Tells text from records, code and tags by their shape, whatever their format. To refuse text is
// the worse mistake, so where the signs are weak, as in a few short lines, a sample is text.

/** Of the lines of 70 real texts, at most a sixth looked like code. Programs have prose in comments. */
const CODE_SHARE = 0.4;
/** What any text may hold: links, handles, simple HTML, escapes, and the code in Markdown. */
const ORDINARY =
  /`[^`]*`|\(?\b(https?:|www\.)[^\s"<>]*|\B[@#]\w+|&#?\w+;|\\(u\w{4}|[n"'])|<\/?([abip]|br|div|span|em|strong|[uo]l|li|h\d|img|font|t[dr])\b[^<>]*>/g;
/** A word, or two characters of a script without spaces. */
const WORD = /[\u0e00-\u0eff\u3040-\u9fff]{1,2}|\p{L}[\p{L}\p{M}\w'’]*/gu;
/** What code and logs are made of. Sentences have it only here and there. */
const SYNTAX =
  /[{}]|[\w"\]] *[-+:!]?=|\([A-Z][A-Z$-]+( \(| \S+\)|$)|<[-/?!A-Za-z]|\\[a-z ]|\w[([]|[a-z]\.[a-z]{3}|\$[a-z{]|\);|::|=>|[A-Z]_[A-Z]|\w,\d+,|[a-z],\d/g;
/** A program's comment or record, a name with one value or none, a row of cells, or a statement's end. */
const CODE_LINE =
  /^(\/[/*]|%|#[:,.] |\{'\w+':|\[[^\]]+\] \[[^\]]*\d:\d\d|@\w+ \S+ \S+$|(- )?"?[a-z][\w./-]*"?:( +\S+)?$|[a-z]+ ".*"$|([^\t]+\t){4})|(\);|'\),|[a-z]_[a-z][^_]{0,60}[,;])$/;
/** A field's name and a colon, or a tag such as `AB`, `%A` or `=245`. */
const FIELD =
  /^(\p{L}[\p{L}\d/_ -]{0,30}[:：](?!\/)|(\d |[-%.]*)[A-Z][A-Z\d-]{1,4}(?=\s)|[%=\\]\w+)/u;
/** A line that closes an article or one of its parts in an archive in SGML, and not in a web page. */
const LONE_TAG = /^<\/(?!HTML|HEAD|BODY|TABLE|CENTER|FONT|DIV)([A-Z_]{3,}|doc)>$/gm;
/** Declarations of columns, or the control characters that separate fields, as in ARFF and MARC. */
// deno-lint-ignore no-control-regex
const DECLARED_DATA = /^@attribute\s.*\s+@(attribute|data)|\x1e..\x1f/im;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Whether a line has a piece of syntax for every four words. Many numbers count as syntax. */
function isCode(line: string): boolean {
  const text = line.slice(0, 400).replace(ORDINARY, " ");
  const numbers = Math.max(count(text, /\b\d+/g) - 5, 0);
  return CODE_LINE.test(line) || 4 * (count(text, SYNTAX) + numbers) > count(text, WORD);
}

/**
 * Whether the same fields come again in the same order, with short values that are no sentences.
 * Speakers have names and colons too, but two of them alternate, and more keep no order.
 */
function hasFields(lines: string[]): boolean {
  const fields = lines.map((line) => ({ line, name: FIELD.exec(line)?.[0] }))
    .filter(({ name }, at, all) => name && name !== all[at - 1]?.name);
  const byName = Map.groupBy(fields.keys(), (at) => fields[at].name);
  const steady = [...byName.values()].flatMap((places) => {
    const data = places.filter((at) => /^.{0,60}[^.!?…"”)。！？]$/.test(fields[at].line));
    const byNeighbours = Map.groupBy(data, (at) => {
      const before = fields.at(at - 1)!.name;
      const after = fields[(at + 1) % fields.length].name;
      return before === after ? at : `${before}${after}`;
    });
    return [...byNeighbours.values()].filter(({ length }) =>
      length > 1 && length >= places.length / 2
    );
  });
  return steady.length > 1 && steady.flat().length > Math.max(lines.length / 50, fields.length / 5);
}

/** Whether it opens with many different fields that have a program's names, as mail does. */
function hasHeader(sample: string): boolean {
  const [block] = sample.trim().split(/\n\n/, 1);
  const names = block.match(/^[\w-]+(?=[:;].*(?<![.!?])$)/gm) ?? [];
  return new Set(names).size > Math.max(4, names.length / 3) &&
    names.length > 0.7 * count(block, /^\S/gm) && /\w-\w|BEGIN/.test(names.join());
}

/** Whether nearly all lines have the same number of cells, and end in one of a few labels. */
function hasColumns(lines: string[]): boolean {
  const rows = lines.filter((line) => line[0] !== "#").map((line) => line.split(/\s+/));
  const width = rows[rows.length >> 1]?.length;
  const even = rows.filter((row) => row.length === width && row[0].length < 16);
  const distinct = (column: number): number => new Set(even.map((row) => row.at(column))).size;
  return even.length > 0.9 * rows.length &&
    distinct(-1) < Math.min(even.length / 8, distinct(0) / 3);
}

/** Whether many lines differ only in their numbers, among them a time: `Ann Lee 0:03`, as a heading. */
function hasTimedHeadings(lines: string[]): boolean {
  const timed = new Set(lines.filter((line) => /\d:\d\d/.test(line) && /\p{L}{3}/u.test(line)));
  const alike = Map.groupBy(timed, (line) => line.replace(/\d+/g, ""));
  const headings = [...alike.values()].filter(({ length }) => length > 1).flat();
  return headings.length > Math.max(2, lines.length / 5);
}

/** What the start of a file looks like, or nothing if it reads as text. */
export function shapeOf(start: string): string | undefined {
  // Markdown may have fields above its text, and blocks of code within it.
  const sample = start.replace(/\r\n?/g, "\n")
    .replace(/^---\n[^]*?\n---\n|\n```[^]*?\n```/g, "");
  // A field's name may stand on a line of its own, above an indented value.
  const lines = sample.replace(/^([A-Z][A-Za-z ]{1,30})\n +(?=\S)/gm, "$1: ").split("\n").map((
    line,
  ) => line.trim())
    .filter((line) => /[\p{L}\d{}]/u.test(line));
  // A comment is prose within a program, and a heading within Markdown: it tells nothing.
  const telling = lines.filter((line) => !/^(#+|--) /.test(line));
  const code = telling.filter(isCode);
  const isMostlyCode =
    code.length > Math.max(2, (code.length > 4 ? CODE_SHARE : 0.6) * telling.length);
  const hasTags = isMostlyCode || count(sample, LONE_TAG) > 2;
  if (/^\s*(<\?xml|\{\\)/.test(sample)) return "markup";
  if (hasTags && lines[0]?.[0] === "<") return "markup";
  if (hasHeader(sample) || hasFields(lines)) return "records with named fields";
  if (hasColumns(lines)) return "columns without a header";
  if (isMostlyCode || DECLARED_DATA.test(sample)) return "code, data or a log";
  if (hasTimedHeadings(lines)) return "messages or notes under headings with times";
}
