import { quote } from "../../internal/errors.ts";
import { countOf, formatNumber, formatP } from "../../internal/format.ts";
import { EFFECTS_RUN } from "../../internal/options/run.ts";
import {
  type Effects,
  type EffectsOptions,
  listTopics,
  openModel,
  type TopicModel,
  writeEffects,
} from "../../mod.ts";
import type { Command } from "../command.ts";
import { topicLabel } from "../summary.ts";
import { print, printable, printJson, table } from "../terminal.ts";

const LEVEL = 0.05;

function points(share: number): string {
  return `${share > 0 ? "+" : ""}${formatNumber(100 * share, 1)}`;
}

function lines(result: Effects, model: TopicModel): string[] {
  const { by, baseline, adjust, cluster, clusters, documents, effects } = result;
  const labels = new Map(
    listTopics(model, 4).map(({ topic, words }) => [topic, topicLabel(model.names[topic], words)]),
  );
  const rows = effects.map(({ topic, group, estimate, low, high, p, adjustedP }) => [
    group,
    topic,
    points(estimate),
    low === null || high === null ? "–" : `${points(low)} to ${points(high)}`,
    formatP(p ?? NaN),
    formatP(adjustedP ?? NaN) + (adjustedP !== null && adjustedP < LEVEL ? " *" : "  "),
    labels.get(topic) ?? "",
  ]);
  const header = [by, "Topic", "Difference", "95% interval", "p", "Adjusted p", "Top words"];
  const equal = adjust.map(({ column }) => quote(column)).join(", ");
  return [
    ...table(header, rows, [0, 6]),
    "",
    `Differences are in percentage points from ${quote(baseline)}` +
    `${equal && `, with ${equal} held equal`}, over ${countOf(documents, "document")}.`,
    cluster === null
      ? "Documents count as independent."
      : `Errors allow for ${countOf(clusters!, "cluster")} by ${quote(cluster)}.`,
    `* is below ${LEVEL} after the correction for ${countOf(effects.length, "test")}.`,
  ];
}

export default {
  usage: "RUN",
  options: EFFECTS_RUN,
  async run([path], options, { isJson, signal, onNotice }) {
    const result = await writeEffects(path, { ...options, signal, onNotice });
    if (isJson) printJson(result);
    else print(...lines(result, await openModel(path)), ...result.notes.map(printable));
  },
} satisfies Command<EffectsOptions>;
