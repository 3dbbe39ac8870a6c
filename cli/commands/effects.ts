import { axisLabelOf, formatEstimate, titleOf } from "../../internal/effect_units.ts";
import { describeGroup, isSignificant, LEVEL } from "../../internal/differences.ts";
import { quote } from "../../internal/errors.ts";
import { countOf, formatCount, formatNumber, formatP } from "../../internal/format.ts";
import { EFFECTS_RUN } from "../../run/option_table.ts";
import {
  type Effect,
  type Effects,
  type EffectsOptions,
  type EffectTest,
  listTopics,
  openModel,
  type Slope,
  type TopicModel,
  writeEffects,
} from "../../mod.ts";
import type { Command } from "../command.ts";
import { topicLabel } from "../summary.ts";
import { printable, table } from "../terminal.ts";

/** A longer table of groups than the most is cut to the effects that stand, but not below the least. */
const LEAST_ROWS = 10;
const MOST_ROWS = 25;

function star(test: EffectTest): string {
  return isSignificant(test) ? " *" : "  ";
}

/** The answer in one sentence. */
function verdictOf(all: Effects): string {
  const { form, by, baseline, groups, range, effects } = all;
  const topics = (some: readonly Effect[]) => new Set(some.map(({ topic }) => topic)).size;
  const count = topics(effects.filter(isSignificant));
  const base = groups.find(({ label }) => label === baseline);
  const other = groups.length > 2 ? "another group" : quote(effects[0].group);
  const [one, many] = {
    groups: ["differs", "differ"],
    trends: ["differs in trend", "differ in trend"],
    slope: ["rises or falls overall", "rise or fall overall"],
    outcome: [`goes with a higher or lower ${by}`, `go with a higher or lower ${by}`],
  }[form];
  return `${titleOf(all)}${range ? `, from ${range[0]} to ${range[1]}` : ""}: ` +
    `${count || "none"} of ${countOf(topics(effects), "topic")} ${count > 1 ? many : one} ` +
    `${base ? `between ${describeGroup(base)} and ${other} ` : ""}by more than chance.`;
}

function lines(all: Effects, model: TopicModel): string[] {
  const { form, by, adjust, cluster, documents, groups, effects } = all;
  const labels = new Map(
    listTopics(model, 4).map(({ topic, words }) => [topic, topicLabel(model.names[topic], words)]),
  );
  const sizes = new Map(groups.map(({ label, documents }) => [label, formatCount(documents)]));
  const format = (value: number | null): string => formatEstimate(all, value);
  const slopeOf = (slope: Slope): string => format(slope.estimate) + star(slope);
  const pOf = (test: EffectTest): string => formatP(test.adjustedP ?? NaN) + star(test);
  const hasGroups = groups.length > 0;
  const hasTurns = effects.some(({ turns }) => turns);
  const possible: [isShown: boolean, header: string, cell: (row: Effect) => string | number][] = [
    [hasGroups, by, ({ group }) => group],
    [hasGroups, "n", ({ group }) => sizes.get(group)!],
    [true, "Topic", ({ topic }) => topic],
    [form === "trends", "Own slope", ({ slope }) => slopeOf(slope!)],
    [form === "trends", "Baseline's", ({ baselineSlope }) => slopeOf(baselineSlope!)],
    [true, hasGroups ? "Difference" : "Change", ({ estimate }) => format(estimate)],
    [
      true,
      "95% interval",
      ({ low, high }) => low === null ? "–" : `${format(low)} to ${format(high)}`,
    ],
    [true, "Adjusted p", pOf],
    [!!effects[0]?.unclustered, "Without clusters", ({ unclustered }) => pOf(unclustered!)],
    [hasTurns, "Course", ({ turns }) => turns ? "turns" : ""],
    [form === "outcome", "Leads", ({ documents }) => formatCount(documents!)],
    [form === "outcome", "Their mean", ({ mean }) => formatNumber(mean ?? NaN, 2)],
    [true, "Top words", ({ topic }) => labels.get(topic) ?? ""],
  ];
  const columns = possible.filter(([isShown]) => isShown);
  const standing = effects.filter(isSignificant).length;
  const wanted = Math.min(Math.max(standing, LEAST_ROWS), MOST_ROWS);
  // A tiny group's large difference is no news, so the clearest are chosen, and then sorted by size.
  const shown = effects.toSorted((a, b) => (a.p ?? 2) - (b.p ?? 2))
    .slice(0, hasGroups && effects.length > MOST_ROWS ? wanted : undefined)
    .sort((a, b) => +isSignificant(b) - +isSignificant(a) || b.estimate - a.estimate);
  const equal = adjust.map(({ column }) => quote(column)).join(", ");
  const tests = countOf(effects.filter(({ p }) => p !== null).length, "test");
  const notes = [
    `${axisLabelOf(all)}${equal && `, with ${equal} held equal`}, in ` +
    `${countOf(documents, "document")}${cluster === null ? " that count as independent" : ""}.`,
    `* is below ${LEVEL} after the correction for ${tests}.`,
    shown.length < effects.length &&
    `These are the clearest ${shown.length} of ${countOf(effects.length, "row")}, of which ` +
      `${standing || "none"} stand. The saved table has all.`,
    groups.length > 2 && "To compare with another group, name it with --baseline.",
    hasTurns && "A topic that turns goes both up and down, which one slope hides.",
    form === "outcome" &&
    `The mean of all documents is ${formatNumber(all.mean!, 2)}. A topic leads those in which it ` +
      "is the largest. This shows what goes together, and not what causes what.",
    ...all.notes,
    ...all.advice ?? [],
  ];
  return [
    printable(verdictOf(all)),
    "",
    ...table(
      columns.map(([, header]) => header),
      shown.map((effect) => columns.map(([, , cell]) => cell(effect))),
      [columns.length - 1, ...hasGroups ? [0] : []],
    ),
    "",
    ...notes.filter((note) => note !== false).map(printable),
  ];
}

export default {
  usage: "RUN",
  examples: ["lda-run --by Shop", "lda-run --outcome Stars"],
  options: EFFECTS_RUN,
  async run([path], options) {
    const json = await writeEffects(path, options);
    return { json, lines: lines(json, await openModel(path)) };
  },
} satisfies Command<EffectsOptions>;
