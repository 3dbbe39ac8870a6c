import jStat from "npm:jstat@1.9.6";
import type { Effect } from "./effects.ts";
import type { Coefficient } from "./regression.ts";

type Test = Omit<Effect, "topic" | "group" | "baseline" | "adjustedP">;

/** A difference in shares that is this small is a rounding error. */
const NO_DIFFERENCE = 1e-10;

/** Makes the function that gives a coefficient's t test and 95% interval for a topic. */
export function testOf({ estimates, variances, degrees }: Coefficient): (topic: number) => Test {
  if (degrees === null) {
    const unknown = { standardError: null, degreesOfFreedom: null, low: null, high: null, p: null };
    return (topic) => ({ estimate: estimates[topic], ...unknown });
  }
  const critical = jStat.studentt.inv(0.975, degrees);
  return (topic) => {
    const estimate = estimates[topic], standardError = Math.sqrt(variances[topic]);
    const squared = Math.abs(estimate) < NO_DIFFERENCE ? 0 : (estimate / standardError) ** 2;
    return {
      estimate,
      standardError,
      degreesOfFreedom: degrees,
      low: estimate - critical * standardError,
      high: estimate + critical * standardError,
      // Both tails of Student's t, in a form that keeps small values exact.
      p: jStat.ibeta(degrees / (degrees + squared), degrees / 2, 0.5),
    };
  };
}

/** Benjamini and Hochberg's adjusted p-values, which bound the share of false discoveries. */
export function adjustPValues(values: readonly (number | null)[]): (number | null)[] {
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
