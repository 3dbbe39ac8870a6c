// Every tuning number of the recipe, with its reason. A number that grows with the corpus or the
// topics is a short formula. All of them shape the model, so none may depend on the machine.
// A gain is what is lost without the number, on the corpora of docs/performance.md.

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

// The corpus's shape

/** Documents up to the first length are short, and those from the second are long. */
export const SHORT_TOKENS = 30;
export const LONG_TOKENS = 60;

/** A corpus is long with a quarter of its tokens in short documents, and short with three quarters. */
export const shortnessAt = (share: number): number => clamp(2 * share - 0.5, 0, 1);

/** Below this many tokens, sweeps are cheap and topics hard to tell apart. */
export const SMALL_CORPUS = 4e4;

/**
 * Multiplies the usual sweeps. Each says more in a large corpus. In a small one they are cheap,
 * and the extra ones gain up to 0.15 in agreement between seeds.
 */
export const sweepScale = (tokens: number): number =>
  clamp((clamp(tokens, SMALL_CORPUS, 8e6) / tokens) ** 0.4, 0.3, 2);

// The first priors

/** The field's usual priors, for all but the default recipe. */
export const PLAIN_PRIORS = { alpha: 0.1, beta: 0.01 };

/**
 * The usual alpha, unless that would outweigh a document's own words. A larger one costs up to 6% in
 * held-out perplexity with many topics, and as much on titles.
 */
export const warmAlpha = (topics: number, length: number): number =>
  Math.min(length * clamp(length / LONG_TOKENS, 0.2, 1) / topics, PLAIN_PRIORS.alpha);

/**
 * Lets tokens move freely, but is small beside the mean count of a word in a topic. It is smaller still
 * with hundreds of topics, which gains 1% in perplexity at 500 on speeches.
 */
export const warmBeta = (topics: number, tokens: number, words: number): number =>
  Math.max(Math.min(0.3, 110 / topics) * tokens / topics / words, PLAIN_PRIORS.beta);

/** The short chains' larger beta takes a third off the error of stability on a few long documents. */
export const MAX_WARM_BETA = { shortChains: 0.15, keptChain: 0.05 };

// The short chains

/** Comparing the chains' topics takes quadratic time, so above this many topics there are none. */
export const MAX_CONSENSUS_TOPICS = 1200;

/** The chains for long documents and for short ones. Above `fewTopics` there are fewer, to save time. */
export const LDA = { count: 8, fewTopics: 25, sweeps: 20 };
export const MIXTURE = { count: 30, fewTopics: 60, sweeps: 15, beta: 0.2 };

/** A chain has this many times the topics: with some to spare, it is less likely to join two themes. */
export const SPARE_TOPICS = 1.3;

/** It takes this many chains to outvote one. */
export const MIN_CHAINS = 3;

/** To save time, half of long documents will do, or fewer of a large corpus if each topic has some. */
export function sampleTokens(
  topics: number,
  tokens: number,
  length: number,
  shortness: number,
): number {
  const enough = clamp(Math.max(tokens / 24, topics * Math.max(2000, 40 * length)), 1e6, 8e6);
  return clamp(tokens / (2 - shortness), 3e5, enough);
}

/** A share of the usual budget shrinks the sample by this power of it, and the sweeps by at most half. */
export const SHRINK = { sample: 0.6, leastSweeps: 0.5 };

/** A large budget gives the chains at most this many times their usual work. */
export const MAX_EFFORT = 2;

// Pooling

/** The most topics that a document keeps from one chain, and the least part of the largest that one has. */
export const PROFILE = { topics: 8, minPart: 1 / 8 };

/** Only the first chains are compared, as many as have this many topics, which bounds the time. */
export const MAX_COMPARED_TOPICS = 2048;

/**
 * A topic under this part of the mean size counts for less. Chains leave some spare topics nearly empty,
 * and at full weight those would take a group from a real theme.
 */
export const FULL_WEIGHT_FROM = 0.5;

/**
 * Clusters of documents make the best topics once each has this many. With a few long documents,
 * counting the chains' own topics too gains 0.03 in overlap between seeds.
 */
export const DOCUMENTS_PER_CLUSTER = 100;

/** The steps of k-means. More change no score. */
export const CLUSTER_STEPS = 10;

/**
 * A cluster's pull falls with its size to this power, so that large ones do not swallow their
 * neighbours. That gains up to 0.01 in purity.
 */
export const BALANCE = 0.15;

/** A topic is left out of a centre that holds less than this part of it, which saves time. */
export const MIN_PART = 0.01;

// The kept chain

/** A start from given topics takes so many sweeps, with so many anchor tokens for each real one. */
export const ANCHORED_SWEEPS = 3;
export const START_STRENGTH = 4;

/** More topics take longer to settle, which gains 0.7% in perplexity, until their sweeps cost too much. */
export const warmSweeps = (topics: number, tokens: number): number =>
  Math.max(Math.min(topics / 3, clamp(3e10 / tokens, 22_000, 40_000) / topics), 10);

/** Without short chains, the kept chain has to find the topics itself. */
export const SEARCH_SWEEPS = 40;

/** Long documents take longer to learn their priors, which gains 0.5% in perplexity on speeches. */
export const learnSweeps = (length: number): number => clamp(length / 7.5, 20, 100);

/** The sweeps that take the sampling noise out. */
export const FINISH_SWEEPS = 20;

/** On short texts the consensus is most of the model, so the kept chain saves this share of its sweeps. */
export const SHORT_SAVING = 0.5;

/** There are no short chains where a budget would then leave the kept chain fewer sweeps than this. */
export const MIN_KEPT_SWEEPS = 12;

/** A budget below this is too small to trust. */
export const leastBudget = (usual: number): number => Math.min(usual / 2, 100);

/** The sweeps between two updates of the priors, and the fixed-point steps of each. */
export const LEARN_EVERY = { fixed: undefined, symmetric: 1, asymmetric: 10 };
export const LEARN_STEPS = { fixed: 0, symmetric: 1, asymmetric: 5 };

/** Above this many bytes of CVB0's state, the finish averages CGS's counts. */
export const MAX_FINISH_BYTES = 512 * 2 ** 20;

/**
 * The finish keeps the active topics that suit an alpha this many times smaller than the first, as
 * learned ones are. With 500 topics, fewer cost 0.8% in perplexity, and many more gain nothing.
 */
export const FINISH_ALPHA_DIVISOR = 12;

/** CVB0's counts vary less than samples do, so a larger beta gains 0.3 to 0.5% in perplexity. */
export const FINISH_BETA_SCALE = 2;

/**
 * Above this many bytes of state, a single chain of CVB0 keeps only active topics. The fewest of those
 * cost 2% in held-out perplexity on long texts, and 9% on short ones, at 200 topics.
 */
export const MAX_CVB0_BYTES = 1.5 * 2 ** 30;

/** A single chain that has not settled ends after so many sweeps, fewer in a huge corpus. */
export const maxPlainSweeps = (tokens: number): number => Math.round(clamp(8e9 / tokens, 80, 1000));

// The consensus's share of the model

/** A sampled word's consensus counts for half as much once it has this many tokens in the sample. */
export const TRUSTED_TOKENS = 20;

/**
 * Whole documents' counts are smoother than LDA's, and suit priors this many times larger. On titles
 * each gains up to 0.01 in NMI and purity, and costs 3 to 8% in perplexity.
 */
export const CONSENSUS_PRIORS = { alpha: 2, beta: 5 };

/** The documents on which the consensus and the kept chain are scored. */
export const PROBE_DOCUMENTS = 2000;

/**
 * The consensus counts fully, or not at all, by the chains' agreement and its relative perplexity.
 * With a single threshold, seeds of a corpus near it would fall on both sides.
 */
export const AGREEMENT = { full: 0.42, none: 0.34 };
export const PERPLEXITY_RATIO = { full: 1.1, none: 1.14 };

// Seed words

/** A word's anchor is this many times its frequency, so that the corpus cannot outvote it. */
export const SEED_STRENGTH = 500;

/** A seeded topic's alpha begins this many times smaller, which keeps other themes out of it. */
export const SEED_ALPHA_DIVISOR = 100;
