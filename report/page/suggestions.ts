// Words that look like a query. They are only offered, and say nothing of how the model reads it.

const SUGGESTIONS = 6;

/** A text without its case, accents, spaces and hyphens. */
export function loosely(text: string): string {
  const plain = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f\p{P}\s]/gu, "");
  return plain.normalize() || text;
}

/** Makes a function that gives the words most like a query, and of those the most frequent. */
export function suggester(
  words: readonly string[],
  read: (text: string) => unknown,
): (query: string) => number[] {
  const spellings = words.map(loosely);
  return (query) => {
    const typed = loosely(query);
    const parts = query.split(/[\s-]/).map((part) => words[read(part) as number]);
    const isUnspaced = typed >= "\u0e00";
    const ranks = words.map((word, at) => {
      const spelling = spellings[at];
      const halves = word.split("_");
      const stem = halves[0].slice(0, -1);
      return [
        spelling === typed,
        parts.includes(word),
        halves.some((half) => parts.includes(half)),
        // "Isn't working" is like `not_work`.
        halves[1]?.length > 3 && parts.some((part) => part?.startsWith(halves[1])),
        spelling.startsWith(typed),
        spelling.includes(typed) || isUnspaced && typed.includes(spelling),
        // Another ending, as in "policies" for "policy", or 良かった for 良い.
        typed.startsWith(stem) && stem.length >= Math.max(typed.length - 4, isUnspaced ? 1 : 3),
      ].indexOf(true);
    });
    return [...words.keys()].filter((word) => ranks[word] >= 0)
      .sort((a, b) => ranks[a] - ranks[b]).slice(0, SUGGESTIONS);
  };
}
