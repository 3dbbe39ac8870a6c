// The tests that a run makes of its own accord, so that `by` and `time` give answers as well as charts.

import { type Effects, estimateEffects } from "../analysis/effects/effects.ts";
import type { Breakdown } from "../analysis/groups/breakdown.ts";
import type { ShareTable } from "../analysis/groups/table.ts";
import { OptionError } from "../internal/errors.ts";
import type { RunFolder } from "./folder.ts";
import { columnTables } from "./views.ts";

/** More groups than this, each against one baseline, answer no question, and take long. */
const MAX_TESTED_GROUPS = 30;

/**
 * The user's own effects, and then what plain `effects` gives for each other column that is charted.
 * Those are made anew at each save. A column that `effects` would refuse goes untested.
 */
export async function withViewTests(
  folder: RunFolder,
  table: ShareTable,
  breakdowns: readonly Breakdown[],
  own: readonly Effects[],
  signal?: AbortSignal,
): Promise<Effects[]> {
  const all = [...own];
  for (const { column, period, groups, dateOrder } of breakdowns) {
    const isTested = all.some(({ form, by }) => by === column && /groups|slope/.test(form));
    const isMany = !period && groups.length > MAX_TESTED_GROUPS;
    // Many numbers or dates may still give one slope.
    const mayHaveSlope = /^[-+]?\d/.test(groups[groups.length >> 1]?.label);
    if (isTested || (isMany && !mayHaveSlope)) continue;
    try {
      const question = period ? { time: column } : { by: column };
      const test = await estimateEffects(table, { ...question, dateOrder, signal });
      if (isMany && test.form === "groups") continue;
      folder.checkFree(columnTables([], [test]).map(([file]) => file));
      all.push(test);
    } catch (error) {
      if (!(error instanceof OptionError)) throw error;
    }
  }
  return all;
}
