import type { Effect, Effects } from "../../analysis/effects/result.ts";
import { describeGroup, isSignificant, LEVEL } from "../../internal/differences.ts";
import { countOf, formatP, formatPoints, formatShort } from "../../internal/format.ts";
import { describeIntervals } from "./breakdown_chart.ts";
import { type Child, fill, html } from "./dom.ts";
import { block, card, hint, menu, section } from "./parts.ts";
import { describeExtremes, intervalChart } from "./row_charts.ts";
import type { ReportState } from "./state.ts";
import { numberCell, numbers, pointsCell, table } from "./table.ts";

/** Some of a table's effects, with the words that introduce them. */
type Answer = Effects & { readonly lead: string };

const ROWS_AT_EACH_END = 15;
const AXIS = {
  label: "Difference in percentage points",
  tickFormat: (value: number) => formatShort(100 * value),
};

/** Every topic's difference between the baseline and one group, which the reader chooses. */
export function effectsSection(state: ReportState, all: Effects, id: string): HTMLElement {
  const byGroup = Map.groupBy(all.effects, ({ group }) => group);
  const groups = [...byGroup.keys()];
  const sizeOf = new Map(all.groups.map((group) => [group.label, group]));
  const choice = menu(
    groups,
    groups.map((group) => sizeOf.get(group)!.documents),
    draw,
  );
  const picture = html("div");
  const figures = html("div");

  function draw(): void {
    const group = groups[choice.selectedIndex];
    const sorted = byGroup.get(group)!.filter(({ topic }) => state.topicOf(topic)?.dead === false)
      .sort((a, b) => b.estimate - a.estimate);
    const title = `Topic shares by ${all.by}: ${group} minus ${all.baseline}`;
    const answers = answersOf(all, sorted);
    fill(
      picture,
      html(
        "p",
        `Topics to the right of zero are larger where ${all.by} is `,
        html("b", describeGroup(sizeOf.get(group)!)),
        " than where it is ",
        html("b", describeGroup(sizeOf.get(all.baseline)!)),
        ".",
      ),
      answers.map((answer) => {
        const { lead, effects } = answer;
        const count = effects.filter(isSignificant).length;
        const labelOf = ({ topic }: Effect) => `${topic} ${state.labelOf(topic)}`;
        return [
          html(
            "p",
            lead && html("b", lead),
            `${count || "None"} of ${countOf(effects.length, "topic")} `,
            count <= 1 ? "differs " : "differ ",
            "by more than chance.",
          ),
          effectsChart(() => title, answer, labelOf),
        ];
      }),
    );
    fill(
      figures,
      answers.map(({ lead, effects }) => [
        lead && html("h4", lead),
        table(
          lead + title,
          ["Topic", "Name", "Difference in points", "95% low", "95% high", "p", "Adjusted p"],
          effects.map(({ topic, estimate, low, high, p, adjustedP }) => [
            numberCell(topic, String),
            state.labelOf(topic),
            ...[estimate, low, high].map(pointsCell),
            ...[p, adjustedP].map((value) => numberCell(value, formatP)),
          ]),
        ),
      ]),
    );
  }
  if (groups.length > 0) state.watch(["names"], draw);

  return section(
    id,
    `Differences by ${all.by}`,
    hint(describeEffects(all), " ", all.notes.join(" ")),
    card(
      null,
      groups.length > 1 && html("label", `${all.by} `, choice),
      picture,
      numbers(figures),
    ),
  );
}

/** One topic's difference between the baseline and each group. */
export function topicEffects(state: ReportState, all: Effects, topic: number): Child {
  const title = () =>
    `Topic ${topic} (${state.labelOf(topic)}) by ${all.by}: differences from ${all.baseline}`;
  const effects = all.effects.filter((effect) => effect.topic === topic);
  return effects.length > 0 &&
    block(
      `Differences by ${all.by}, from “${all.baseline}”`,
      answersOf(all, effects).map((answer) => [
        answer.lead && html("p", answer.lead),
        effectsChart(title, answer, ({ group }) => group),
      ]),
    );
}

/** Some effects, and the same without clusters if that changes which of the table's stand. */
function answersOf(all: Effects, effects: readonly Effect[]): Answer[] {
  const answer = { ...all, effects, lead: "" };
  if (!effects[0]?.unclustered) return [answer];
  return [{ ...answer, lead: `With clusters by ${all.cluster}: ` }, {
    ...answer,
    lead: "Without clusters: ",
    cluster: null,
    effects: effects.map((effect) => ({ ...effect, ...effect.unclustered })),
  }];
}

function describeEffects({ adjust, where }: Effects): string {
  const held = adjust.length > 0
    ? `, with ${adjust.map(({ column }) => column).join(", ")} held equal`
    : "";
  const among = where ? `, among documents with ${where.join(" and ")}` : "";
  return `Differences in a topic's mean share of a document, in percentage points${held}${among}. ` +
    `A filled dot has p < ${LEVEL} after correcting for the number of tests.`;
}

function effectsChart(
  title: () => string,
  all: Answer,
  labelOf: (effect: Effect) => string,
): Child {
  const rows = all.effects.map((effect) => {
    const { estimate: value, low, high, adjustedP } = effect;
    const label = labelOf(effect);
    const note = formatPoints(value);
    const tip = `${label}: ${note}\n` +
      (adjustedP === null
        ? "Too few documents or clusters for an interval"
        : `95% interval: ${formatPoints(low!)} to ${formatPoints(high!)}\nAdjusted p ${
          formatP(adjustedP)
        }`);
    return { label, value, low, high, note, tip, isHollow: !isSignificant(effect) };
  });
  const part = describeExtremes(rows.length, ROWS_AT_EACH_END);
  const caption = `${part}${describeEffects(all)} ${describeIntervals(all)}`;
  return [
    intervalChart({ title: () => all.lead + title(), caption }, AXIS, rows, ROWS_AT_EACH_END),
    hint(part, describeIntervals(all)),
  ];
}
