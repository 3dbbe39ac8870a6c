// The starts of a CVB0 document that has all topics: each token gets a draw from a Dirichlet
// distribution, and a pair gets the mean of its tokens' draws.

import { randomStream } from "../internal/random.ts";
import { abortCheck, type KernelContext, rowView } from "./context.ts";
import type { Cvb0Document } from "./cvb0_document.ts";
import { drawNewToken, weighNewToken } from "./kernels/one_token.ts";
import { shuffledTokens } from "./starts.ts";

/** Stick breaking stops when this much is left. */
const LEFTOVER = 0.002;

/**
 * Adds a Dirichlet draw to a row, by stick breaking: break a Beta(1, concentration) share off what is
 * left, give it to a topic drawn from the mean, and repeat. Unlike gamma draws, this cannot give 0/0
 * for tiny parameters. It returns what is left, for the caller to spread as the mean does.
 */
function addDirichlet(
  row: Float32Array,
  concentration: number,
  random: () => number,
  drawTopic: () => number,
): number {
  let left = 1;
  for (let sticks = 64 + 8 * row.length; sticks > 0 && left > LEFTOVER; sticks--) {
    const piece = left * (1 - Math.exp(Math.log(random()) / concentration));
    row[drawTopic()] += piece;
    left -= piece;
  }
  return left;
}

/** Draws each token's responsibility from Dirichlet(alpha). */
export function dirichletRandomStart(
  key: number,
  context: KernelContext,
): (document: Cvb0Document) => void {
  const { topicCount } = context;
  const sums = rowView(context, context.weights);
  const stopIfAborted = abortCheck(context);
  const concentration = rowView(context, context.alpha)[0] * topicCount;
  return (document) => {
    const random = randomStream(key, document.key);
    const drawTopic = (): number => Math.floor(random() * topicCount);
    while (document.nextPair()) {
      let left = 0;
      sums.fill(0);
      for (let token = 0; token < document.count; token++) {
        stopIfAborted();
        left += addDirichlet(sums, concentration, random, drawTopic);
      }
      for (let topic = 0; topic < topicCount; topic++) sums[topic] += left / topicCount;
      document.setResponsibility(sums);
    }
  };
}

/** Takes the tokens in a shuffle, and draws each from Dirichlet(alpha * its shares by the counts so far). */
export function dirichletSmartStart(
  key: number,
  context: KernelContext,
): (document: Cvb0Document) => void {
  const { stride } = context;
  const stopIfAborted = abortCheck(context);
  const counts = rowView(context, context.counts);
  const weights = rowView(context, context.weights);
  const [concentration] = rowView(context, context.alpha);
  const weigh = context.kernel(weighNewToken);
  const draw = context.kernel(drawNewToken);
  const drawn = new Float32Array(stride);
  return (document) => {
    const random = randomStream(key, document.key);
    const drawTopic = (): number => draw(random());
    const pairOf = new Uint32Array(document.tokens);
    const sums = new Float32Array(document.pairs * stride);
    while (document.nextPair()) {
      pairOf.fill(document.pair, document.token, document.token + document.count);
    }
    counts.fill(0);
    for (const token of shuffledTokens(document, random)) {
      stopIfAborted();
      const row = pairOf[token] * stride;
      for (let topic = 0; topic < stride; topic++) weights[topic] = sums[row + topic];
      const total = weigh(document.wordAt(token));
      const left = addDirichlet(drawn.fill(0), concentration, random, drawTopic) / total;
      for (let topic = 0; topic < stride; topic++) {
        const share = drawn[topic] + left * weights[topic];
        counts[topic] += share;
        sums[row + topic] += share;
      }
    }
    while (document.nextPair()) document.setResponsibility(sums, document.pair * stride);
  };
}
