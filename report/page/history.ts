import type { ReportState } from "./state.ts";

/** What an entry of the history records. `top` is how far the page was scrolled when it was left. */
interface Place {
  readonly topic: number;
  readonly top?: number;
}

/**
 * Keeps the reader's places in the browser's history, so that Back, a reload and a link all lead to
 * the right one. Each entry records its topic, as its address may name a section instead.
 */
export function followHistory(state: ReportState): void {
  function record(method: "pushState" | "replaceState", place: Place, address?: string): void {
    try {
      history[method](place, "", address);
    } catch {
      // Sandboxed viewers refuse this, and only the history is lost.
    }
  }

  function leave(topic: number): void {
    record("replaceState", { topic: state.chosen.topic, top: scrollY });
    record("pushState", { topic }, `#topic-${topic}`);
  }

  function restore(): void {
    const place: Place | null = history.state;
    const linked = Number(location.hash.match(/^#topic-(\d+)$/)?.[1]);
    state.onLeave = undefined;
    if (state.topicOf(linked) && place?.topic !== linked) state.reveal(linked);
    else if (place && state.topicOf(place.topic)) {
      state.choose(place.topic);
      // Firefox has scrolled already, but only as far as the last topic's view allowed.
      scrollTo({ top: place.top });
    }
    state.onLeave = leave;
    record("replaceState", { topic: state.chosen.topic });
  }

  restore();
  addEventListener("popstate", restore);
}
