// @ts-nocheck: tests go without type annotations
// A worker that reads as one rank. The ranks trade bytes through shared memory.
import { readCorpus } from "../../corpus/mod.ts";
import { contentsOf } from "./helpers.ts";

const scope = globalThis as unknown as Worker;

scope.onmessage = async ({ data: { path, options, rank, size, control, slots } }) => {
  let barriers = 0;
  function barrier() {
    const goal = ++barriers * size;
    Atomics.add(control, size, 1);
    Atomics.notify(control, size);
    for (let seen = 0; seen < goal; seen = Atomics.load(control, size)) {
      Atomics.wait(control, size, seen);
    }
  }
  function allGather(bytes: Uint8Array) {
    slots[rank].set(bytes);
    control[rank] = bytes.length;
    barrier();
    const all = slots.map((slot: Uint8Array, other: number) => slot.slice(0, control[other]));
    barrier();
    return all;
  }
  try {
    const corpus = await readCorpus(path, { ...options, ranks: { rank, size, allGather } });
    scope.postMessage(contentsOf(corpus));
  } catch (error) {
    scope.postMessage(String(error));
  }
};
