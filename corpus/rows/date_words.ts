// The words that dates are written with, from the runtime's own locale data.

/**
 * Where two languages share a word, the first has it: "mar" is March, though it starts the Finnish
 * for November. Croatian is left out, as it gives Polish and Czech names to other months.
 */
const LANGUAGES =
  "en fr de es pt it nl sv da nb fi pl cs sk ro hu tr ru uk bg el id ca he ar hi ko zh".split(" ");

/** Each month's names and their starts. Zero stands for a start that two months share. */
const months = new Map<string, number>();
/** Weekdays, times of day, and words that link: "the 3rd of May", "1er mai". */
const fillers = new Set(
  "st nd rd th of on er le del den o t z h utc gmt tues thur thurs".split(" "),
);
let loaded = 0;

/** The words of a text, without digits or punctuation. */
export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}]+/gu) ?? [];
}

/** The month that a word in small letters names, from 1. */
export function monthOf(word: string): number | undefined {
  while (!months.has(word) && !fillers.has(word) && loadLanguage());
  return months.get(word);
}

/** Whether a word in small letters may stand in a date and name no month. */
export function isFiller(word: string): boolean {
  while (!fillers.has(word) && loadLanguage());
  return fillers.has(word);
}

/** Adds the next language's words, if there is one. A word keeps the meaning that it first had. */
function loadLanguage(): boolean {
  const language = LANGUAGES[loaded];
  if (!language) return false;
  loaded++;
  /** The words for each of twelve times, which cover the months, the weekdays and the day. */
  function wordsFor(options: Intl.DateTimeFormatOptions): string[][] {
    const { format } = new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" });
    return Array.from(
      { length: 12 },
      (_, at) => wordsOf(format(Date.UTC(2001, at, 1, 2 * at)).normalize("NFKC").toLowerCase()),
    );
  }
  const forms = [{ month: "long" }, { dateStyle: "long" }, { dateStyle: "medium" }] as const;
  const own = new Map<string, number>();
  const names = forms.flatMap((options) => {
    const all = wordsFor(options);
    return all.flatMap((words, at) =>
      words.filter((word) => !all.at(at - 1)!.includes(word)).map((name) => [name, at + 1] as const)
    );
  });
  for (const [name, month] of names) {
    for (let end = 3; end < name.length; end++) {
      const start = name.slice(0, end);
      own.set(start, (own.get(start) ?? month) === month ? month : 0);
    }
  }
  for (const [word, month] of new Map([...own, ...names])) {
    if (!months.has(word) && !fillers.has(word)) months.set(word, month);
  }
  const others = [
    ...wordsFor({ dateStyle: "full", timeStyle: "short", hour12: true }),
    ...wordsFor({ hour: "numeric", dayPeriod: "short" }),
  ];
  for (const word of others.flat()) if (!months.has(word)) fillers.add(word);
  for (const word of wordsFor({ weekday: "long" }).flat()) {
    for (const end of [2, 3, word.length]) fillers.add(word.slice(0, end));
  }
  return true;
}
