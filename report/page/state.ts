import type { ReportData } from "../page_data.ts";

type Change = "topic" | "names" | "search";

/** What the reader has chosen, named and searched for. The views listen for its changes. */
export class ReportState {
  readonly names: string[];
  topic = 0;
  /** The topics that the search found, best first, each with why; null when there is no search. */
  matches: ReadonlyMap<number, string> | null = null;
  readonly #changes = new EventTarget();
  readonly #storageKey: string;

  constructor(readonly data: ReportData) {
    // With the given names in the key, a report written with new names shows them, not old edits.
    this.#storageKey = `polya:${data.id}:${JSON.stringify(data.names)}`;
    const stored = this.#readNames();
    this.names = data.names.map((name, topic) => String(stored[topic] ?? name));
    const linked = Number(location.hash.match(/^#topic-(\d+)$/)?.[1]);
    if (linked < data.topics.length) this.topic = linked;
  }

  /** Runs a listener now, and after each of the given changes. */
  watch(changes: readonly Change[], listener: () => void): void {
    for (const change of changes) this.#changes.addEventListener(change, listener);
    listener();
  }

  choose(topic: number): void {
    this.topic = topic;
    this.#changes.dispatchEvent(new Event("topic"));
    try {
      history.replaceState(null, "", `#topic-${topic}`);
    } catch {
      // Sandboxed viewers refuse this, and only the link to the topic is lost.
    }
  }

  /** Chooses a topic, and scrolls to it if it is out of sight. */
  reveal(topic: number): void {
    this.choose(topic);
    const view = document.getElementById("topic")!;
    const { top } = view.getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.7) view.scrollIntoView();
  }

  /** Names the chosen topic, and says whether the browser will remember it. */
  rename(name: string): boolean {
    this.names[this.topic] = name.trim();
    this.#changes.dispatchEvent(new Event("names"));
    try {
      localStorage.setItem(this.#storageKey, JSON.stringify(this.names));
      return true;
    } catch {
      return false;
    }
  }

  setMatches(matches: ReadonlyMap<number, string> | null): void {
    this.matches = matches;
    this.#changes.dispatchEvent(new Event("search"));
  }

  /** A topic's name, or else its first words. */
  labelOf(topic: number, wordCount = 3): string {
    const { dead, words } = this.data.topics[topic];
    return this.names[topic] || (dead ? "Dead topic" : words.slice(0, wordCount).join(", "));
  }

  #readNames(): unknown[] {
    try {
      return JSON.parse(localStorage.getItem(this.#storageKey)!) ?? [];
    } catch {
      return [];
    }
  }
}
