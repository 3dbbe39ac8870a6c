// Zero-order collapsed variational Bayes. cvb0_state.ts describes a document's state.

import { abortCheck, type KernelContext, rowView } from "./context.ts";
import { Cvb0Document } from "./cvb0_document.ts";
import { dirichletRandomStart, dirichletSmartStart } from "./cvb0_starts.ts";
import { cvb0StateBytes } from "./cvb0_state.ts";
import { ASSIGNMENT_BYTES } from "./kernels/cgs_document.ts";
import type { Kernels } from "./kernels/mod.ts";
import type { Batch, Sampler, Step } from "./sampler.ts";
import { startFor } from "./starts.ts";

/** A long document's counts pick up rounding errors, so they are summed afresh this often. */
const RECOUNT_EVERY = 32;

/** Active topics change less and less, so the gaps between refreshes grow: 0, 1, 3, 6, 10, and so on. */
function isRefreshed(age: number): boolean {
  return Number.isInteger(Math.sqrt(8 * age + 1));
}

export function createCvb0Sampler(context: KernelContext, kernels: Kernels): Sampler {
  const document = new Cvb0Document(context, kernels);
  const stopIfAborted = abortCheck(context);
  const counts = rowView(context, context.counts);
  const shorts = new Uint16Array(context.memory.buffer);

  function forEachDocument({ start, end, state }: Batch, work: () => void): void {
    for (let at = start; at < end; at = document.end) {
      stopIfAborted();
      state = document.openState(state, document.open(at).pairs);
      work();
    }
  }

  function sweep(batch: Batch, age: number): void {
    const refreshes = isRefreshed(age);
    forEachDocument(batch, () => {
      document.changeTotals(-1);
      if (refreshes && !document.hasAllTopics) document.refreshTopics();
      kernels.updateDocument(document.format.width)(document.address, document.state);
      if (document.mayHaveDrifted && (age + document.key) % RECOUNT_EVERY === 0) document.recount();
      document.changeTotals(1);
    });
  }

  const restore = (): void => document.logLanes(0, document.format.width, 1);

  /** Gives the function that sets and logs a document's responsibilities, for a step that starts. */
  function starter(step: Step, batch: Batch, key: number): () => void {
    const assign = startFor(step, key, context, kernels, "cvb0");
    const drawAll = step.kind === "smart"
      ? dirichletSmartStart(key, context, kernels)
      : step.kind === "random" && !step.seedWords?.size
      ? dirichletRandomStart(key, context)
      : undefined;
    let handedOver = batch.assignments / ASSIGNMENT_BYTES;
    return () => {
      if (drawAll && document.hasAllTopics) {
        document.activateAll();
        drawAll(document);
        document.recount();
        restore();
      } else if (assign) {
        const assignments = new Uint16Array(document.tokens);
        assign(document, assignments, 0);
        document.takeAssignments(assignments, 0);
      } else {
        document.takeAssignments(shorts, handedOver);
        handedOver += document.tokens;
      }
    };
  }

  return {
    prepare: () => {},
    merge: kernels.mergeCvb0,
    stateBytes: (_, pairs) => cvb0StateBytes(pairs, context),

    run(step, batch, key) {
      if (step.kind === "sweep") return sweep(batch, step.age);
      const start = step.kind === "restore" ? restore : starter(step, batch, key);
      forEachDocument(batch, () => {
        start();
        document.changeTotals(1);
      });
    },

    addCounts(state, _, pairs) {
      document.openState(state, pairs);
      document.addCountsTo(counts, 1);
    },
  };
}
