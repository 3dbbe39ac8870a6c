// The answers of `effects`, in every form, as charts and tables.

import type { Effect, Effects } from "../../analysis/effects/result.ts";
import {
  axisLabelOf,
  formatEstimate,
  perStep,
  scaleOf,
  titleOf,
} from "../../internal/effect_units.ts";
import { describeGroup, isSignificant, LEVEL } from "../../internal/differences.ts";
import { countOf, formatCount, formatNumber, formatP, formatShort } from "../../internal/format.ts";
import { describeIntervals } from "./breakdown_chart.ts";
import { type Child, fill, html } from "./dom.ts";
import { GREY, type KeyEntry } from "./key.ts";
import { block, card, hint, menu, section } from "./parts.ts";
import { intervalChart } from "./row_charts.ts";
import type { ReportState } from "./state.ts";
import { type Cell, countCell, numberCell, numbers, table } from "./table.ts";

/** Some of a table's effects, with the words that introduce them. */
type Answer = Pick<Effects, "effects" | "cluster"> & { readonly lead: string };

/** A taller chart would bury what follows it in a topic's view, so it starts folded. */
const MAX_OPEN_ROWS = 40;
const CLEAR: KeyEntry = { mark: "dot", label: `More than chance (adjusted p < ${LEVEL})` };
const UNCLEAR: KeyEntry = { mark: "hollow", label: "Could be chance" };
const UNTESTED: KeyEntry = { mark: "hollow", label: "Too few to test", color: GREY };

/** Every topic's effect. Where there are groups, the reader chooses which meets the baseline. */
export function effectsSection(state: ReportState, all: Effects, id: string): HTMLElement {
  const byGroup = Map.groupBy(all.effects, ({ group }) => group);
  const groups = [...byGroup.keys()];
  const choice = menu(groups, groups.map((group) => sizeOf(all, group)?.documents ?? 0), draw);
  const picture = html("div");

  function draw(): void {
    const group = groups[choice.selectedIndex];
    const sorted = byGroup.get(group)!.filter(({ topic }) => state.topicOf(topic)?.dead === false)
      .sort((a, b) => b.estimate - a.estimate);
    const title = titleOf(all) + (all.groups.length > 0 ? `: ${group} minus ${all.baseline}` : "");
    const labelOf = ({ topic }: Effect) => `${topic} ${state.labelOf(topic)}`;
    const sides = describeSides(all, group);
    fill(
      picture,
      html("p", sides),
      answersOf(all, sorted).map((answer) => {
        const { lead, effects } = answer;
        const count = effects.filter(isSignificant).length;
        const ending = count <= 1 ? "s" : "";
        return [
          html(
            "p",
            html("b", lead),
            `${count || "None"} of ${countOf(effects.length, "topic")} `,
            all.form === "outcome"
              ? `relate${ending} to ${all.by}`
              : `${all.form === "slope" ? "change" : "differ"}${ending}`,
            " by more than chance.",
          ),
          effectsChart(all, answer, () => title, sides, labelOf),
          numbers(effectsTable(state, all, lead + title, effects)),
        ];
      }),
    );
  }
  if (groups.length > 0) state.watch(["names"], draw);

  return section(
    id,
    titleOf(all),
    hint(describeEffects(all)),
    card(null, groups.length > 1 && html("label", `${all.by} `, choice), picture),
  );
}

/** One topic's effect, or its difference between the baseline and each group. */
export function topicEffects(state: ReportState, all: Effects, topic: number): Child {
  const heading = titleOf(all) + (all.groups.length > 0 ? `, against “${all.baseline}”` : "");
  const title = () => `${state.titleOf(topic)}. ${heading}`;
  const effects = all.effects.filter((effect) => effect.topic === topic);
  if (effects.length === 0) return null;
  const charts = answersOf(all, effects).map((answer) => [
    answer.lead && html("p", answer.lead),
    effectsChart(all, answer, title, "", ({ group }) => group || `Topic ${topic}`),
  ]);
  return block(
    heading,
    effects.length > MAX_OPEN_ROWS
      ? html("details", html("summary", `Show the ${effects.length} groups`), charts)
      : charts,
  );
}

function sizeOf({ groups }: Effects, group: string) {
  return groups.find(({ label }) => label === group);
}

/** Some effects, and the same without clusters if that changes which of the table's stand. */
function answersOf({ cluster }: Effects, effects: readonly Effect[]): Answer[] {
  if (!effects[0]?.unclustered) return [{ effects, cluster, lead: "" }];
  return [{ effects, cluster, lead: `With clusters by ${cluster}: ` }, {
    effects: effects.map((effect) => ({ ...effect, ...effect.unclustered })),
    cluster: null,
    lead: "Without clusters: ",
  }];
}

function describeSides(all: Effects, group: string): string {
  const { form, by, time } = all;
  const start = "Topics to the right of zero";
  if (form === "outcome") return `${start} go with a higher ${by}, which need not be their doing.`;
  if (form === "slope") return `${start} grow ${time ? "over time" : `as ${by} rises`}.`;
  const [own, other] = [group, all.baseline].map((label) => describeGroup(sizeOf(all, label)!));
  const verb = form === "trends" ? "rise faster, or fall more slowly," : "are larger";
  return `${start} ${verb} where ${by} is ${own} than where it is ${other}.`;
}

/** What is estimated, and from which documents. */
function describeEffects(all: Effects): string {
  const { form, by, mean, range, adjust, where } = all;
  const estimate = [
    axisLabelOf(all),
    form !== "outcome" && "in a topic's mean share of a document",
    range && `from ${range.join(" to ")}`,
    adjust.length > 0 && `with ${adjust.map(({ column }) => column).join(", ")} held equal`,
    where && `among documents with ${where.join(" and ")}`,
  ].filter(Boolean).join(", ");
  const detail = {
    trends: ` Under each name are the two groups' own slopes, in points ${perStep(all)}.`,
    outcome: ` Under each name is the mean ${by} of the n documents in which the topic is the ` +
      `largest. Over all documents it is ${formatMean(mean!)}.`,
  }[form as string];
  return [`${estimate}.${detail ?? ""}`, ...all.notes].join(" ");
}

/** Two decimals, or three digits of a small number. */
function formatMean(mean: number): string {
  return Math.abs(mean) < 0.1 ? formatShort(mean) : formatNumber(mean, 2);
}

function detailOf(all: Effects, effect: Effect): string {
  const { slope, baselineSlope, mean, documents } = effect;
  if (slope && baselineSlope) {
    return `${effect.group} ${formatEstimate(all, slope.estimate)}, ` +
      `${all.baseline} ${formatEstimate(all, baselineSlope.estimate)}`;
  }
  if (typeof mean === "number") {
    return `mean ${formatMean(mean)}, n=${formatCount(documents!)}`;
  }
  return effect.turns ? "goes both up and down" : "";
}

function effectsChart(
  all: Effects,
  answer: Answer,
  title: () => string,
  sides: string,
  labelOf: (effect: Effect) => string,
): Child {
  const rows = answer.effects.map((effect) => {
    const { estimate: value, low, high, adjustedP } = effect;
    const label = labelOf(effect);
    const note = formatEstimate(all, value);
    const tip = `${label}: ${note}\n` +
      (adjustedP === null
        ? "Too few documents or clusters for an interval"
        : `95% interval: ${formatEstimate(all, low)} to ${formatEstimate(all, high)}\n` +
          `Adjusted p ${formatP(adjustedP)}`);
    const dot = adjustedP === null ? UNTESTED : isSignificant(effect) ? CLEAR : UNCLEAR;
    return { label, detail: detailOf(all, effect), value, low, high, note, tip, dot };
  });
  const axis = {
    label: axisLabelOf(all),
    tickFormat: (value: number) => formatShort(scaleOf(all) * value).replace("-", "−"),
  };
  const intervals = all.periods && answer.cluster === (all.time ?? all.by)
    ? `95% intervals allow for documents close in ${answer.cluster} being alike.`
    : describeIntervals(answer);
  const method = `${intervals} Adjusted p allows for the number of tests.`;
  const caption = `${sides} ${describeEffects(all)} ${method}`;
  return [intervalChart({ title: () => answer.lead + title(), caption }, axis, rows), hint(method)];
}

function effectsTable(
  state: ReportState,
  all: Effects,
  title: string,
  effects: readonly Effect[],
): HTMLElement {
  const scale = scaleOf(all);
  // The CSV file has the units that are shown.
  const amount = (value?: number | null) =>
    numberCell(value && scale * value, (shown) => formatEstimate(all, shown / scale));
  const columns: [string, (effect: Effect) => Cell][] = [
    ["Topic", ({ topic }) => numberCell(topic, String)],
    ["Name", ({ topic }) => state.labelOf(topic)],
    [axisLabelOf(all), ({ estimate }) => amount(estimate)],
    ["95% low", ({ low }) => amount(low)],
    ["95% high", ({ high }) => amount(high)],
    ["p", ({ p }) => numberCell(p, formatP)],
    ["Adjusted p", ({ adjustedP }) => numberCell(adjustedP, formatP)],
  ];
  if (all.form === "trends") {
    columns.push(
      [`Slope of ${effects[0]?.group}`, ({ slope }) => amount(slope?.estimate)],
      ["Its adjusted p", ({ slope }) => numberCell(slope?.adjustedP, formatP)],
      [`Slope of ${all.baseline}`, ({ baselineSlope }) => amount(baselineSlope?.estimate)],
      [
        "Baseline's adjusted p",
        ({ baselineSlope }) => numberCell(baselineSlope?.adjustedP, formatP),
      ],
    );
  } else if (all.form === "outcome") {
    columns.push(
      ["Documents led", ({ documents }) => countCell(documents)],
      [`Their mean ${all.by}`, ({ mean }) => numberCell(mean, formatMean)],
    );
  }
  return table(
    title,
    columns.map(([heading]) => heading),
    effects.map((effect) => columns.map(([, cellOf]) => cellOf(effect))),
  );
}
