// How well a model agrees with hand codes that it has not seen.

import { sum } from "../../internal/mean.ts";
import { chanceOf, type Evidence, leadOf, signsOf } from "../../model/confidence.ts";

/** How well one code is found, by cross-validation. */
export interface CodeScore {
  /** The code's topic. */
  readonly topic: number;
  /** The code. */
  readonly name: string;
  /** The hand-coded documents that have it. */
  readonly examples: number;
  /** Of the documents that the model gave it, the share that have it. Null if there were none. */
  readonly precision: number | null;
  /** Of the documents that have it, the share that the model found. Null if there were none. */
  readonly recall: number | null;
}

/** How far to trust a model that was learned from hand codes. */
export interface CodeScores {
  /** The column that held the hand codes. */
  readonly column: string;
  /** The hand-coded documents that were learned from. */
  readonly codedDocuments: number;
  /** Cohen's kappa to expect on documents that were not coded: 1 is full agreement, and 0 chance. */
  readonly kappa: number;
  /** Each code's figures, in the order of the topics. */
  readonly perCode: CodeScore[];
}

/** A hand-coded document, as seen by a model that was not told its codes. */
export interface Trial extends Evidence {
  readonly topic: number;
  readonly codes: readonly number[];
}

/** Trials are weighed in so many bands of certainty, with weights drawn to 1 by so many trials. */
const BANDS = { count: 4, trials: 4, leastUncoded: 50 };

/** The confidence's weights before any trial, and how many trials' worth they hold against those. */
const FIRST_WEIGHTS = { weights: [-1, 1.5, 0.7, -0.5], strength: 0.5 };
const CALIBRATION = { steps: 100, trials: 3000 };

/**
 * Weighs trials so that they are as hard as the documents that were not coded. People code more of
 * those that a model is unsure of, which would otherwise make it look worse than it is.
 */
export function weighTrials(trials: readonly Trial[], uncoded: readonly Evidence[]): number[] {
  if (uncoded.length < BANDS.leastUncoded) return trials.map(() => 1);
  const leads = uncoded.map(leadOf).sort((a, b) => a - b);
  const edges = Array.from(
    { length: BANDS.count - 1 },
    (_, edge) => leads[Math.floor((edge + 1) * leads.length / BANDS.count)],
  );
  const bandOf = (lead: number): number => edges.filter((edge) => lead >= edge).length;
  const wanted = new Float64Array(BANDS.count).fill(BANDS.trials);
  const found = wanted.slice();
  const bands = trials.map(leadOf).map(bandOf);
  for (const lead of leads) wanted[bandOf(lead)] += trials.length / leads.length;
  for (const band of bands) found[band]++;
  return bands.map((band) => wanted[band] / found[band]);
}

/** Kappa, and each code's precision and recall. A topic is right if it is any of a document's codes. */
export function scoreTrials(
  trials: readonly Pick<Trial, "topic" | "codes">[],
  codeCount: number,
  weights: readonly number[] = trials.map(() => 1),
): { kappa: number; perCode: Pick<CodeScore, "precision" | "recall">[] } {
  const tallies = Array.from({ length: codeCount }, () => ({ given: 0, had: 0, right: 0 }));
  const total = sum(weights);
  trials.forEach(({ topic, codes }, index) => {
    const weight = weights[index];
    for (const code of codes) tallies[code].had += weight;
    if (topic < codeCount) tallies[topic].given += weight;
    if (codes.includes(topic)) tallies[topic].right += weight;
  });
  const agreement = sum(tallies.map(({ right }) => right)) / total;
  const chance = sum(tallies.map(({ given, had }) => given * had)) / total ** 2;
  return {
    kappa: chance < 1 - 1e-9 ? Math.min((agreement - chance) / (1 - chance), 1) : 0,
    perCode: tallies.map(({ given, had, right }) => ({
      precision: given > 0 ? right / given : null,
      recall: had > 0 ? right / had : null,
    })),
  };
}

/** Fits the confidence's weights: a logistic regression of being right, a weight at a time. */
export function calibrate(trials: readonly Trial[]): number[] {
  const every = Math.ceil(trials.length / CALIBRATION.trials);
  const rows = trials.filter((_, index) => index % every === 0)
    .map((trial) => ({ signs: signsOf(trial), isRight: trial.codes.includes(trial.topic) }));
  const weights = [...FIRST_WEIGHTS.weights];
  for (let step = 0; step < CALIBRATION.steps * weights.length; step++) {
    const index = step % weights.length;
    let slope = FIRST_WEIGHTS.strength * (FIRST_WEIGHTS.weights[index] - weights[index]);
    let curvature = FIRST_WEIGHTS.strength;
    for (const { signs, isRight } of rows) {
      slope += (+isRight - chanceOf(signs, weights)) * signs[index];
      // The most that the curvature can be, so that no step overshoots.
      curvature += signs[index] ** 2 / 4;
    }
    weights[index] += slope / curvature;
  }
  return weights;
}
