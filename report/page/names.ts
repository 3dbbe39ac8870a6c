import type { ReportData, TopicData } from "../report_data.ts";

/** What the reader has made of a topic's name. */
interface Edit {
  readonly name: string;
  /** The names that it is later than, oldest first: the file's, and each downloaded since. */
  readonly replaces: readonly string[];
  /** How often the run had renamed the topic when the file had the first of those. */
  readonly renames: number;
}

/**
 * The topics' names: those in the file, and the reader's later edits, which the browser stores.
 *
 * A file ends an edit that does not replace its name. It also ends a downloaded edit if the run has
 * renamed the topic more often than the downloads explain. Each topic has its own key, so two
 * tabs cannot overwrite each other. So has each file, so that opening a copy ends none of the
 * original's edits. A file that is new to the browser, such as one that was moved, starts from the
 * run's latest edits.
 */
export class TopicNames {
  readonly #data: ReportData;
  /** The edits that the browser refused to store. */
  readonly #unstored = new Map<number, Edit>();

  constructor(data: ReportData) {
    this.#data = data;
    for (const topic of data.topics) {
      const edit = this.#stored(topic) ?? this.#stored(topic, "");
      if (!edit) continue;
      const { name, renames } = topic;
      const downloads = edit.replaces.lastIndexOf(name);
      const isDownloaded = edit.name === edit.replaces.at(-1);
      const isEnded = downloads < 0 || (isDownloaded && renames - edit.renames > downloads);
      const kept = { name: edit.name, replaces: edit.replaces.slice(downloads), renames };
      this.#store(topic, isEnded ? unedited(topic) : kept);
    }
  }

  /** Whether the browser will remember every edit. */
  get areStored(): boolean {
    return this.#unstored.size === 0;
  }

  /** A topic's name, or "". */
  get(topic: TopicData): string {
    return this.#editOf(topic).name;
  }

  set(topic: TopicData, name: string): void {
    this.#store(topic, { ...this.#editOf(topic), name });
  }

  /** Notes that a later file may hold the present names, which must not undo edits made meanwhile. */
  noteDownload(): void {
    for (const topic of this.#data.topics) {
      const edit = this.#editOf(topic);
      if (edit.name === edit.replaces.at(-1)) continue;
      this.#store(topic, { ...edit, replaces: [...edit.replaces, edit.name] });
    }
  }

  #editOf(topic: TopicData): Edit {
    return this.#unstored.get(topic.topic) ?? this.#stored(topic) ?? unedited(topic);
  }

  #keyOf({ topic }: TopicData, path: string): string {
    return `polya-name:${this.#data.id}:${topic}:${path}`;
  }

  #stored(topic: TopicData, path = location.pathname): Edit | null {
    try {
      return JSON.parse(localStorage.getItem(this.#keyOf(topic, path)) ?? "null");
    } catch {
      // The browser allows no storage.
      return null;
    }
  }

  #store(topic: TopicData, edit: Edit): void {
    try {
      for (const path of [location.pathname, ""]) {
        localStorage.setItem(this.#keyOf(topic, path), JSON.stringify(edit));
      }
      this.#unstored.delete(topic.topic);
    } catch {
      this.#unstored.set(topic.topic, edit);
    }
  }
}

function unedited({ name, renames }: TopicData): Edit {
  return { name, replaces: [name], renames };
}
