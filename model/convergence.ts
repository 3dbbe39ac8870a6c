// When to stop. Training perplexity can fall, turn and rise, and at the turn its slope is zero. So
// the rule asks that it has stayed within a narrow band for the whole later half of the run.

/** The sweeps between two looks at the training perplexity. */
export const CHECK_EVERY = 20;

/** The sweeps after which a search ends in any case. */
export const MOST_SWEEPS = 1000;

const LEAST_CHECKS = 6;
const BAND = 0.01;

/** Whether perplexities, one every CHECK_EVERY sweeps, have stopped changing. */
export function hasSettled(checks: readonly number[]): boolean {
  if (checks.length < LEAST_CHECKS) return false;
  const later = checks.slice(Math.floor(checks.length / 2) - 1).map(Math.log);
  return Math.max(...later) - Math.min(...later) < BAND;
}

/** Whether a run that has ended was still far from settled. */
export function isUnconverged(checks: readonly number[]): boolean {
  return !hasSettled(checks);
}

/** A guess at the search's length, for showing the time left. */
export function expectedSweeps(checks: readonly number[]): number {
  return Math.min(Math.max(300, CHECK_EVERY * (checks.length + 2)), MOST_SWEEPS);
}
