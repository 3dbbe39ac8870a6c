// What a run says of its groups and periods: their shares, their tests and their words.

import { type Effects, estimateEffects } from "../analysis/effects/effects.ts";
import type { Breakdown } from "../analysis/groups/breakdown.ts";
import { keepScan } from "../analysis/groups/clusters.ts";
import type { ShareTable } from "../analysis/groups/table.ts";
import type { Wording } from "../analysis/wording/result.ts";
import { questionOf } from "../internal/effect_units.ts";
import { OptionError } from "../internal/errors.ts";
import type { NoticeOptions, WorkOptions } from "../internal/options/work.ts";
import type { Manifest, RunFolder } from "./folder.ts";
import type { RunContents } from "./save.ts";
import { breakdownsOf, columnTables } from "./views.ts";
import { wordingOf } from "./wording.ts";

/** What the tables and the report show of a run's columns. */
export interface Answers {
  readonly groups: Breakdown[];
  readonly effects: Effects[];
  readonly wording: Wording[];
  /** The part that need not be worked out again. */
  readonly kept: Partial<Manifest>;
}

/** Works out all that a run's view and its effects ask for. */
export async function answersOf(
  folder: RunFolder,
  run: RunContents,
  table: ShareTable,
  options: NoticeOptions & WorkOptions,
): Promise<Answers> {
  const { signal } = options;
  const { view } = run;
  using _ = keepScan(table);
  // Each question has one answer: the latest.
  let own: Effects[] = [];
  for (const { options, result } of run.effects) {
    const added = result ??
      await estimateEffects(table, { dateOrder: view.dateOrder, signal, ...options });
    own = [...own.filter((each) => questionOf(each) !== questionOf(added)), added];
  }
  const groups = await breakdownsOf(table, view, signal);
  const effects = await withViewTests(folder, table, groups, own, signal);
  const { shown, kept } = await wordingOf(folder, run, table, groups, options);
  return { groups, effects, wording: shown, kept: { effects: own, wording: kept } };
}

/** More groups than this, each against one baseline, answer no question, and take long. */
const MAX_TESTED_GROUPS = 30;

/**
 * The user's own effects, and then what plain `effects` gives for each other column that is charted.
 * Those are made anew at each save. A column that `effects` would refuse goes untested.
 */
async function withViewTests(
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
    const mayHaveSlope = /^\P{L}*\d|\b\d{4}$/u.test(groups[groups.length >> 1]?.label);
    if (isTested || (isMany && !mayHaveSlope)) continue;
    try {
      const question = period ? { time: column } : { by: column };
      const test = await estimateEffects(table, { ...question, dateOrder, signal });
      if (isMany && test.form === "groups") continue;
      folder.checkFree(columnTables(folder, [], [...all, test]).map(([file]) => file));
      all.push(test);
    } catch (error) {
      if (!(error instanceof OptionError)) throw error;
    }
  }
  return all;
}
