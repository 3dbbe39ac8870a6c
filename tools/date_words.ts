// Writes the words of dates from the runtime's locale data, which takes too long to ask in every
// run. Its data changes with the runtime, so this is no part of the build: run it by hand.

import { wordsOf } from "../corpus/rows/date_words.ts";

/** Where two languages share a word, the first has it: "mar" also starts the Finnish for November. */
const LANGUAGES =
  "en fr de es pt it nl sv da nb fi pl cs sk ro hu tr ru uk bg el id ca he ar hi ko zh";

/** The words for each of twelve times, which cover the months, the weekdays and the day. */
function wordsFor(language: string, options: Intl.DateTimeFormatOptions): string[][] {
  const { format } = new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" });
  return Array.from(
    { length: 12 },
    (_, at) => wordsOf(format(Date.UTC(2001, at, 1, 2 * at)).normalize("NFKC").toLowerCase()),
  );
}

/** A language's names of months and their starts. Zero stands for a start that two months share. */
function monthsIn(language: string): Map<string, number> {
  const forms = [{ month: "long" }, { dateStyle: "long" }, { dateStyle: "medium" }] as const;
  const names = forms.flatMap((options) => {
    const all = wordsFor(language, options);
    return all.flatMap((words, at) =>
      words.filter((word) => !all.at(at - 1)!.includes(word)).map((name) => [name, at + 1] as const)
    );
  });
  const starts = new Map<string, number>();
  for (const [name, month] of names) {
    for (let end = 3; end < name.length; end++) {
      const start = name.slice(0, end);
      starts.set(start, (starts.get(start) ?? month) === month ? month : 0);
    }
  }
  return new Map([...starts, ...names]);
}

const months = new Map<string, number>();
const fillers = new Set(
  "st nd rd th of on er le del den o t z h utc gmt tues thur thurs".split(" "),
);
for (const language of LANGUAGES.split(" ")) {
  for (const [word, month] of monthsIn(language)) {
    if (!months.has(word) && !fillers.has(word)) months.set(word, month);
  }
  const others = [
    ...wordsFor(language, { dateStyle: "full", timeStyle: "short", hour12: true }),
    ...wordsFor(language, { hour: "numeric", dayPeriod: "short", hour12: true }),
  ];
  for (const word of others.flat()) if (!months.has(word)) fillers.add(word);
  for (const word of wordsFor(language, { weekday: "long" }).flat()) {
    for (const end of [2, 3, word.length]) fillers.add(word.slice(0, end));
  }
}

const lists = {
  MONTHS: Array.from(
    { length: 12 },
    (_, at) => [...months.keys()].filter((word) => months.get(word) === at + 1).join(" "),
  ),
  FILLERS: [...fillers].join(" "),
  CROATIAN: [...monthsIn("hr").keys()].filter((word) => months.get(word)).join(" "),
};
Deno.writeTextFileSync(
  new URL("../corpus/rows/date_words.generated.ts", import.meta.url),
  "// Written by tools/date_words.ts, from Unicode's CLDR.\n" +
    Object.entries(lists).map(([name, list]) => `export const ${name} = ${JSON.stringify(list)};\n`)
      .join(""),
);
