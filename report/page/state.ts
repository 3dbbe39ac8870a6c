import type { ReportData, TopicData } from "../report_data.ts";
import { type Child, fill } from "./dom.ts";
import { TopicNames } from "./names.ts";

type Change = "topic" | "names" | "search";

/** What the reader has chosen, named and searched for. The views listen for its changes. */
export class ReportState {
  /** The topics that are not dead. */
  readonly liveTopics: readonly TopicData[];
  /** The label that documents must have, by the index of its breakdown. */
  readonly filters = new Map<number, string>();
  readonly names: TopicNames;
  chosen: TopicData;
  /** The topics in the list, as the reader has sorted or searched it. */
  listed: readonly number[] = [];
  /** Called before the reader goes to a topic, while the page is still as they leave it. */
  onLeave?: (topic: number) => void;
  /** The topics that the search found, best first, each with why; null when there is no search. */
  matches: ReadonlyMap<number, string> | null = null;
  readonly #topics: ReadonlyMap<number, TopicData>;
  readonly #changes = new EventTarget();

  constructor(readonly data: ReportData) {
    this.liveTopics = data.topics.filter(({ dead }) => !dead);
    this.names = new TopicNames(data);
    this.chosen = data.topics[0];
    this.#topics = new Map(data.topics.map((topic) => [topic.topic, topic]));
    // Another tab has named a topic.
    addEventListener("storage", () => this.#announce("names"));
  }

  topicOf(topic: number): TopicData | undefined {
    return this.#topics.get(topic);
  }

  warningsOf(topic: number) {
    return this.data.run.warnings.filter(({ topics }) => topics.includes(topic));
  }

  /** Runs a listener now, and after each of the given changes. */
  watch(changes: readonly Change[], listener: () => void): void {
    for (const change of changes) this.#changes.addEventListener(change, listener);
    listener();
  }

  /** Fills an element now, and whenever a name changes. Make each such element only once. */
  withNames<Holder extends Element>(element: Holder, draw: () => Child): Holder {
    this.watch(["names"], () => fill(element, draw()));
    return element;
  }

  #announce(change: Change): void {
    this.#changes.dispatchEvent(new Event(change));
  }

  choose(topic: number): void {
    if (topic === this.chosen.topic) return;
    this.onLeave?.(topic);
    this.chosen = this.topicOf(topic)!;
    this.#announce("topic");
  }

  /**
   * Chooses a topic, and takes the reader to it: the focus, and the page if it is out of sight.
   *
   * @param part The id of its view, or of a part of that, to scroll to in any case.
   */
  reveal(topic: number, part?: string): void {
    const view = document.getElementById("topic")!;
    const { top } = view.getBoundingClientRect();
    const mustScroll = !!part || top < 0 || top > innerHeight * 0.7;
    if (topic !== this.chosen.topic) this.choose(topic);
    else if (mustScroll) this.onLeave?.(topic);
    if (mustScroll) document.getElementById(part ?? "topic")!.scrollIntoView();
    view.querySelector("h2")!.focus({ preventScroll: true });
  }

  /** A topic's name, or "". */
  nameOf(topic: number): string {
    return this.names.get(this.topicOf(topic)!);
  }

  /** Names the chosen topic. */
  rename(name: string): void {
    this.names.set(this.chosen, name);
    this.#announce("names");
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

  /** How a chart's title starts. */
  titleOf(topic: number): string {
    return `Topic ${topic} (${this.labelOf(topic)})`;
  }
}
