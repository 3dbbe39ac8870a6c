import { formatCount, formatShare } from "../../internal/format.ts";
import { VERDICT_MEANINGS } from "../../internal/verdicts.ts";
import type { TopicData } from "../report_data.ts";
import { fill, html } from "./dom.ts";
import { downloads } from "./download.ts";
import { tag } from "./parts.ts";
import { d3 } from "./plot.ts";
import { barFigure } from "./row_charts.ts";
import type { ReportState } from "./state.ts";
import { sortButtons } from "./table.ts";

const ONE_COLUMN = "(width < 900px)";
const MAX_BARS = 50;

const VERDICTS = Object.keys(VERDICT_MEANINGS);

/** Every topic as a radio button, so that the arrow keys move through them. */
export function topicList(state: ReportState): HTMLElement {
  const { topics } = state.data;
  const largest = Math.max(...topics.map(({ share }) => share));
  const rows = new Map(
    topics.map((topic) => [topic.topic, topicRow(state, topic, largest)]),
  );
  const list = html("div.topic-list", { role: "radiogroup", "aria-label": "Topics" });
  let order = topics;

  function show(numbers: readonly number[]): void {
    state.listed = numbers;
    for (const topic of numbers) fill(rows.get(topic)!.match, state.matches?.get(topic));
    fill(list, numbers.map((topic) => rows.get(topic)!.row));
    rows.get(state.chosen.topic)!.radio.checked = true;
    list.scrollTop = 0;
  }
  const inOrder = () =>
    order.map(({ topic }) => topic).filter((topic) => state.matches?.has(topic) ?? true);

  state.watch(["search"], () => show(state.matches ? [...state.matches.keys()] : inOrder()));
  state.watch(["topic"], () => {
    const { row, radio } = rows.get(state.chosen.topic)!;
    for (const other of rows.values()) other.radio.checked = other.radio === radio;
    // Scrolls the list alone, where scrollIntoView would move the page too.
    requestAnimationFrame(() => {
      if (!row.isConnected) return;
      const inSight = innerHeight - list.getBoundingClientRect().top;
      const lowest = row.offsetTop + row.offsetHeight - Math.min(list.clientHeight, inSight);
      list.scrollTop = Math.min(row.offsetTop, Math.max(lowest, list.scrollTop));
    });
  });

  const [number, label, verdict, led, size] = sortButtons<TopicData>(
    [
      { title: "No.", valueOf: ({ topic }) => topic },
      { title: "Topic", valueOf: ({ topic }) => state.labelOf(topic) },
      { title: "Verdict", valueOf: ({ verdict }) => verdict ? VERDICTS.indexOf(verdict) : null },
      { title: "Documents", valueOf: ({ documents }) => documents },
      { title: "Size", valueOf: ({ share }) => share },
    ],
    topics,
    (sorted) => {
      order = sorted;
      show(inOrder());
    },
  );
  const header = [
    number,
    html("span.about", label, topics.some((topic) => topic.verdict) && verdict),
    led,
    size,
  ];
  return html(
    "div",
    html("div.topic-row.head", { role: "group", "aria-label": "Sort the topics" }, header),
    list,
    listDownloads(state),
  );
}

function listDownloads(state: ReportState): HTMLElement {
  const { liveTopics } = state;
  const caption = liveTopics.length > MAX_BARS ? `The ${MAX_BARS} largest topics.` : "";
  const figure = barFigure(
    { title: () => `Sizes of ${state.data.title}`, caption },
    { label: "Share of tokens", tickFormat: "~%" },
    () =>
      d3.sort(liveTopics, ({ share }) => -share).slice(0, MAX_BARS)
        .map(({ topic, share }) => ({
          label: `${topic} ${state.labelOf(topic, 4)}`,
          value: share,
        })),
  );
  const fields = [
    "topic",
    "name",
    "share",
    "tokens",
    "documents",
    "npmi",
    "umass",
    "stability",
    "verdict",
  ] as const;
  const rows = () => [
    [...fields, "words"],
    ...state.namedTopics().map((
      topic,
    ) => [...fields.map((field) => topic[field] ?? ""), topic.words.join(" ")]),
  ];
  return downloads({ figure, csv: { title: "Topic list", rows } });
}

function topicRow(state: ReportState, data: TopicData, largest: number) {
  const { topic, share, documents, dead, verdict, words } = data;
  const radio = html("input", {
    type: "radio",
    name: "topic",
    change: () => {
      // Beside a long topic the list stays in sight, and the next topic must open at its start.
      const view = document.getElementById("topic")!;
      const isPastStart = view.getBoundingClientRect().top < 0;
      state.choose(topic);
      if (isPastStart) view.scrollIntoView();
    },
    keydown: (event) => {
      if ((event as KeyboardEvent).key === "Enter") state.reveal(topic);
    },
  });
  const match = html("span.tag.match");
  const kinds = new Set([
    ...state.warningsOf(topic).map(({ kind }) => kind),
    dead && "dead",
    data.change,
    data.hasDrifted && "drifted",
  ]);
  const row = html(
    "label.topic-row",
    {
      "data-topic": topic,
      // Where the topic's view lies below the list, a tap goes on to it. Arrow keys also fire
      // clicks, with no detail, and must leave the list in sight.
      click: (event) => {
        if ((event as MouseEvent).detail === 0 || !matchMedia(ONE_COLUMN).matches) return;
        // The label would hand the focus to its radio button, which is then out of sight.
        event.preventDefault();
        state.reveal(topic, "topic");
      },
    },
    radio,
    html("span.number", String(topic)),
    html(
      "span.about",
      state.withNames(html("strong", { dir: "auto" }), () => state.nameOf(topic)),
      match,
      verdict && tag(verdict, verdict !== "solid"),
      [...kinds].map((kind) => kind && tag(kind)),
      html("span.words", { lang: state.data.language }, words.join(", ")),
    ),
    html(
      "span.led",
      { title: "Documents that it leads" },
      documents === null ? "–" : formatCount(documents),
    ),
    html("span.size", formatShare(share), html("i", { style: `width: ${100 * share / largest}%` })),
  );
  return { row, radio, match };
}
