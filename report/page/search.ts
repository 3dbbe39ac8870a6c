import { countOf } from "../../internal/format.ts";
import type { SearchIndex } from "../search_index.ts";
import { type Reading, tableReader } from "../search_table.ts";
import { fill, html } from "./dom.ts";
import { button } from "./parts.ts";
import { d3 } from "./plot.ts";
import type { ReportState } from "./state.ts";
import { loosely, suggester } from "./suggestions.ts";

const REASONS = {
  stopword: "was dropped as a stop word",
  common: "was dropped, as it is in too many documents",
  negator: "is no word by itself: it joins the word that it negates",
  grammar: "is dropped, for its part of speech or as a stop word",
  letterless: "has no letters, and numbers and signs are dropped",
};

/** Finds the topics that hold a word or have it in their name. */
export function searchBox(state: ReportState): HTMLElement {
  const { search, language, topics } = state.data;
  const status = html("div.hint.found", { role: "status" });
  const input = html("input", {
    type: "search",
    maxlength: 100,
    placeholder: "Find a word's topics",
    "aria-label": "Find a word's topics",
    input: (event) => (event as InputEvent).isComposing || update(),
    compositionend: () => update(),
    keydown: (event) => {
      // Safari ends a composition before the Enter that confirms it, which has the code 229.
      const { key, isComposing, keyCode } = event as KeyboardEvent;
      if (key === "Enter" && !isComposing && keyCode !== 229) openBest();
    },
  });
  let read: ReturnType<typeof tableReader> | undefined;
  let suggest: ReturnType<typeof suggester> | undefined;

  function openBest(): void {
    const [best] = state.matches?.keys() ?? [];
    if (best !== undefined) state.reveal(best);
  }

  function update(chosen?: number): void {
    const typed = input.value.trim().replace(/ +/g, " ");
    fill(status);
    if (typed === "") return state.setMatches(null);
    read ??= tableReader(search);
    suggest ??= suggester(search.words, read);
    const unquoted = typed.replace(/^[\p{QMark}\s]+|[\p{QMark}\s]+$/gu, "");
    const query = search.words.includes(typed) ? typed : unquoted || typed;
    const reading = chosen ?? read(query);
    const parts = reading === undefined ? knownParts(query, read) : [];
    const matches = topicsHolding(search, [reading, ...parts.map(read)]);
    for (const { topic } of topics) {
      const isNamed = loosely(state.nameOf(topic)).includes(loosely(query));
      if (isNamed && !matches.has(topic)) matches.set(topic, "name matches");
    }
    const others = suggest(query).filter((word) => word !== reading).map((word) =>
      button(html("span", { lang: language }, search.words[word]), () => {
        input.value = search.words[word];
        update(word);
        input.focus();
        openBest();
      }, "chip")
    );
    fill(
      status,
      parts.length > 0
        ? `“${query}” is not in the index as a whole, so here is each word by itself. `
        : explain(search, query, reading),
      parts.map((part) => explain(search, part, read!(part))).join(" "),
      others.length > 0 && [" Similar words: ", others],
    );
    state.setMatches(matches);
  }

  return html("div", { role: "search" }, input, status);
}

/** The words of a query of several, if the index has any of them. */
function knownParts(query: string, read: ReturnType<typeof tableReader>): string[] {
  const parts = [...new Set(query.split(/,?\s+/))];
  return parts.some((part) => read(part) !== undefined) ? parts : [];
}

/** Each topic's part of some words. Those that hold most of the words come first. */
function topicsHolding(
  { words, topics }: SearchIndex,
  readings: (Reading | undefined)[],
): Map<number, string> {
  const holdings = [...new Set(readings)].filter((word) => typeof word === "number")
    .flatMap((word) =>
      d3.range(0, topics[word].length, 2)
        .map((at) => ({ word, topic: topics[word][at], percent: topics[word][at + 1] }))
    );
  const ranked = d3.sort(
    d3.groups(holdings, ({ topic }) => topic),
    ([, held]) => -held.length,
    ([, held]) => -d3.sum(held, ({ percent }) => percent),
  );
  return new Map(ranked.map(([topic, held]) => [
    topic,
    held.map(({ word, percent }) => `${percent || "<1"}% of “${words[word]}”`).join(", "),
  ]));
}

function explain({ words, tokens, topics }: SearchIndex, query: string, reading?: Reading): string {
  if (typeof reading === "string") return `“${query}” ${REASONS[reading]}.`;
  if (reading === undefined) {
    const phrase = words.find((word) =>
      word.includes("_") && word.split("_").includes(query.toLowerCase())
    );
    return phrase
      ? `“${query}” is part of the phrase “${phrase}”.`
      : `“${query}” is not in the index, so this page cannot tell how the model reads it.`;
  }
  const word = words[reading];
  const subject = word === query ? `“${word}”` : `“${query}” counts as “${word}”, which`;
  const [tokenCount] = tokens.find(([, last]) => reading <= last)!;
  const percents = topics[reading].filter((_, at) => at % 2 === 1);
  // A word may be spread so widely that the topics listed hold little of it.
  const extent = d3.sum(percents) > 50 ? "mainly in" : "spread widely, with the most in";
  const place = percents.length > 0
    ? `${extent} ${countOf(percents.length, "topic")}`
    : "in no topic";
  return `${subject} has ${countOf(tokenCount, "token")}, ${place}.`;
}
