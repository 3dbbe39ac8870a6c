import { countOf, formatCount, formatNumber, formatShort } from "../../internal/format.ts";
import type { SelectionData } from "../page_data.ts";
import { html } from "./dom.ts";
import type { KeyEntry } from "./key.ts";
import { card, hint, masthead, section, tag } from "./parts.ts";
import { axesChart, d3, lineMarks, Plot } from "./plot.ts";
import { countCell, decimalCell, table } from "./table.ts";

const MEASURES = [
  { key: "heldOutPerplexity", name: "Held-out perplexity", better: "lower", decimals: 1 },
  { key: "npmi", name: "Coherence (NPMI)", better: "higher", decimals: 3 },
  { key: "stability", name: "Stability", better: "higher", decimals: 2 },
  { key: "diversity", name: "Diversity", better: "higher", decimals: 2 },
] as const;

export function selectionPage(data: SelectionData): HTMLElement[] {
  const { candidates, recommended, reason, recurrence, seeds, heldOut } = data.selection;
  const scores = table(
    "Candidates",
    [
      "Topics",
      ...MEASURES.map(({ name, better }) => [name, `${better} is better`] as const),
      ["Dead topics", "lower is better"],
    ],
    candidates.map((candidate) => [
      {
        value: candidate.topics,
        shown: [
          formatCount(candidate.topics),
          html("span.unit", candidate.topics === 1 ? " topic" : " topics"),
          " ",
          candidate.topics === recommended && tag("recommended", false),
        ],
      },
      ...MEASURES.map(({ key, decimals }) => decimalCell(candidate[key], decimals)),
      decimalCell(candidate.deadTopics, Number.isInteger(candidate.deadTopics) ? 0 : 1),
    ]),
  );
  const ring: KeyEntry[] = recommended === null ? [] : [
    { mark: "ring", label: `Recommended: ${countOf(recommended, "topic")}`, color: "var(--text)" },
  ];
  const charts = MEASURES.map(({ key, name, better, decimals }) => {
    const points = d3.sort(
      candidates.filter((one) => Number.isFinite(one[key])),
      (one) => one.topics,
    );
    const position = { x: "topics", y: key };
    const tip = (point: typeof points[number]) =>
      `${countOf(point.topics, "topic")}\n${name} ${formatNumber(point[key], decimals)}`;
    return points.length > 0 && card(
      `${name}, ${better} is better`,
      axesChart(
        { title: () => `${name} by number of topics (${better} is better)`, key: ring },
        220,
        (width) => ({
          x: {
            label: "Number of topics",
            inset: 12,
            ticks: d3.ticks(points[0].topics, points.at(-1)!.topics, width / 60).filter(
              Number.isInteger,
            ),
            tickFormat: "d",
          },
          y: { label: name, inset: 8 },
          marks: [
            Plot.dot(points, { ...position, r: 8, filter: ({ topics }) => topics === recommended }),
            lineMarks(points, position, 3.5, tip),
          ],
        }),
      ),
    );
  });
  const recurring = card(
    null,
    table(
      "Recurring topics",
      ["Topic", "Words", "Came back", "Stability"],
      recurrence.map((topic) => [
        countCell(topic.topic),
        { value: topic.words.join(" "), shown: topic.words.join(", ") || tag("dead") },
        {
          value: topic.seeds,
          shown: tag(`${topic.seeds} of ${seeds - 1}`, topic.seeds === 0),
        },
        decimalCell(topic.similarity, 2),
      ]),
      "text",
    ),
    hint("Trust the topics that come back. One that appears under a single seed may be chance."),
  );
  return [
    masthead(
      "Choosing the number of topics",
      data,
      html(recommended === null ? "p.warnings.grave" : "p.lead", reason),
    ),
    html(
      "main",
      card(
        null,
        scores,
        hint(
          `Each size was trained with ${countOf(seeds, "seed")}, and scored on a ` +
            `held-out ${formatShort(heldOut * 100)}% of the documents. Stability is ` +
            "how far a topic comes back under another seed: its overlap with its best match.",
        ),
      ),
      section(
        "measures",
        "Scores by number of topics",
        html("div.pair", charts),
      ),
      recurrence.length > 0 &&
        section("recurrence", "Which topics come back under other seeds", recurring),
    ),
  ];
}
