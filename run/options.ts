// Options that several of this layer's functions share.

import type { ExcerptCount } from "../analysis/excerpts/ranking.ts";
import type { BreakdownOptions } from "../analysis/groups/breakdowns.ts";
import type { Corpus } from "../corpus/corpus.ts";
import type { InputOptions } from "../corpus/input_options.ts";
import type { WordOptions } from "../corpus/word_options.ts";
import type { NoticeOptions } from "../internal/options/work.ts";

/** Where a new run goes. */
export interface FolderOptions {
  /** The run folder. The default is `lda-run`, then `lda-run-2` and so on. */
  readonly out?: string;
  /** Write into a folder that holds files. An earlier run's files are replaced, and no others. */
  readonly force?: boolean;
}

/** How to read the documents of a new run. */
export interface CorpusOptions extends Omit<InputOptions, "onText" | "cwd">, WordOptions {
  /** Gets the corpus once it has been read, before training. */
  readonly onRead?: (corpus: Corpus) => void;
}

/** Names for a model's topics. */
export interface NameOptions extends NoticeOptions {
  /** A table of names, as the report downloads it. Its `words` say which topic each name is for. */
  readonly names?: string;
}

/** What a run's tables and report show. */
export interface View extends Omit<BreakdownOptions, "by" | "time" | "signal"> {
  /** The columns whose values are groups, or false for none. */
  readonly by?: string | readonly string[] | false;
  /** The column of years or dates, or false for none. */
  readonly time?: string | false;
  /** Documents in the report for each topic: 5 by default. With false the folder keeps no text. */
  readonly excerpts?: ExcerptCount | false;
}
