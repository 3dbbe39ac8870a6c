// What a run found, for someone who has never heard of topic models. The page, its plain summary and
// the terminal all say this. Every list is cut short, so it takes two minutes whatever the run's size.

import type { RunRecord } from "../analysis/scores/run_record.ts";
import { describeTrust } from "../internal/code_trust.ts";
import { countOf, formatCount, formatShare } from "../internal/format.ts";
import { VERDICT_MEANINGS } from "../internal/verdicts.ts";
import { type Context, describeAnswer, MIN_GROUP_DOCUMENTS } from "./effect_findings.ts";
import { type Finding, isItem, type Part, plainFinding } from "./finding.ts";
import { createPathShortener, inputsOf } from "./inputs.ts";
import { chooseQuotation } from "./quotation.ts";
import type { ReportInput } from "./report_data.ts";

const LISTED = 3;
/** The number of main topics, where no answers share the reader's time. */
const LISTED_ALONE = 5;
const LISTED_NUMBERS = 6;

/** The main topics, the answers to the user's questions, and what not to trust. */
export function findingsOf(input: ReportInput): Record<"main" | "answers" | "cautions", Finding[]> {
  const { run, groups = [], time, effects = [] } = input;
  const summaries = new Map(run.topicSummaries.map((summary) => [summary.topic, summary]));
  const shorten = createPathShortener(inputsOf(run.settings));
  const noise = run.warnings.find(({ kind }) => kind === "noise");
  const hasVerdicts = !run.codes && run.topicSummaries.some(({ verdict }) => verdict);
  const context: Context = {
    breakdowns: groups.concat(time ?? []),
    unit: input.model.preprocessing.sentences ? "sentence" : "document",
    isBrief: effects.length + (run.changes ? 1 : 0) > 2,
    isUsable(topic) {
      const summary = summaries.get(topic);
      return summary?.dead === false && !["weak", "one document"].includes(summary.verdict!);
    },
    mention(topic) {
      // A merged topic must not look surer than its parts did.
      const verdict = summaries.get(topic)!.verdict ?? (hasVerdicts && "not checked");
      return verdict && verdict !== "solid" ? [{ topic }, ` (${verdict})`] : [{ topic }];
    },
    nameGroup: (label, column) =>
      column && /^[\d.-]+$/.test(label)
        ? `${column} ${label}`
        : `“${shorten(label).replace(/\s+/g, " ")}”`,
  };
  if (noise) return { main: [], answers: [], cautions: describeDropped(input, context) };
  const answers = [...describeChanges(run, context), ...describeAnswers(input, context)];
  return {
    main: describeMain(input, answers.length > 1 ? LISTED : LISTED_ALONE, context),
    answers,
    cautions: [
      ...describeVerdicts(run),
      ...describeTiny(input, context),
      ...describeDropped(input, context),
    ],
  };
}

/** The answers and cautions as plain text. An indented line belongs to the one above it. */
export function findingLines(input: ReportInput): string[] {
  const { answers, cautions } = findingsOf({ ...input, excerpts: [] });
  const { model: { names }, run: { topicSummaries } } = input;
  const topics = topicSummaries.map((summary) => ({ ...summary, name: names[summary.topic] }));
  return [
    ...answers.map((finding) => (isItem(finding) ? "  " : "") + plainFinding(finding, topics)),
    ...cautions.length > 0 ? ["What not to trust:"] : [],
    ...cautions.map((finding) => `  ${plainFinding(finding, topics)}`),
  ];
}

function describeMain(input: ReportInput, count: number, context: Context): Finding[] {
  const { run, excerpts = [] } = input;
  const { unit } = context;
  const { documents, documentsLed, codes } = run;
  const sizeOf = ({ topic, share }: { topic: number; share: number }): number =>
    documentsLed ? documentsLed[topic] / documents : share;
  const largest = run.topicSummaries.filter((one) => context.isUsable(one.topic) && sizeOf(one) > 0)
    .sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, count);
  const all = { text: countOf(run.topicSummaries.length, "topic"), id: "topics" };
  const read = countOf(documents, run.changes ? `new ${unit}` : unit);
  const trust = codes && describeTrust(codes, false);
  const lead = trust
    ? [
      `Polya learned your codes and applied them to ${read}. `,
      { text: trust[0], id: "codes" },
      ` ${trust[1]}`,
    ]
    : [`Polya read ${read} and found `, all, ": sets of words that tend to be used together."];
  const isAll = run.topicSummaries.every(({ topic, dead }) => dead || context.isUsable(topic));
  const which = ` The most common${isAll ? "" : ", leaving out unreliable ones"}:`;
  return [
    [...lead, largest.length > 0 ? which : " None is reliable enough to report."],
    ...largest.map((summary) => {
      const { topic } = summary;
      const share = formatShare(sizeOf(summary));
      const quotation = chooseQuotation(excerpts[topic] ?? []);
      return [
        ...context.mention(topic),
        documentsLed
          ? ` is the main topic of ${countOf(documentsLed[topic], unit)}\u00a0(${share}).`
          : ` makes up ${share} of the words.`,
        ...quotation ? [{ quotation }] : [],
      ];
    }),
  ];
}

/** What is new and what grew since the model that training went on from. */
function describeChanges({ changes, topicSummaries }: RunRecord, context: Context): Finding[] {
  if (!changes) return [];
  const list = (kind: string, title: string, none: string): Finding[] => {
    const all = topicSummaries.filter(({ change }) => change === kind);
    const largest = all.filter(({ topic }) => context.isUsable(topic))
      .sort((a, b) => b.share - a.share).slice(0, 2);
    return [
      all.length > 0 ? [`${title}: `, ...numbersOf(all, topicSummaries.length), "."] : [none],
      ...largest.map(({ topic, share, earlierShare = 0 }) => [
        ...context.mention(topic),
        ` makes up ${formatShare(share)} of the new documents' words`,
        kind === "new" ? "." : `, against ${formatShare(earlierShare)} before.`,
      ]),
    ];
  };
  const missed =
    "No new theme was found, but a small one, or one in familiar words, is often missed.";
  const leftOut = countOf(changes.themesLeftOut, "new theme");
  const noRoom = `The number of topics that was set leaves no room for ${leftOut}.`;
  const hasRoom = changes.themesLeftOut === 0;
  return [
    ...list("new", "New", hasRoom ? missed : noRoom),
    ...!hasRoom && changes.kinds.includes("new") ? [[noRoom]] : [],
    ...list("grew", "Grew", "No topic grew by clearly more than chance."),
  ];
}

function describeAnswers({ effects = [] }: ReportInput, context: Context): Finding[] {
  const answers = effects.slice(0, LISTED).flatMap((all, index) =>
    describeAnswer(all, index, context)
  );
  const more = effects.length - LISTED;
  const untested = context.breakdowns.map(({ column }) => column)
    .filter((column) => !effects.some(({ by }) => by === column));
  return [
    ...answers,
    more > 0 && [{ text: countOf(more, "more question"), id: `effects-${LISTED}` }, " below."],
    untested.length > 0 && [`Charted but not tested: ${untested.join(", ")}.`],
    answers.some(isItem) && [
      "“Clear” means more than chance would explain. It does not show a cause. " +
      "Points are percentage points.",
    ],
  ].filter((finding) => finding !== false);
}

/** How many topics, of a total, and the first few's numbers as links. */
function numbersOf(topics: readonly { topic: number }[], total: number): Part[] {
  const links = topics.slice(0, LISTED_NUMBERS)
    .flatMap(({ topic }) => [", ", { topic, text: String(topic) }]).slice(1);
  if (topics.length === 1) return ["topic ", ...links];
  if (topics.length === total) return [`all ${countOf(total, "topic")}`];
  const end = topics.length > LISTED_NUMBERS ? ", …)" : ")";
  return [`${formatCount(topics.length)} of ${countOf(total, "topic")} (`, ...links, end];
}

function describeVerdicts({ topicSummaries: all, codes, driftedTopics }: RunRecord): Finding[] {
  const list = (title: string, meaning: string, topics: typeof all): Finding[] =>
    topics.length > 0
      ? [[`${title}: `, ...numbersOf(topics, all.length), `. Such a topic ${meaning}.`]]
      : [];
  // Codes are checked against people instead.
  const unchecked = all.filter(({ verdict, dead }) => !codes && !verdict && !dead);
  const drifted = all.filter(({ topic }) => driftedTopics?.includes(topic));
  return [
    ...(["weak", "one document", "repeated text", "uncertain"] as const).flatMap((kind) =>
      list(`Marked ${kind}`, VERDICT_MEANINGS[kind], all.filter(({ verdict }) => verdict === kind))
    ),
    ...list("Not checked", VERDICT_MEANINGS.uncertain, unchecked),
    ...list("Drifted", "may no longer fit its name", drifted),
  ];
}

/** Each column's tiny groups. A slope's values are not compared one by one, so they may be few. */
function describeTiny(input: ReportInput, context: Context): Finding[] {
  const { groups = [], effects = [] } = input;
  const hasSlope = (column: string): boolean =>
    effects.some(({ form, by }) => form === "slope" && by === column);
  const compared = new Map<string, readonly { label: string; documents: number }[]>([
    ...groups.filter(({ column }) => !hasSlope(column)).map((it) =>
      [it.column, it.groups] as const
    ),
    ...effects.filter(({ form }) => form === "groups" || form === "trends")
      .map((it) => [it.by, it.groups] as const),
  ]);
  const columns = [...compared].flatMap(([column, all]) => {
    const tiny = all.filter(({ documents }) => documents < MIN_GROUP_DOCUMENTS);
    if (tiny.length === 0) return [];
    const names = tiny.slice(0, LISTED).map(({ label }) => context.nameGroup(label)).join(", ");
    const part = `${formatCount(tiny.length)} of the ${countOf(all.length, "group")}`;
    return tiny.length > LISTED ? `${part} of ${column} (${names}, …)` : `${column} ${names}`;
  });
  if (columns.length === 0) return [];
  const least = countOf(MIN_GROUP_DOCUMENTS, context.unit);
  return [[`Too small to rely on, with under ${least}: ${columns.join("; ")}.`]];
}

function describeDropped(input: ReportInput, { unit }: Context): Finding[] {
  const { preprocessing, documents } = input.run;
  const { emptyDocuments, droppedTokens: { boilerplate = 0 } } = preprocessing;
  const link = (text: string): Part => ({ text, id: "training" });
  return [
    emptyDocuments > 0 && [
      link(`${formatCount(emptyDocuments)} of ${countOf(documents, unit)}`),
      " had no usable word.",
    ],
    boilerplate > 0 && [
      link(countOf(boilerplate, "word")),
      " of text that many documents repeat, such as a footer, were left out.",
    ],
  ].filter((finding) => finding !== false);
}
