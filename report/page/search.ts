import { countOf } from "../../internal/format.ts";
import type { SearchIndex } from "../search_index.ts";
import { type Reading, tableReader } from "../search_table.ts";
import { fill, html } from "./dom.ts";
import { button } from "./parts.ts";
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
    const matches = new Map<number, string>();
    const pairs = search.topics[reading as number] ?? [];
    for (let at = 0; at < pairs.length; at += 2) {
      matches.set(pairs[at], `${pairs[at + 1] || "<1"}% of “${search.words[reading as number]}”`);
    }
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
      explain(search, query, reading),
      others.length > 0 && [" Similar words: ", others],
    );
    state.setMatches(matches);
  }

  return html("div", { role: "search" }, input, status);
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
  const topicCount = topics[reading].length / 2;
  const place = topicCount > 0 ? `mainly in ${countOf(topicCount, "topic")}` : "in no topic";
  return `${subject} has ${countOf(tokenCount, "token")}, ${place}.`;
}
