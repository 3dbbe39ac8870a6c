import type { Breakdown } from "../groups/breakdown.ts";

/** How much a group uses a word within a topic, beside all other groups together. */
export interface WordUse {
  /** The word, as the vocabulary spells it. */
  readonly word: string;
  /** The word's share of the group's tokens in the topic. */
  readonly rate: number;
  /** The same for the other groups. */
  readonly otherRate: number;
  /** The log of the odds ratio, drawn toward 0 by a prior from all groups. */
  readonly logOdds: number;
  /** The difference in standard errors, which allow for words coming in bursts. */
  readonly z: number;
}

/** How one group or span of time words one topic. */
export interface GroupWording {
  /** The topic's number. */
  readonly topic: number;
  /** The group's label, or a span such as `1967 to 1976`. */
  readonly group: string;
  /** The group's expected number of tokens in the topic. */
  readonly tokens: number;
  /** Its most frequent words in the topic. This is a count, and no test. */
  readonly frequent: readonly string[];
  /** Up to ten words that it uses more than the others do, the plainest first. */
  readonly more: readonly WordUse[];
  /** Those of the topic's top 20 words that it uses under a third as much as the others do. */
  readonly less: readonly WordUse[];
}

/** How the groups or periods of one column word each topic, as plain data. */
export interface Wording extends Pick<Breakdown, "column" | "period" | "cluster"> {
  /** By topic and then by group. A group that shows no difference in a topic has no entry. */
  readonly differences: readonly GroupWording[];
}

/** Lays the differences out as a table: a header, and then a row for each word. */
export function wordingRows(
  { period, differences }: Wording,
  names: readonly (string | null)[],
): (string | number)[][] {
  const header = ["topic", "name", period ? "period" : "group", "word", "use"];
  return [
    [...header, "per_1000", "others_per_1000", "log_odds", "z"],
    ...differences.flatMap(({ topic, group, more, less }) =>
      [...more, ...less].map(({ word, rate, otherRate, logOdds, z }) => [
        topic,
        names[topic] ?? "",
        group,
        word,
        z > 0 ? "more" : "less",
        ...[1000 * rate, 1000 * otherRate, logOdds, z].map((value) => Number(value.toFixed(2))),
      ])
    ),
  ];
}
