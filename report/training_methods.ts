// The sentences of the methods paragraph that say how training went.

import type { RunRecord } from "../analysis/scores/run_record.ts";
import { countOf, formatCount, formatShort } from "../internal/format.ts";
import type { TopicModel } from "../model/topic_model.ts";
import type { Stage } from "../training/schedule.ts";
import { cite } from "./references.ts";

const GIBBS = "collapsed Gibbs sampling";

const ALGORITHMS: Record<string, string> = {
  cgs: GIBBS,
  cvb0: `zero-order collapsed variational Bayes (CVB0; ${cite("cvb0")})`,
  average: "Gibbs sampling over which the counts were averaged",
};

/** The short chains and their consensus, if there were any, and the chain that was kept. */
export function describeTraining(
  { stages, settings, topicsReason, consensusShare = 0, changes }: RunRecord,
): string {
  const kinds = stages.filter(({ chains }) => chains).map(({ algorithm, chains }) => {
    const { count, iterations, sample } = chains!;
    const model = algorithm === "mixture"
      ? `the Dirichlet multinomial mixture, which gives a document one topic (${cite("mixture")})`
      : `LDA by ${GIBBS}`;
    return `${formatCount(count)} of ${model}, for ${countOf(iterations, "sweep")} each` +
      (sample < 1 ? ` on a random ${formatShort(100 * sample)}% of the documents` : "");
  });
  const kept = stages.filter(({ chains, iterations }) => !chains && iterations > 0);
  const seed = typeof settings.seed === "number" ? ` (seed ${settings.seed})` : "";
  const start = settings.from
    ? "an earlier model's topics"
    : settings.init === "smart"
    ? "a start that added the tokens one by one"
    : "a random start";
  const sentences = kinds.length > 0
    ? [
      `Training began with independent short chains${seed}: ${kinds.join("; and ")}.`,
      `Their topics were pooled into a consensus (${cite("ensemble")}) by Ward's method ` +
      `(${cite("ward")}), and refined by spherical k-means on the documents.`,
      `One chain started from the consensus, and ran ${listSweeps(kept)}.`,
      consensusShare === 1
        ? "As the texts are short, the model's topics are the consensus itself."
        : consensusShare > 0 &&
          "The model's topics are a mean of that chain's and the consensus, " +
            `which has a weight of ${formatShort(consensusShare)}.`,
    ]
    : [kept.length > 0 && `Training ran ${listSweeps(kept)}, from ${start}${seed}.`];
  return [
    topicsReason && "The number of topics was chosen automatically, to suit the small corpus.",
    ...sentences,
    changes &&
    "The model keeps the earlier one's counts, but topics' sizes are in these documents.",
    settings.seedWords && "Some topics were started from seed words that we chose.",
  ]
    .filter(Boolean).join(" ")
    .replace(GIBBS, `${GIBBS} (${cite("cgs")})`);
}

function listSweeps(stages: readonly Stage[]): string {
  // Neighbouring stages that differ only in their priors read as one.
  const runs: { kind: string; sweeps: number }[] = [];
  for (const { algorithm, iterations, anchored, approximate } of stages) {
    const name = ALGORITHMS[algorithm] +
      (approximate ? ", approximated by keeping only the likeliest topics of each document" : "");
    const kind = anchored ? `${GIBBS} with the topics held to that start` : name;
    if (runs.at(-1)?.kind !== kind) runs.push({ kind, sweeps: 0 });
    runs.at(-1)!.sweeps += iterations;
  }
  return runs.map(({ kind, sweeps }) => `${countOf(sweeps, "sweep")} of ${kind}`).join(", then ");
}

export function describePriors(
  { stages, settings, consensusShare, changes }: RunRecord,
  model: TopicModel,
): string {
  const { alpha } = model.trained;
  const [least, most] = [Math.min(...alpha), Math.max(...alpha)].map(formatShort);
  const values = `alpha ${least === most ? `= ${least}` : `from ${least} to ${most}`} per topic, ` +
    `beta = ${formatShort(model.beta)} per word`;
  // A plain single chain, as all runs of release 0.1.0 were, does as its settings say.
  const areLearned = stages.some(({ chains, anchored }) => chains || anchored)
    ? stages.some(({ learnedPriors }) => learnedPriors)
    : settings.priors === "symmetric" || settings.priors === "asymmetric";
  const learned = `learned by fixed-point iteration (${cite("priors")})` +
    (changes ? " on these documents, and averaged with the earlier model's by tokens" : "") +
    (consensusShare ? ", and enlarged to suit the consensus" : "");
  return areLearned
    ? `The Dirichlet priors were ${learned}: ${values}.`
    : `The Dirichlet priors were fixed: ${values}.`;
}
