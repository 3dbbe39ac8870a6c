// How each topic bears on an outcome: the slope of the outcome on that topic's share alone. Shares sum
// to 1, so the other topics cannot be held equal, and give way as they do in the documents.
//
// It is the usual regression with the sides swapped. Scaled to run from 0 to 1, the outcome stands
// as the one share, and so gets the score test that suits ratings and yes or no.

import { quote } from "../../internal/errors.ts";
import { Yielder } from "../../internal/event_loop.ts";
import { indexOfLargest } from "../../internal/largest.ts";
import { mean } from "../../internal/mean.ts";
import { type Partition, partitionByNumber, rangesOf } from "../groups/partition.ts";
import { type Column, type ShareTable, sumShares } from "../groups/table.ts";
import { type Estimate, UNTESTED } from "../regression/coefficient.ts";
import { cellsOf, fitDesign, type Term } from "../regression/regression.ts";
import { readOutcome } from "./outcome_column.ts";
import { type Question, refusal, type Row, rowsOf, type Study } from "./question.ts";

/** The part of a topic that an estimate is for. */
const STEP = 0.1;
/** A share that moves less than this is a dead topic's, and tells only a document's length. */
const LEAST_CHANGE = 0.01;
/** Clusters are looked for against so many ranges of the outcome. More would hide small ones. */
const RANGES = 2;

/** The question of an outcome, among the documents that have one and are used. */
export function askOutcome(column: Column, { table, notes, signal }: Study): Question {
  const outcome = partitionByNumber(column.codes, readOutcome(column, notes));
  const { levels, codes } = outcome;
  if (levels.length < 2) {
    throw refusal(`${quote(column.name)} has fewer than two values: choose a column that varies`);
  }
  const span = levels.at(-1)! - levels[0];
  const scaled = levels.map((level) => ({ values: [], shares: [(level - levels[0]) / span] }));
  const rows = () => codes.values().map((code) => scaled[Math.max(code, 0)]);
  let size = 0;
  const singles = codes.map((code) => code < 0 ? -1 : size++);
  // The cells and their sums of the outcome serve every topic, whose shares take turns here.
  const shares = new Float64Array(size);
  const term: Term = {
    size,
    codes: singles,
    width: 1,
    write(document, row, start) {
      row[start] = shares[singles[document]];
    },
  };

  async function fit(held: readonly Term[], choices: readonly (Partition | null)[]) {
    const designs = choices.map((clusters) => ({
      terms: [term, ...held],
      clusters,
      variesByCluster: !!clusters,
    }));
    const cells = designs.map(cellsOf);
    const swapped = { columns: [], topicCount: 1, rows };
    const [{ totals }] = await Array.fromAsync(sumShares(swapped, cells, signal));
    const yielder = new Yielder(signal);
    const tests = choices.map((): Estimate[] => []);
    const flat: number[] = [];
    for await (const { topics, totals: [{ sums }] } of sumShares(table, [term], signal)) {
      for (const [at, topic] of topics.entries()) {
        for (let one = 0; one < size; one++) shares[one] = sums[one * topics.length + at];
        const isFlat = shares.every((share) => Math.abs(share - shares[0]) < LEAST_CHANGE);
        if (isFlat) flat.push(topic);
        const onConfounded = (): never => {
          throw refusal(`topic ${topic} follows from the columns held equal: leave one out`);
        };
        for (const [choice, design] of designs.entries()) {
          const [[test]] = isFlat
            ? [[{ estimate: 0, ...UNTESTED }]]
            : await fitDesign({ ...design, onConfounded }, cells[choice], totals[choice], yielder);
          tests[choice][topic] = test;
        }
      }
    }
    if (flat.length > 0) {
      notes.push(`Topics that hardly vary show 0, and have no test: ${flat.join(", ")}.`);
    }
    const led = await meansByLeadingTopic(table, outcome);
    const answers = tests.map((estimates) =>
      rowsOf(estimates).map((row) => {
        for (const name of ["estimate", "standardError", "low", "high"] as const) {
          if (row[name]) row[name] *= span * STEP;
        }
        return { ...row, ...led[row.topic] };
      })
    );
    const values = Float64Array.from(codes.filter((code) => code >= 0), (code) => levels[code]);
    return { answers, form: "outcome" as const, unit: `${100 * STEP} points`, mean: mean(values) };
  }
  return { parts: rangesOf(outcome, RANGES), fit };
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
