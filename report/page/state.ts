import type { ReportData, TopicData } from "../report_data.ts";

type Change = "topic" | "names" | "search";

/** What the reader has chosen, named and searched for. The views listen for its changes. */
export class ReportState {
  /** The topics that are not dead. */
  readonly liveTopics: readonly TopicData[];
  /** The label that documents must have, by the index of its breakdown. */
  readonly filters = new Map<number, string>();
  chosen: TopicData;
  /** The topics that the search found, best first, each with why; null when there is no search. */
  matches: ReadonlyMap<number, string> | null = null;
  readonly #topics: ReadonlyMap<number, TopicData>;
  /** The names that the browser refused to store. */
  readonly #unsavedNames = new Map<number, string>();
  readonly #changes = new EventTarget();

  constructor(readonly data: ReportData) {
    this.liveTopics = data.topics.filter(({ dead }) => !dead);
    this.chosen = data.topics[0];
    this.#topics = new Map(data.topics.map((topic) => [topic.topic, topic]));
    // Another tab has named a topic.
    addEventListener("storage", () => this.#announce("names"));
  }

  topicOf(topic: number): TopicData | undefined {
    return this.#topics.get(topic);
  }

  /** Runs a listener now, and after each of the given changes. */
  watch(changes: readonly Change[], listener: () => void): void {
    for (const change of changes) this.#changes.addEventListener(change, listener);
    listener();
  }

  #announce(change: Change): void {
    this.#changes.dispatchEvent(new Event(change));
  }

  choose(topic: number): void {
    if (topic === this.chosen.topic) return;
    this.chosen = this.topicOf(topic)!;
    this.#announce("topic");
  }

  /** Chooses a topic, and takes the reader to it: the focus, and the page if it is out of sight. */
  reveal(topic: number): void {
    this.choose(topic);
    const view = document.getElementById("topic")!;
    const { top } = view.getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.7) view.scrollIntoView();
    view.querySelector("h2")!.focus({ preventScroll: true });
  }

  /**
   * Where the browser stores a topic's name. Each has its own key, so that two tabs cannot overwrite
   * each other's. The key holds the hash of the run's topics, so that no other run gets the name,
   * and the name in the file, so that a file with a newer name shows that.
   */
  #keyOf(topic: number): string {
    return `polya:${this.data.id}:${topic}:${this.topicOf(topic)!.name}`;
  }

  /** A topic's name, or "". */
  nameOf(topic: number): string {
    let name: string | null | undefined = this.#unsavedNames.get(topic);
    try {
      name ??= localStorage.getItem(this.#keyOf(topic));
    } catch {
      // The browser allows no storage.
    }
    return name ?? this.topicOf(topic)!.name;
  }

  /** Names the chosen topic, and says whether the browser will remember it. */
  rename(name: string): boolean {
    const { topic } = this.chosen;
    try {
      localStorage.setItem(this.#keyOf(topic), name);
      this.#unsavedNames.delete(topic);
    } catch {
      this.#unsavedNames.set(topic, name);
    }
    this.#announce("names");
    return !this.#unsavedNames.has(topic);
  }

  /** The topics, under the names that they have now. */
  namedTopics(): TopicData[] {
    return this.data.topics.map((topic) => ({ ...topic, name: this.nameOf(topic.topic) }));
  }

  setMatches(matches: ReadonlyMap<number, string> | null): void {
    this.matches = matches;
    this.#announce("search");
  }

  /** A topic's name, or else its first words. */
  labelOf(topic: number, wordCount = 3): string {
    const { dead, words } = this.topicOf(topic)!;
    return this.nameOf(topic) || (dead ? "Dead topic" : words.slice(0, wordCount).join(", "));
  }
}
