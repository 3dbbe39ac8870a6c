// A linear support vector machine for each code against the rest, with the squared hinge loss. It is
// fitted by dual coordinate descent (Hsieh and others, 2008).

import { shuffle } from "../../internal/random.ts";
import { clamp } from "../constants.ts";
import type { Features } from "./features.ts";

/** More passes change no score, and many examples need fewer. */
const passesFor = (examples: number): number => clamp(Math.round(12_000 / examples), 2, 6);

/** A document and its hand codes. */
export interface Example {
  readonly document: number;
  readonly codes: readonly number[];
}

/** Writes a document's score for each code: about 1 or more if it has the code, and -1 or less if not. */
export function scoreDocument(
  { starts, columns, values }: Features,
  weights: Float32Array,
  document: number,
  scores: Float64Array,
): Float64Array {
  const { length } = scores.fill(0);
  for (let entry = starts[document]; entry < starts[document + 1]; entry++) {
    const row = columns[entry] * length;
    const value = values[entry];
    for (let code = 0; code < length; code++) scores[code] += value * weights[row + code];
  }
  return scores;
}

/**
 * Gives a row of the codes' weights for each column.
 *
 * @param cost How much an error weighs against large weights: the usual C.
 */
export function fitClassifier(
  features: Features,
  examples: readonly Example[],
  codeCount: number,
  cost: number,
): Float32Array {
  const { starts, columns, values, width } = features;
  const weights = new Float32Array(width * codeCount);
  const duals = new Float32Array(examples.length * codeCount);
  const scores = new Float64Array(codeCount);
  const ridge = 0.5 / cost;
  for (let pass = 0; pass < passesFor(examples.length); pass++) {
    for (const index of shuffle([...examples.keys()], pass)) {
      const { document, codes } = examples[index];
      const first = starts[document];
      const end = starts[document + 1];
      let curvature = ridge;
      for (let entry = first; entry < end; entry++) curvature += values[entry] ** 2;
      scoreDocument(features, weights, document, scores);
      for (let code = 0; code < codeCount; code++) {
        const sign = codes.includes(code) ? 1 : -1;
        const dual = duals[index * codeCount + code];
        const step = Math.max((1 - sign * scores[code] - ridge * dual) / curvature, -dual);
        if (step === 0) continue;
        duals[index * codeCount + code] += step;
        for (let entry = first; entry < end; entry++) {
          weights[columns[entry] * codeCount + code] += sign * step * values[entry];
        }
      }
    }
  }
  return weights;
}
