// Packed documents, as engine/documents.ts writes them, and the samplers' state for each.

import { responsibilityBytes, rowBytes, stride } from "./layout";

@inline export function keyOf(document: usize): u32 {
  return load<u32>(document);
}

@inline export function tokenCountOf(document: usize): u32 {
  return load<u32>(document, 4);
}

@inline export function pairCountOf(document: usize): u32 {
  return load<u32>(document, 8);
}

@inline export function firstToken(document: usize): usize {
  return document + 12;
}

/** The end of a document's tokens, where the next document starts. */
@inline export function endOf(document: usize): usize {
  return firstToken(document) + (tokenCountOf(document) << 2);
}

@inline export function wordOf(token: u32): u32 {
  return token & 0xffffff;
}

const MOST_FOLLOWING: u32 = 127;

/** How many more tokens of the same word follow, up to MOST_FOLLOWING. */
@inline export function following(token: u32): u32 {
  return (token >> 24) & MOST_FOLLOWING;
}

/** The number of tokens from this one to the last of its word. */
@inline export function runLength(address: usize): u32 {
  let length: u32 = 0;
  let more: u32;
  do {
    more = following(load<u32>(address + (length << 2)));
    length += more;
  } while (more == MOST_FOLLOWING);
  return length + 1;
}

/** CGS keeps a 16-bit assignment for each token. */
@inline export function assignmentBytes(document: usize): usize {
  return tokenCountOf(document) << 1;
}

// CVB0 keeps the document's topic counts, a byte for each pair that says how many sweeps it may
// rest, and each pair's responsibility.

@inline export function restsOf(state: usize): usize {
  return state + rowBytes();
}

@inline export function responsibilitiesOf(document: usize, state: usize): usize {
  return restsOf(state) + ((pairCountOf(document) + 3) & ~3);
}

@inline export function pairBytes(): usize {
  return stride * responsibilityBytes;
}

@inline export function nextCvb0State(document: usize, state: usize): usize {
  return responsibilitiesOf(document, state) + pairCountOf(document) * pairBytes();
}
