// What the tests showed, in sentences. Nothing is said to differ unless its adjusted p says so.

import type { Effect, Effects } from "../analysis/effects/result.ts";
import { describeEstimate, titleOf } from "../internal/effect_units.ts";
import type { Breakdown } from "../analysis/groups/breakdown.ts";
import { isSignificant } from "../internal/differences.ts";
import { countOf, formatShare } from "../internal/format.ts";
import { groupKey, MISSING } from "../internal/labels.ts";
import type { Finding, Part } from "./finding.ts";

/** A group with fewer documents is tiny: the findings warn of it, and never lead with it. */
export const MIN_GROUP_DOCUMENTS = 10;

/** What the sentences need to know besides the tests. */
export interface Context {
  readonly breakdowns: readonly Breakdown[];
  /** What the reader would call one of the run's documents. */
  readonly unit: string;
  /** Whether there are so many questions that one of groups gets only its largest answer. */
  readonly isBrief: boolean;
  /** Whether a finding may be built on a topic. */
  isUsable(topic: number): boolean;
  /** A topic, with any doubt about it. */
  mention(topic: number): Part[];
  /** A group's label, in quotation marks, after its column if it is only a number. */
  nameGroup(label: string, column?: string): string;
}

/** One question's answer: how many topics have a clear one, and the largest in each direction. */
export function describeAnswer(all: Effects, index: number, context: Context): Finding[] {
  const { form, range, adjust, where, effects, groups } = all;
  const held = adjust.map(({ column }) => column).join(" and ");
  const lead = [
    { text: titleOf(all), id: `effects-${index}` },
    range ? `, ${range.join(" to ")}` : "",
    `${held && `, with ${held} held equal`}${where ? `, where ${where.join(" and ")}` : ""}: `,
  ];
  if (effects.every(({ p }) => p === null)) {
    return [[...lead, "there is too little data for a test."]];
  }
  const tiny = groups.filter(({ documents }) => documents < MIN_GROUP_DOCUMENTS)
    .map(({ label }) => label);
  // Beside a plus, a minus is a value.
  const missing = groups.map(({ label }) => label).filter((label, _, labels) =>
    MISSING.test(groupKey(label)) && !(label === "-" && labels.includes("+"))
  );
  const clear = effects.filter(isSignificant);
  const usable = clear.filter(({ topic, group, baseline }) =>
    context.isUsable(topic) && !missing.includes(group) &&
    !tiny.includes(group) && !tiny.includes(baseline)
  ).sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate));
  const difference = `difference from ${context.nameGroup(all.baseline, all.by)}`;
  const what = { groups: difference, trends: difference, slope: "rise or fall", outcome: "link" };
  if (usable.length === 0) {
    const marks = missing.map((label) => `${context.nameGroup(label)}, `).join("");
    const unless = clear.length > 0 ? `, outside ${marks}unreliable topics and tiny groups` : "";
    return [[...lead, `no ${what[form]} was clear${unless}. There may still be one.`]];
  }
  const count = new Set(usable.map(({ topic }) => topic)).size;
  const [largest] = usable;
  const opposite = usable.find(({ topic, estimate }) =>
    topic !== largest.topic && estimate * largest.estimate < 0
  );
  return [
    [...lead, `a clear ${what[form]} in ${countOf(count, "topic")}.`],
    ...(opposite && !(context.isBrief && groups.length > 0) ? [largest, opposite] : [largest]).map(
      (effect) => {
        const { topic, estimate, turns } = effect;
        return [
          ...context.mention(topic),
          ` ${describeDirection(all, effect, context)} (`,
          { topic, text: describeEstimate(all, estimate), id: `topic-effects-${index}` },
          form === "slope" ? " on average" : "",
          turns ? "), though not steadily." : ").",
          describePeak(all, topic, context),
        ];
      },
    ),
  ];
}

/** A slope hides a jump, so a topic's highest period is named too. That is a count, and no test. */
function describePeak({ form, time, where }: Effects, topic: number, context: Context): string {
  const periods = context.breakdowns.find(({ column, period }) => column === time && period);
  if (form !== "slope" || !periods || where) return "";
  const [peak] = periods.groups.filter(({ documents }) => documents >= MIN_GROUP_DOCUMENTS)
    .sort((a, b) => b.mean[topic] - a.mean[topic]);
  if (!peak) return "";
  const share = formatShare(peak.mean[topic]);
  return ` Its share reached ${share} in the ${
    countOf(peak.documents, context.unit)
  } of ${peak.label}.`;
}

function describeDirection(all: Effects, effect: Effect, context: Context): string {
  const { form, by, time, adjust, where } = all;
  const { topic, group, baseline, estimate } = effect;
  const isUp = estimate > 0;
  if (form === "outcome") return `goes with ${isUp ? "higher" : "lower"} ${by}`;
  if (form === "slope") {
    return time
      ? isUp ? "rose most" : "fell most"
      : `is ${isUp ? "more" : "less"} common at higher ${by}`;
  }
  const [one, other] = [group, baseline].map((label) => context.nameGroup(label, by));
  if (form === "trends") {
    return `trends more ${isUp ? "up" : "down"}ward for ${one} than for ${other}`;
  }
  // Plain means are easier to picture, but they are what was tested only if nothing was held equal.
  const plain = context.breakdowns.find(({ column, period }) => column === by && !period);
  const [first, second] = [group, baseline].map((label) =>
    plain?.groups.find((group) => group.label === label)?.mean[topic]
  );
  return first === undefined || second === undefined || adjust.length > 0 || where
    ? `is ${isUp ? "more" : "less"} common for ${one} than for ${other}`
    : `makes up ${formatShare(first)} of the average ${context.unit} for ${one}, against ${
      formatShare(second)
    } for ${other}`;
}
