import { ScoreTest } from "../groups/score_interval.ts";
import type { Coefficient } from "./regression.ts";
import type { EffectTest } from "./result.ts";

/** Tests some coefficients, each for some topics in turn. */
export function testAll(
  coefficients: readonly Coefficient[],
  topics: readonly number[],
): EffectTest[] {
  const tests = coefficients.flatMap((each) => topics.map((topic) => testOne(each, topic)));
  const adjusted = adjustPValues(tests.map(({ p }) => p));
  return tests.map((test, index) => ({ ...test, adjustedP: adjusted[index] }));
}

function testOne(coefficient: Coefficient, topic: number): Omit<EffectTest, "adjustedP"> {
  const { estimates, variances, degrees, scale, plus, minus, plusMeans, dispersions } = coefficient;
  if (degrees === null) {
    return { standardError: null, degreesOfFreedom: null, low: null, high: null, p: null };
  }
  const test = new ScoreTest({
    plus: { ...plus, mean: plusMeans[topic] },
    minus: { ...minus, mean: plusMeans[topic] - estimates[topic] / scale },
    variance: variances[topic] / scale ** 2,
    degrees,
  }, dispersions[topic]);
  const [low, high] = test.interval().map((end) => end * scale);
  const standardError = Math.sqrt(variances[topic]);
  return { standardError, degreesOfFreedom: degrees, low, high, p: test.p(0) };
}

/** Benjamini and Hochberg's adjusted p-values, which bound the share of false discoveries. */
function adjustPValues(values: readonly (number | null)[]): (number | null)[] {
  const order = [...values.keys()].filter((index) => values[index] !== null)
    .sort((a, b) => values[b]! - values[a]!);
  const adjusted = [...values];
  let least = 1;
  order.forEach((index, larger) => {
    least = Math.min(least, values[index]! * order.length / (order.length - larger));
    adjusted[index] = least;
  });
  return adjusted;
}
