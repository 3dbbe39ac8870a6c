// Every tuning number of the recipe, with its reason. A number that grows with the corpus or the
// topics is a short formula. All of them shape the model, so none may depend on the machine.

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

/** Multiplies the usual sweeps. They are cheap in a small corpus, and each says more in a large one. */
export const sweepScale = (tokens: number): number =>
  clamp((clamp(tokens, SMALL_CORPUS, 8e6) / tokens) ** 0.4, 0.3, 2);

// The first priors

/** The field's usual priors, for all but the default recipe. */
export const PLAIN_PRIORS = { alpha: 0.1, beta: 0.01 };

/** Large, so that tokens move freely, but not so large beside a document that no topics form. */
export const warmAlpha = (topics: number, length: number): number =>
  clamp(length * clamp(length / LONG_TOKENS, 0.2, 1) / topics, 0.001, 0.3);

/** Lets tokens move freely, but is small beside the mean count of a word in a topic. */
export const warmBeta = (topics: number, tokens: number, words: number): number =>
  Math.max(0.3 * tokens / topics / words, 0.01);
export const MAX_WARM_BETA = { shortChains: 0.15, keptChain: 0.05 };

// The short chains

/** Comparing the chains' topics takes quadratic time, so above this many topics there are none. */
export const MAX_CONSENSUS_TOPICS = 1200;

/**
 * The chains for long documents and for short ones. Above `fewTopics` there are fewer, as each costs
 * more. `sizes` multiply the number of topics: with some to spare, a chain is less likely to join two
 * themes. Chains that differ make different mistakes.
 */
export const LDA = { count: 8, fewTopics: 25, sweeps: 20, sizes: [1.3] };
export const MIXTURE = { count: 30, fewTopics: 60, sweeps: 15, sizes: [1, 1.25, 1.5] };
export const MIXTURE_PRIORS = { alpha: 1, betas: [0.1, 0.3] };

/** It takes this many chains to outvote one. */
export const MIN_CHAINS = 3;

/** Half of long documents will do, or fewer of a large corpus, as long as each topic has some. */
export function sampleTokens(
  topics: number,
  tokens: number,
  length: number,
  shortness: number,
): number {
  const enough = clamp(Math.max(tokens / 24, topics * Math.max(2000, 40 * length)), 1e6, 8e6);
  return clamp(tokens / (2 - shortness), clamp(3000 * topics, 3e5, 7e5), enough);
}

/** A share of the usual budget shrinks the chains' sweeps and sample by these powers of it. */
export const SHRINK = { sweeps: 0.35, leastSweeps: 0.5, sample: 0.6 };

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

/** Clusters of documents make the best topics once each has this many. */
export const DOCUMENTS_PER_CLUSTER = 100;

/** k-means stops after so many steps, or once this share of the documents change their cluster. */
export const MAX_STEPS = 25;
export const SETTLED = 0.001;

/** A document is skipped for up to this many steps, the longer the less it is like any other cluster. */
export const MAX_REST = 12;

/** A cluster's pull falls with its size to this power, so that large ones do not swallow their neighbours. */
export const BALANCE = 0.15;

/** A topic is left out of a centre that holds less than this part of it, which saves time. */
export const MIN_PART = 0.01;

// The kept chain

/** A start from given topics takes so many sweeps, with so many anchor tokens for each real one. */
export const ANCHORED_SWEEPS = 3;
export const START_STRENGTH = 4;

/** More topics take longer to settle, until their sweeps cost more than they bring. */
export const warmSweeps = (topics: number): number =>
  Math.max(Math.min(0.6 * (topics - 25), 22_000 / topics), 10);

/** Without short chains, the kept chain has to find the topics itself. */
export const SEARCH_SWEEPS = 40;

/** Long documents take longer to learn their priors. */
export const learnSweeps = (length: number): number => clamp(length / 7.5, 20, 100);

/** The sweeps that take the sampling noise out. */
export const FINISH_SWEEPS = 20;

/** On short texts the consensus is most of the model, so the kept chain saves this share of its sweeps. */
export const SHORT_SAVING = 0.5;

/** From a random start most of a budget must go on finding topics, so it is divided by these. */
export const RANDOM_START_DIVISORS = { learn: 6, finish: 4 };

/** There are no short chains where a budget would then leave the kept chain fewer sweeps than this. */
export const minKeptSweeps = (topics: number): number => clamp(topics / 12, 12, 40);

/** A budget below this is too small to trust. */
export const leastBudget = (usual: number): number => Math.min(usual / 2, 100);

/** The sweeps between two updates of the priors, and the fixed-point steps of each. */
export const LEARN_EVERY = { fixed: undefined, symmetric: 1, asymmetric: 10 };
export const LEARN_STEPS = { fixed: 0, symmetric: 1, asymmetric: 5 };

/** Above this many bytes of CVB0's state, the finish averages CGS's counts. */
export const MAX_FINISH_BYTES = 512 * 2 ** 20;

/** CVB0's counts vary less than samples do, so they call for a larger beta than CGS learns. */
export const FINISH_BETA_SCALE = 2;

/** A single chain that has not settled ends after so many sweeps, fewer in a huge corpus. */
export const maxPlainSweeps = (tokens: number): number => Math.round(clamp(8e9 / tokens, 80, 1000));

// The consensus's share of the model

/** A sampled word's consensus counts for half as much once it has this many tokens in the sample. */
export const TRUSTED_TOKENS = 20;

/** Whole documents' counts are smoother than LDA's, and suit priors this many times larger. */
export const CONSENSUS_PRIORS = { alpha: 2, beta: 5 };

/** The documents on which the consensus and the kept chain are scored. */
export const PROBE_DOCUMENTS = 2000;

/** The consensus counts fully, or not at all, by the chains' agreement and its relative perplexity. */
export const AGREEMENT = { full: 0.42, none: 0.34 };
export const PERPLEXITY_RATIO = { full: 1.1, none: 1.14 };

// Seed words

/** A word's anchor is this many times its frequency, so that the corpus cannot outvote it. */
export const SEED_STRENGTH = 500;

/** A seeded topic's alpha begins this many times smaller, which keeps other themes out of it. */
export const SEED_ALPHA_DIVISOR = 100;
