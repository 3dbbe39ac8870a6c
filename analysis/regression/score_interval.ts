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

/** One side's mean share less another's. For a plain mean, the other side is all zeros. */
interface Contrast {
  readonly plus: Side;
  readonly minus: Side;
  /** Its robust variance. */
  readonly variance: number;
  /** That variance's degrees of freedom. */
  readonly degrees: number;
  /** Whether each cluster may have an effect of its own, which the pooled dispersion does not show. */
  readonly variesByCluster?: boolean;
}

/** The most degrees of freedom that other groups count for, beside an estimate's own. */
const BORROWED_DEGREES = 10;
/** A share is not known better than to a point or so, however alike the documents are. */
const MIN_DISPERSION = 1e-3;
/** Beyond this skew, Wilson and Hilferty's approximation of the gamma distribution fails. */
const MAX_SKEW = 4;
/** Shares that never vary, as those of a lone topic, still differ by up to this. */
const ROUNDING = 1e-7;
const MAX_STEPS = 40;

/** The 95% interval of a contrast in one topic, and the two-sided p-value of its being 0. */
export function scoreTest(
  contrast: Contrast,
  topic: Dispersion,
): Record<"low" | "high" | "p", number> {
  const { plus, minus, variance } = contrast;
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
  const isDifference = minus.byDocument > 0;
  const doubt = isDifference ? topic.doubt ** 3 : topic.doubt;
  const least = Math.max(contrast.variesByCluster ? own : 0, MIN_DISPERSION);
  const dispersion = Math.max(seen, seen + doubt * (topic.usual - seen), least);
  const plusDispersion = dispersion * factorOf(plus);
  const minusDispersion = dispersion * factorOf(minus);
  const testDegrees = Math.min(
    allDegrees,
    1 / (weight ** 2 / degrees + (1 - weight) ** 2 / allDegrees),
  );
  const estimate = plus.mean - minus.mean;

  /** The p-value of the hypothesis that the contrast has some value. */
  const pAt = (value: number): number => {
    const gap = value - estimate;
    if (Math.abs(gap) < ROUNDING) return 1;
    // Under the hypothesis the less certain side moves more, and neither leaves the range of shares.
    const moved = minus.mean - gap * minusDispersion / (plusDispersion + minusDispersion);
    const minusMean = Math.min(Math.max(moved, 0, -value), 1, 1 - value);
    const plusMean = minusMean + value;
    const plusVariance = plusDispersion * roomAt(plusMean);
    const minusVariance = minusDispersion * roomAt(minusMean);
    const variance = plusVariance + minusVariance;
    if (variance === 0) return 0;
    const thirdMoment = topic.tail * (plusVariance * plusDispersion * (1 - 2 * plusMean) -
      minusVariance * minusDispersion * (1 - 2 * minusMean));
    const error = Math.sqrt(variance);
    const skew = Math.min(Math.abs(thirdMoment) / (variance * error), MAX_SKEW);
    const score = normalScore(Math.abs(gap) / error, testDegrees);
    return Math.min(1, upperTail(score, skew) + upperTail(score, -skew));
  };
  const p = pAt(0);

  /** Finds an end by the secant method, and bisects where that would leave what is known. */
  const limit = (bound: number): number => {
    let inside = estimate;
    let outside = bound;
    // No difference is tried first, so that it is outside exactly when its p-value says so.
    if (estimate * bound < 0) [inside, outside] = p < LEVEL ? [estimate, 0] : [0, bound];
    let value = estimate + Math.sign(bound - estimate) * 2 * Math.sqrt(dispersion * room);
    let last = estimate;
    let lastMiss = -1;
    for (let step = 0;; step++) {
      if (!((value - inside) * (outside - value) > 0)) value = (inside + outside) / 2;
      if (step === MAX_STEPS || Math.abs(outside - inside) < 1e-7) return value;
      // On this scale, the p-value is nearly a straight line.
      const miss = Math.sqrt(Math.log(pAt(value)) / Math.log(LEVEL)) - 1;
      if (Math.abs(miss) < 1e-4) return value;
      if (miss > 0) outside = value;
      else inside = value;
      const change = miss * (value - last) / (miss - lastMiss);
      last = value;
      lastMiss = miss;
      value -= change;
    }
  };
  return { low: limit(isDifference ? -1 : 0), high: limit(1), p };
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
