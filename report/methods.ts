import { givesLemmas } from "../corpus/languages/stemmers.ts";
import type { Effects } from "../analysis/effects/effects.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import type { Wording } from "../analysis/wording/result.ts";
import { countOf, formatCount, formatNumber, formatShort } from "../internal/format.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { describeCoding } from "./code_methods.ts";
import { inputsOf } from "./inputs.ts";
import { cite, referencesOf } from "./references.ts";
import { describePriors, describeTraining } from "./training_methods.ts";

/** Says what was run, for a paper. It goes by the run's own record, so it is true of any version's. */
export function describeMethods(
  run: RunRecord,
  model: TopicModel,
  effects: readonly Effects[] = [],
  wording: readonly Wording[] = [],
): { paragraph: string; references: string[] } {
  const { heldOut, where } = run.settings;
  const { chunk } = model.preprocessing;
  const isPartial = run.topicSummaries.some(({ dead, npmi }) => !dead && !Number.isFinite(npmi));
  const codeCount = model.coding?.codes.filter(Boolean).length ?? 0;
  const lda = `a latent Dirichlet allocation model (LDA; ${cite("lda")})`;
  const paragraph = [
    run.codes
      ? `We applied ${lda}, with a topic for each of our ${countOf(codeCount, "code")}, to`
      : `We fitted ${lda} with ${countOf(model.topicCount, "topic")} to`,
    countOf(run.documents, "document"),
    inputsOf(run.settings)?.length === 0 && "of the Brown corpus",
    `(${countOf(run.tokens, "token")} of ${
      countOf(run.vocabulary, "distinct word")
    }), using Polya ${run.version}.`,
    where && `We kept the rows with ${listOf([where].flat() as string[])}.`,
    model.preprocessing.sentences && "Each sentence was a document.",
    describeWords(run, model),
    describeDropped(run, model),
    chunk > 0 &&
    `Long documents were modelled as passages of up to ${
      countOf(chunk, "token")
    }, and a document's shares are those of its passages, weighted by length.`,
    typeof heldOut === "number" && heldOut > 0 &&
    `We held ${
      formatShort(heldOut * 100)
    }% of the documents out of training, and the count of tokens leaves them out.`,
    run.codes ? describeCoding(run, model.topicCount - codeCount) : describeFit(run, model),
    describeEdit(model),
    !run.codes && Number.isFinite(run.npmi) &&
    `The ${
      isPartial ? "unmerged " : ""
    }topics' mean coherence in these documents, as normalised pointwise mutual information (NPMI; ${
      cite("npmi")
    }), was ${formatNumber(run.npmi, 3)} (higher is better).`,
    describeEffects(effects),
    describeWording(wording),
  ].filter(Boolean).join(" ");
  return { paragraph, references: referencesOf(paragraph) };
}

function describeFit(run: RunRecord, model: TopicModel): string {
  return [
    describeTraining(run),
    describePriors(run, model),
    `Training perplexity was ${formatNumber(run.trainingPerplexity, 1)}`,
    typeof run.heldOutPerplexity === "number" &&
    `and held-out perplexity, by document completion (${cite("completion")}), ${
      formatNumber(run.heldOutPerplexity, 1)
    }`,
    "(lower is better).",
  ].filter(Boolean).join(" ");
}

/** "a, b and c", of the items that are given. */
function listOf(items: readonly (string | number | false | undefined)[]): string {
  const given = items.filter((item) => item !== false && item !== undefined).map(String);
  return [given.slice(0, -1).join(", "), given.at(-1)].filter(Boolean).join(" and ");
}

function describeWords(
  { preprocessing: { phrases } }: RunRecord,
  { preprocessing }: TopicModel,
): string {
  const steps = listOf([
    preprocessing.language === "ja" && "split the text into words by morphological analysis",
    preprocessing.lemmas &&
    `reduced words to their ${
      preprocessing.stems?.some(([language]) => !givesLemmas(language)) ? "stems" : "lemmas"
    }`,
    preprocessing.negation !== undefined && "joined each negation to its word",
    phrases > 0 && `treated ${countOf(phrases, "phrase")} as words`,
  ]);
  return steps && `We ${steps}.`;
}

function describeDropped({ preprocessing, settings }: RunRecord, model: TopicModel): string {
  const { droppedTokens, droppedWords: { rare, common } } = preprocessing;
  const { minDf, maxDf } = settings;
  const units = model.preprocessing.chunk > 0 ? "passages" : "documents";
  const dropped = listOf([
    droppedTokens.stopwords > 0 && "stop words",
    (droppedTokens.boilerplate ?? 0) > 0 && "boilerplate that many documents repeat",
    rare > 0 && countOf(rare, "rare word") +
      (typeof minDf === "number" ? ` (found in fewer than ${formatCount(minDf)} ${units})` : ""),
    common > 0 && countOf(common, "common word") +
      (typeof maxDf === "number"
        ? ` (found in over ${formatShort(maxDf * 100)}% of ${units})`
        : ""),
  ]);
  return dropped && `We removed ${dropped}.`;
}

function describeEdit({ targets, topics: kept }: TopicModel): string {
  if (kept.length === targets.length) return "";
  const byTarget = Map.groupBy(targets.keys(), (topic) => targets[topic]);
  const steps = [...byTarget].filter(([target, topics]) => target === null || topics.length > 1)
    .map(([target, topics]) =>
      `${target === null ? "dropped" : "merged"} topic${topics.length > 1 ? "s" : ""} ` +
      listOf(topics)
    );
  return `After training we ${listOf(steps)}, which left ${countOf(kept.length, "topic")}.`;
}

function describeEffects(tables: readonly Effects[]): string {
  if (tables.length === 0) return "";
  const models = tables.map(({ form, by, time, adjust, cluster, periods, where }) => {
    const held = listOf(
      adjust.map(({ column, as }) => as === "spline" ? `a spline of ${column}` : column),
    );
    const runs = periods && (time ? countOf(periods, "period") : `${periods} ranges of ${by}`);
    const clusters = [runs && cluster === (time ?? by) ? null : cluster, runs].filter(Boolean).join(
      " or, if more cautious, by ",
    );
    const errors = clusters && `, with errors clustered by ${clusters}`;
    const among = where ? `, among documents with ${listOf(where)}` : "";
    const model = {
      groups: `each topic's shares on ${by}`,
      slope: `each topic's shares on a straight line in ${by}`,
      trends: `each topic's shares on ${by}, ${time} and their interaction`,
      outcome: `${by} on each topic's shares in turn`,
    }[form];
    return `${model}${held && `, adjusting for ${held}`}${errors}${among}`;
  });
  return `By least squares, we regressed ${models.join("; and ")}. ` +
    `Tests and intervals are of the score type (${cite("score")}), with a bias-reduced robust ` +
    `variance (CR2; ${cite("cr2")}) that small groups draw towards the pooled one, and an ` +
    "allowance for skew. They take the shares as known, and " +
    `p-values are adjusted for the false discovery rate (${cite("fdr")}).`;
}

function describeWording(tables: readonly Wording[]): string {
  if (tables.every(({ differences }) => differences.length === 0)) return "";
  const columns = listOf(tables.map(({ column }) => column));
  return `Within each topic, we compared the use of words by ${columns}, and ranked the words by ` +
    `the z-scores of their log odds, with a prior from all groups (${cite("words")}). ` +
    "We kept those that passed a one-sided test that allows for words coming in bursts and for " +
    `any clusters, at a false discovery rate of 5% (${cite("fdr")}).`;
}
