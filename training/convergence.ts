// When to stop. Training perplexity can fall, turn and rise, and at the turn its slope is zero. So
// the rule asks that it has stayed within a narrow band for the whole later half of the run.

/** The sweeps between two looks at the training perplexity. */
export const CHECK_EVERY = 20;

const MIN_CHECKS = 4;

/** How far the logarithm of a settled perplexity may move. */
const BAND = 0.01;

/** How much a curve zigzags. Sampling makes a small corpus's perplexity jump about for ever. */
function noiseOf(values: readonly number[]): number {
  let sum = 0;
  for (let at = 2; at < values.length; at++) {
    const before = values[at - 1] - values[at - 2];
    const after = values[at] - values[at - 1];
    if (before * after < 0) sum += Math.min(Math.abs(before), Math.abs(after));
  }
  return sum / Math.max(values.length - 2, 1);
}

/** Whether perplexities, one every CHECK_EVERY sweeps, have stayed within the band. */
export function hasSettled(checks: readonly number[]): boolean {
  if (checks.length < MIN_CHECKS) return false;
  const later = checks.slice(Math.floor(checks.length / 2) - 1).map(Math.log);
  return Math.max(...later) - Math.min(...later) < BAND + 4 * noiseOf(later);
}

/** Whether the perplexity moved by under 1% between the last two looks, if there were enough to tell. */
export function hasConverged(checks: readonly number[]): boolean | undefined {
  if (checks.length < 3) return undefined;
  const last = checks.slice(-6).map(Math.log);
  return Math.abs(last.at(-1)! - last.at(-2)!) <= BAND + 4 * noiseOf(last);
}
