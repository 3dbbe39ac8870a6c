import type { ReportData, TopicData } from "../report_data.ts";

/** What the reader has made of a topic's name. */
interface Edit {
  readonly name: string;
  /** The names that it is later than, oldest first: the file's, and each downloaded since. */
  readonly replaces: readonly string[];
}

/**
 * The topics' names: those in the file, and the reader's later edits, which the browser stores.
 *
 * A file whose name an edit does not replace was written after the edit, and ends it. Each topic has
 * its own key, so two tabs cannot overwrite each other. So has each file, so that opening a copy
 * ends none of the original's edits. A file that is new to the browser, such as one that was moved,
 * starts from the run's latest edits.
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
      const age = edit.replaces.lastIndexOf(topic.name);
      if (age < 0) this.#store(topic, unedited(topic));
      else this.#store(topic, { name: edit.name, replaces: edit.replaces.slice(age) });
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
      const { name, replaces } = this.#editOf(topic);
      if (name !== replaces.at(-1)) this.#store(topic, { name, replaces: [...replaces, name] });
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

function unedited({ name }: TopicData): Edit {
  return { name, replaces: [name] };
}
