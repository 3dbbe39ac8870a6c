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
  type TopicModel,
  writeEffects,
} from "../../mod.ts";
import type { Command } from "../command.ts";
import { topicLabel } from "../summary.ts";
import { printable, table } from "../terminal.ts";

function points(share: number): string {
  return `${share > 0 ? "+" : ""}${formatNumber(100 * share, 1)}`;
}

function cellsOf(test: EffectTest): string[] {
  const { low, high, p, adjustedP } = test;
  return [
    low === null || high === null ? "–" : `${points(low)} to ${points(high)}`,
    formatP(p ?? NaN),
    formatP(adjustedP ?? NaN) + (isSignificant(test) ? " *" : "  "),
  ];
}

function lines(result: Effects, model: TopicModel): string[] {
  const { by, baseline, adjust, cluster, documents, groups, effects } = result;
  const labels = new Map(
    listTopics(model, 4).map(({ topic, words }) => [topic, topicLabel(model.names[topic], words)]),
  );
  const sizes = new Map(groups.map(({ label, documents }) => [label, formatCount(documents)]));
  const header = [by, "n", "Topic", "Difference", "95% interval", "p", "Adjusted p", "Top words"];
  const tableOf = (testOf: (effect: Effect) => EffectTest): string[] => {
    const rows = effects.map((effect) => [
      effect.group,
      sizes.get(effect.group)!,
      effect.topic,
      points(effect.estimate),
      ...cellsOf(testOf(effect)),
      labels.get(effect.topic) ?? "",
    ]);
    return [...table(header, rows, [0, 7]), ""];
  };
  const answer = tableOf((effect) => effect);
  const answers = !effects[0]?.unclustered ? answer : [
    `With clusters by ${quote(cluster!)}:`,
    ...answer,
    "Without clusters:",
    ...tableOf(({ unclustered }) => unclustered!),
  ];
  const base = describeGroup(groups.find(({ label }) => label === baseline)!);
  const equal = adjust.map(({ column }) => quote(column)).join(", ");
  return [
    ...answers,
    `Differences are in percentage points from ${base}${equal && `, with ${equal} held equal`}.`,
    `A group has n documents, of ${formatCount(documents)} in all` +
    (cluster === null ? ", which count as independent." : "."),
    `* is below ${LEVEL} after the correction for ${countOf(effects.length, "test")}.`,
  ];
}

export default {
  usage: "RUN",
  options: EFFECTS_RUN,
  async run([path], options) {
    const json = await writeEffects(path, options);
    return { json, lines: [...lines(json, await openModel(path)), ...json.notes.map(printable)] };
  },
} satisfies Command<EffectsOptions>;
