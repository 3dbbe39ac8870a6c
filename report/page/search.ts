import { countOf, formatCount } from "../../internal/format.ts";
import type { ReportData } from "../report_data.ts";
import { looseSpelling } from "../spelling.ts";
import { fill, html } from "./dom.ts";
import { button } from "./parts.ts";
import type { ReportState } from "./state.ts";
import { type Reading, wordFinder } from "./word_finder.ts";

const SUGGESTIONS = 6;

/** Finds the topics that hold a word or have it in their name. */
export function searchBox(state: ReportState): HTMLElement {
  const { search, language, topics } = state.data;
  const status = html("div.hint.found", { role: "status" });
  const input = html("input", {
    type: "search",
    maxlength: 100,
    placeholder: "Find a word's topics",
    "aria-label": "Find a word's topics",
    input: update,
    keydown: (event) => {
      const { key, isComposing } = event as KeyboardEvent;
      if (key === "Enter" && !isComposing) openBest();
    },
  });
  let finder: ReturnType<typeof wordFinder> | undefined;

  function openBest(): void {
    const [best] = state.matches?.keys() ?? [];
    if (best !== undefined) state.reveal(best);
  }

  function update(): void {
    const query = input.value.trim();
    fill(status);
    if (query === "") return state.setMatches(null);
    finder ??= wordFinder(search);
    const readings = finder.read(query);
    const words = readings.map(({ word }) => word).filter((word) => typeof word === "number");
    const matches = topicsHolding(state.data, words);
    const typed = looseSpelling(query);
    for (const { topic } of topics) {
      const isNamed = typed !== "" && looseSpelling(state.nameOf(topic)).includes(typed);
      if (isNamed && !matches.has(topic)) matches.set(topic, "name matches");
    }
    const others = finder.suggest(query).filter((word) => !words.includes(word))
      .slice(0, SUGGESTIONS)
      .map((word) =>
        button(html("span", { lang: language }, search.words[word]), () => {
          input.value = search.words[word];
          update();
          input.focus();
          openBest();
        }, "chip")
      );
    fill(
      status,
      readings.map((reading) => `${explain(state.data, reading)} `),
      others.length > 0 && [words.length > 0 ? "Also: " : "Similar words: ", others],
    );
    state.setMatches(matches);
  }

  return html("div", { role: "search" }, input, status);
}

/** The topics that hold most of some words, each with its part of them. */
function topicsHolding({ search }: ReportData, words: readonly number[]): Map<number, string> {
  const found = new Map<number, { score: number; parts: string[] }>();
  for (const word of new Set(words)) {
    const holders = search.topics[word];
    for (let index = 0; index < holders.length; index += 2) {
      const topic = holders[index];
      const percent = holders[index + 1];
      const { score, parts } = found.get(topic) ?? { score: 0, parts: [] };
      // The root favours a topic that has some of every word over one that has all of one.
      found.set(topic, {
        score: score + Math.sqrt(percent),
        parts: [...parts, `${percent || "<1"}% of “${search.words[word]}”`],
      });
    }
  }
  return new Map(
    [...found].sort(([, a], [, b]) => b.score - a.score)
      .map(([topic, { parts }]) => [topic, parts.join(", ")]),
  );
}

function explain({ search, run }: ReportData, { written, word }: Reading): string {
  if (word === "stopword") return `“${written}” was dropped as a stop word.`;
  if (word === "common") return `“${written}” was dropped, as it is in too many documents.`;
  if (word === "unknown") {
    if (search.words.length < run.vocabulary) {
      const count = formatCount(search.words.length);
      return `“${written}” is not among the ${count} most frequent words.`;
    }
    const { rare } = run.preprocessing.droppedWords;
    const reason = rare > 0 ? ": it is absent, or was dropped as rare" : "";
    return `“${written}” is not a word of the model${reason}.`;
  }
  const spelling = search.words[word];
  const count = search.topics[word].length / 2;
  const subject = looseSpelling(written) === looseSpelling(spelling)
    ? `“${spelling}”`
    : `“${written}” counts as “${spelling}”, which`;
  return `${subject} is ${count > 0 ? `mainly in ${countOf(count, "topic")}` : "in no topic"}.`;
}
