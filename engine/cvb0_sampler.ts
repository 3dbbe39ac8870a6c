// Zero-order collapsed variational Bayes. cvb0_state.ts describes a document's state.

import { abortCheck, type KernelContext, rowView } from "./context.ts";
import { Cvb0Document } from "./cvb0_document.ts";
import { dirichletRandomStart, dirichletSmartStart } from "./cvb0_starts.ts";
import { ASSIGNMENT_BYTES } from "./kernels/cgs_document.ts";
import { updateDocument } from "./kernels/cvb0.ts";
import { mergeCvb0 } from "./kernels/cvb0_moves.ts";
import type { Batch, Sampler, Step } from "./sampler.ts";
import { startFor } from "./starts.ts";

/** A long document's counts pick up rounding errors, so they are summed afresh this often. */
const RECOUNT_EVERY = 32;

/** Active topics change less and less, so the gaps between refreshes grow: 0, 1, 3, 6, 10, and so on. */
function isRefreshed(age: number): boolean {
  return Number.isInteger(Math.sqrt(8 * age + 1));
}

export function createCvb0Sampler(context: KernelContext): Sampler {
  const document = new Cvb0Document(context);
  const stopIfAborted = abortCheck(context);
  const counts = rowView(context, context.counts);
  const shorts = new Uint16Array(context.memory.buffer);

  function forEachDocument({ start, end, open }: Batch, work: () => void): void {
    let state = open("cvb0");
    for (let at = start; at < end; at = document.end) {
      stopIfAborted();
      state = document.open(at).openState(state);
      work();
    }
  }

  function sweep(batch: Batch, age: number): void {
    const refreshes = isRefreshed(age);
    forEachDocument(batch, () => {
      document.changeTotals(-1);
      if (refreshes && !document.hasAllTopics) document.refreshTopics();
      context.kernel(updateDocument, document.format)(document.address, document.state);
      if (document.mayHaveDrifted && (age + document.key) % RECOUNT_EVERY === 0) document.recount();
      document.changeTotals(1);
    });
  }

  const restore = (): void => document.logLanes(0, document.format.width, 1);

  /** Gives the function that sets and logs a document's responsibilities, for a step that starts. */
  function starter(step: Step, batch: Batch, key: number): () => void {
    const assign = startFor(step, key, context);
    const drawAll = step.kind === "smart"
      ? dirichletSmartStart(key, context)
      : step.kind === "random" && !step.seedWords?.size
      ? dirichletRandomStart(key, context)
      : undefined;
    let handedOver = assign ? 0 : batch.open("cgs") / ASSIGNMENT_BYTES;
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
    merge: mergeCvb0,

    run(step, batch, key) {
      if (step.kind === "sweep") return sweep(batch, step.age);
      const start = step.kind === "restore" ? restore : starter(step, batch, key);
      forEachDocument(batch, () => {
        start();
        document.changeTotals(1);
      });
    },

    forEachCounted: (batch, visit) =>
      forEachDocument(batch, () => {
        document.addCountsTo(counts.fill(0), 1);
        visit(document);
      }),
  };
}
