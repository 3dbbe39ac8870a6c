// A test and a 95% interval for any weighted sum of shares: a group's mean, or a coefficient.
//
// Most documents have little of a topic and a few have much. A small group that lacks those few has
// both a low mean and next to no variance, so Student's test finds differences that are not there.
// This is a score test, like Wilson's for a proportion. The documents with positive weights form one
// side and those with negative weights another, and a side whose mean is supposed to be μ has
//
//   variance = dispersion × μ (1 − μ)
//
// The dispersion is the estimate's own, from its robust variance, as far as there are documents to
// tell it, and otherwise that of the topic in all groups. The interval holds every value that the
// test does not reject, so the two cannot disagree. `deno task bench:calibration` measures both.

import { LEVEL } from "../../internal/differences.ts";
import { type Dispersion, roomAt } from "./dispersion.ts";

/** The documents whose weights in an estimate have one sign. */
export interface Side {
  /** Their weighted mean share. */
  readonly mean: number;
  /** The sum of their squared weights, where the weights sum to 1. */
  readonly byDocument: number;
  /** The same for the clusters' total weights. */
  readonly byCluster: number;
}

/** A side's mean share, or one side's less another's. */
export interface Contrast {
  readonly plus: Side;
  readonly minus?: Side;
  /** Its robust variance. */
  readonly variance: number;
  /** That variance's degrees of freedom. */
  readonly degrees: number;
}

/** The most degrees of freedom that other groups count for, beside an estimate's own. */
const BORROWED_DEGREES = 10;
/** A share is not known better than to a point or so, however alike the documents are. */
const MIN_DISPERSION = 1e-3;
/** Beyond this skew, Wilson and Hilferty's approximation of the gamma distribution fails. */
const MAX_SKEW = 4;
const MAX_STEPS = 40;
const NO_SIDE: Side = { mean: 0, byDocument: 0, byCluster: 0 };

/** The test of one contrast in one topic. */
export class ScoreTest {
  readonly #plus: number;
  readonly #minus: number;
  readonly #plusDispersion: number;
  readonly #minusDispersion: number;
  readonly #degrees: number;
  readonly #tail: number;

  constructor(contrast: Contrast, topic: Dispersion) {
    const { plus, minus = NO_SIDE, variance } = contrast;
    const { correlation, correlationError } = topic;
    const factorOf = ({ byDocument, byCluster }: Side): number =>
      correlation * byCluster + (1 - correlation) * byDocument;
    // Few degrees of freedom are left by a very large cluster, as all hangs on the correlation.
    const sensitivity = (plus.byCluster - plus.byDocument + minus.byCluster - minus.byDocument) /
      (factorOf(plus) + factorOf(minus));
    const pooledDegrees = Math.min(topic.degrees, 2 / (sensitivity * correlationError) ** 2);
    const degrees = Math.min(contrast.degrees, Math.max(pooledDegrees, 2));
    const allDegrees = Math.max(pooledDegrees, degrees);
    // The variance of skewed shares is known less well than its degrees of freedom say.
    const known = degrees / (1 + 0.75 * topic.skew ** 2);
    const weight = known / (known + Math.min(BORROWED_DEGREES, allDegrees - degrees));
    const room = factorOf(plus) * roomAt(plus.mean) + factorOf(minus) * roomAt(minus.mean);
    const own = room > 0 ? variance / room : topic.dispersion;
    const seen = weight * own + (1 - weight) * topic.dispersion;
    // A difference suffers less from a rare topic, as what both sides miss cancels out.
    const doubt = contrast.minus ? topic.doubt ** 3 : topic.doubt;
    const dispersion = Math.max(seen, seen + doubt * (topic.usual - seen), MIN_DISPERSION);
    this.#plus = plus.mean;
    this.#minus = minus.mean;
    this.#plusDispersion = dispersion * factorOf(plus);
    this.#minusDispersion = dispersion * factorOf(minus);
    this.#degrees = Math.min(
      allDegrees,
      1 / (weight ** 2 / degrees + (1 - weight) ** 2 / allDegrees),
    );
    this.#tail = topic.tail;
  }

  /** The two-sided p-value of the hypothesis that the contrast has some value. */
  p(value: number): number {
    const gap = value - (this.#plus - this.#minus);
    const plusDispersion = this.#plusDispersion;
    const minusDispersion = this.#minusDispersion;
    // Under the hypothesis the less certain side moves more, and neither leaves the range of shares.
    const moved = this.#minus - gap * minusDispersion / (plusDispersion + minusDispersion);
    const minus = Math.min(Math.max(moved, 0, -value), 1, 1 - value);
    const plus = minus + value;
    const plusVariance = plusDispersion * roomAt(plus);
    const minusVariance = minusDispersion * roomAt(minus);
    const variance = plusVariance + minusVariance;
    if (variance === 0) return gap === 0 ? 1 : 0;
    const thirdMoment = this.#tail * (plusVariance * plusDispersion * (1 - 2 * plus) -
      minusVariance * minusDispersion * (1 - 2 * minus));
    const error = Math.sqrt(variance);
    const skew = Math.min(Math.abs(thirdMoment) / (variance * error), MAX_SKEW);
    const score = normalScore(Math.abs(gap) / error, this.#degrees);
    return Math.min(1, upperTail(score, skew) + upperTail(score, -skew));
  }

  /** The ends of the 95% interval. */
  interval(): [number, number] {
    return [this.#limit(this.#minusDispersion > 0 ? -1 : 0), this.#limit(1)];
  }

  /** Finds an end by the secant method, and bisects where that would leave what is known. */
  #limit(bound: number): number {
    const estimate = this.#plus - this.#minus;
    let inside = estimate;
    let outside = bound;
    // No difference is tried first, so that it is outside exactly when its p-value says so.
    if (estimate * bound < 0) [inside, outside] = this.p(0) < LEVEL ? [estimate, 0] : [0, bound];
    const variance = this.#plusDispersion * roomAt(this.#plus) +
      this.#minusDispersion * roomAt(this.#minus);
    let value = estimate + Math.sign(bound - estimate) * 2 * Math.sqrt(variance);
    let last = estimate;
    let lastMiss = -1;
    for (let step = 0;; step++) {
      if (!((value - inside) * (outside - value) > 0)) value = (inside + outside) / 2;
      if (step === MAX_STEPS || Math.abs(outside - inside) < 1e-7) return value;
      // On this scale, the p-value is nearly a straight line.
      const miss = Math.sqrt(Math.log(this.p(value)) / Math.log(LEVEL)) - 1;
      if (Math.abs(miss) < 1e-4) return value;
      if (miss > 0) outside = value;
      else inside = value;
      const change = miss * (value - last) / (miss - lastMiss);
      last = value;
      lastMiss = miss;
      value -= change;
    }
  }
}

/** The normal deviate that is as rare as a value of Student's t, by Wallace's approximation. */
function normalScore(t: number, degrees: number): number {
  return Math.sqrt(degrees * Math.log1p(t * t / degrees)) * (8 * degrees + 1) / (8 * degrees + 3);
}

/** The chance that a standardised gamma variable with some skew is above a score. */
function upperTail(score: number, skew: number): number {
  const base = 1 + skew * score / 2;
  if (base <= 0) return 0;
  const root = Math.cbrt(base);
  const z = 3 * score / (root * root + root + 1) + skew / 6;
  // Börjesson and Sundberg's form of the normal tail, which is within 0.3% however small it is.
  const tail = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) /
    (0.661 * Math.abs(z) + 0.339 * Math.sqrt(z * z + 5.51));
  return z > 0 ? tail : 1 - tail;
}
