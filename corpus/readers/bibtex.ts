// BibTeX and BibLaTeX. Citation.js stops at a file's first fault, so it gets one entry at a time.

import { quoteSome, unreadable } from "../../internal/errors.ts";
import { importPackage } from "../../internal/packages.ts";
import { checkLimit } from "../limits.ts";
import { readObjects } from "./fields.ts";
import { parseLines } from "./file.ts";
import type { OpenFile, Records } from "./record.ts";

/** The parts of the library's `lib/input/file.js` and `lib/input/value.js` that we use. */
interface Parser {
  parse(text: string): string;
  bibtexGrammar: {
    lexer: { reset(text: string): unknown };
    parse(tokens: unknown, rule: "Entry"): { properties: Record<string, string | number> };
  };
}

const PACKAGE = "@citation-js/plugin-bibtex";
/** The most characters in an entry. A paper with thousands of authors takes a tenth of it. */
const MAX_ENTRY = 2_000_000;
/** An entry's type and key, unlike `@home (a project)` in an abstract. Scopus has keys with spaces. */
const HEAD = /^\s*@(\w+)\s*(?:\{|\((?![^,=(]*\)))(?:([^,={}]*),)?/;
/** Before a second entry on one line. */
const NEXT_ENTRY = /(?=@\w+\{)(?<=\}\s*)/;
/** A field's name with spaces, as Scopus and Web of Science write some. */
const SPACED_NAME = /(?<=,\n\s{0,9})\w[\w\xa0 -]{1,40}(?== *[{"])/g;
/** A command with an argument. The library would join one that it does not know to that argument. */
const COMMAND = /\\(?!begin|end)[a-z]+(?=\{[^}])/gi;
/** A dollar that opens no formula such as `$2n$`. Exports leave those of prices unescaped. */
const PRICE = /\\?\$(?= ?\d)(?![^$]{0,80}[^\s\\$]\$(?!\d))/g;
/** The library writes other styles as HTML. */
const STYLE_TAGS = /<\/?(i|b|su[bp]|span)\b[^<>]*>/g;

/** Whether the start of a file has an entry with little before it, unlike prose that quotes one. */
export function isBibtex(_: string[], sample: string): boolean {
  const at = sample.search(/^[ \t]*@\w+ ?[{(](.{0,200},)?\s{0,99}[\w-]+\s*=/m);
  return at >= 0 && sample.slice(0, at).replace(/^%.*/gm, "").trim().length < 200;
}

/** Streams the text of each entry, with whatever follows it. A comment may hold whole entries. */
async function* entriesOf(file: OpenFile): AsyncGenerator<string[]> {
  let entry = "";
  let commentDepth = 0;
  yield* parseLines<string>(file, (line, entries) => {
    for (const part of line.split(NEXT_ENTRY)) {
      const type = commentDepth > 0 ? undefined : HEAD.exec(part)?.[1];
      if (type) entries.push(entry);
      entry = (type ? "" : entry) + part.trimEnd() + "\n";
      checkLimit(entry.length, MAX_ENTRY, file.source, "characters in an entry", "shorten it");
      if (commentDepth > 0 || /^comment$/i.test(type ?? "")) {
        commentDepth += part.split("{").length - part.split("}").length;
      }
    }
  });
  if (commentDepth > 0) throw unreadable(file.source, "a @comment never ends: close its braces");
  yield [entry];
}

/** Reads an entry as a row, with its key as the id. An entry with a fault keeps an empty row. */
export function readBibtex(file: OpenFile): Records {
  const usual = { text: ["title", "abstract"] };
  return readObjects({ ...file, usual }, async function* (rowOf) {
    const entryParser = await importPackage<Parser>(PACKAGE, "lib/input/file.js");
    const latex = await importPackage<Parser>(PACKAGE, "lib/input/value.js");
    const strings = new Map<string, string>();
    const faulty: string[] = [];
    let length = 0;
    let expanded = 0;

    /** What a name from `@string` stands for. Each may double the last, so they are counted. */
    function expand(_: object, name: string): string {
      const value = strings.get(name) ?? name;
      expanded += value.length;
      return value;
    }

    // The grammar has its lexer after a first use. Our copy leaves the library's strings alone.
    entryParser.parse("");
    const grammar: Parser["bibtexGrammar"] = Object.create(entryParser.bibtexGrammar, {
      defaultState: { value: { strings: new Proxy({}, { get: expand }) } },
    });

    function fieldsOf(entry: string, key: string): [name: string, value: string | number][] {
      const tidy = entry.replace(HEAD, "@misc{key,")
        .replace(SPACED_NAME, (name) => name.trim().replace(/\s/g, "_"));
      try {
        const { properties } = grammar.parse(grammar.lexer.reset(tidy), "Entry");
        return Object.entries(properties);
      } catch {
        faulty.push(key || entry.trim().slice(0, 40));
        return [];
      }
    }

    function toText(name: string, value: string): string {
      let text = value.replace(/\s+/g, " ").trim();
      if (/^(author|editor)$/.test(name)) text = text.replace(/ and (?![^{}]{0,99}\})/g, "; ");
      if (/url|doi|file/.test(name) || !/[\\{]/.test(text)) return text;
      try {
        // Two spaces mark each command. They go with it, unless the library does not know it.
        const source = text.replace(COMMAND, "$&  ").replace(PRICE, "\\$");
        return latex.parse(source).replace(/\\[a-z]+ {2}/gi, "").replace(STYLE_TAGS, "");
      } catch {
        return text.replace(/[{}]/g, "");
      }
    }

    let found = 0;
    for await (const entries of entriesOf(file)) {
      yield entries.flatMap((entry) => {
        const [, type = "comment", key = ""] = HEAD.exec(entry) ?? [];
        if (/^(comment|preamble)$/i.test(type)) return [];
        const fields = fieldsOf(entry, key);
        length += entry.length;
        const limit = MAX_ENTRY + 10 * length;
        checkLimit(
          expanded,
          limit,
          file.source,
          "characters from @string",
          "check its definitions",
        );
        if (/^string$/i.test(type)) {
          for (const [name, value] of fields) strings.set(name, `${value}`);
          return [];
        }
        found++;
        const row: Record<string, string> = { title: "", entry_type: type.toLowerCase() };
        for (const [name, value] of fields) row[name] = toText(name, `${value}`);
        return [rowOf({ ...row, id: key.trim() })];
      });
    }
    if (found === 0) throw unreadable(file.source, "it has no BibTeX entry: check the file");
    if (faulty.length === 0) return;
    file.options.onNotice?.(
      `Taking no text from ${
        quoteSome(faulty, 10)
      } in ${file.source}; check their braces and commas`,
    );
  });
}
