// How each topic bears on an outcome: the slope of the outcome on that topic's share alone. Shares sum
// to 1, so the other topics cannot be held equal, and give way as they do in the documents.
//
// It is the usual regression with the sides swapped. Scaled to run from 0 to 1, the outcome stands
// as the one share, and so gets the score test that suits ratings and yes or no.

import { quote } from "../../internal/errors.ts";
import { indexOfLargest } from "../../internal/largest.ts";
import { countParts, type Partition } from "../groups/partition.ts";
import { type Column, type ShareTable, sumShares } from "../groups/table.ts";
import { UNTESTED } from "../regression/coefficient.ts";
import type { Term } from "../regression/regression.ts";
import { readOutcome } from "./outcome_column.ts";
import {
  estimateAll,
  partitionUsed,
  type Question,
  rangesOf,
  refusal,
  type Row,
} from "./question.ts";

/** The part of a topic that an estimate is for. */
const STEP = 0.1;
/** A share that moves less than this is a dead topic's, and tells only a document's length. */
const LEAST_CHANGE = 0.01;
/** Clusters are looked for against so many ranges of the outcome. More would hide small ones. */
const RANGES = 2;

/** The question of an outcome, among the documents that have one and are used. */
export function askOutcome(
  column: Column,
  table: ShareTable,
  isUsed: (document: number) => boolean,
  signal?: AbortSignal,
): Question {
  const { numbers, notes } = readOutcome(column);
  const outcome = partitionUsed(column.codes, numbers, isUsed, (a, b) => a - b);
  const { levels, codes } = outcome;
  if (levels.length < 2) {
    throw refusal(`${quote(column.name)} has fewer than two values: choose a column that varies`);
  }
  const { counts } = countParts(outcome);
  const total = counts.reduce((sum, count) => sum + count);
  const span = levels.at(-1)! - levels[0];
  const scaled = levels.map((level) => ({ values: [], shares: [(level - levels[0]) / span] }));
  const rows = Array.from(codes, (code) => scaled[Math.max(code, 0)]);
  const swapped = { columns: [], topicCount: 1, rows: () => rows };
  let next = 0;
  const singles = { size: total, codes: codes.map((code) => code < 0 ? -1 : next++) };

  async function fit(held: readonly Term[], choices: readonly (Partition | null)[]) {
    const led = await meansByLeadingTopic(table, outcome);
    const answers: Row[][] = choices.map(() => []);
    const flat: number[] = [];
    for await (const { topics, totals: [{ sums }] } of sumShares(table, [singles], signal)) {
      for (const [at, topic] of topics.entries()) {
        const blank = { topic, group: "", baseline: "", estimate: 0, ...UNTESTED, adjustedP: null };
        for (const rows of answers) rows[topic] = { ...blank, ...led[topic] };
        const shares = new Float64Array(total).map((_, one) => sums[one * topics.length + at]);
        if (shares.every((share) => Math.abs(share - shares[0]) < LEAST_CHANGE)) {
          flat.push(topic);
          continue;
        }
        const term: Term = {
          ...singles,
          width: 1,
          write: (one, row, start) => row.fill(shares[one], start, start + 1),
        };
        const onConfounded = () => {
          throw refusal(`topic ${topic} follows from the columns held equal: leave one out`);
        };
        const terms = [term, ...held];
        const designs = choices.map((clusters) => ({
          terms,
          clusters,
          variesByCluster: !!clusters,
          onConfounded,
        }));
        for (const [choice, [[test]]] of (await estimateAll(swapped, designs, signal)).entries()) {
          const row: Row = Object.assign(answers[choice][topic], test);
          for (const name of ["estimate", "standardError", "low", "high"] as const) {
            if (row[name]) row[name] *= span * STEP;
          }
        }
      }
    }
    if (flat.length > 0) {
      notes.push(`Topics that hardly vary show 0, and have no test: ${flat.join(", ")}.`);
    }
    const mean = levels.reduce((sum, level, at) => sum + level * counts[at], 0) / total;
    return { answers, form: "outcome" as const, unit: `${100 * STEP} points`, mean };
  }
  return { parts: rangesOf(outcome, RANGES), notes, fit };
}

/** For each topic, the documents in which it is the largest, and their mean outcome. */
async function meansByLeadingTopic(
  table: ShareTable,
  { levels, codes }: Partition & { levels: number[] },
): Promise<Pick<Row, "mean" | "documents">[]> {
  const led = Array.from({ length: table.topicCount }, () => ({ sum: 0, documents: 0 }));
  let document = 0;
  for await (const { shares } of table.rows()) {
    const code = shares ? codes[document++] : -1;
    if (code < 0) continue;
    const leader = led[indexOfLargest(shares!)];
    leader.sum += levels[code];
    leader.documents++;
  }
  return led.map(({ sum, documents }) => ({
    mean: documents > 0 ? sum / documents : null,
    documents,
  }));
}
