// Where sentences end. Intl.Segmenter decides, on a copy of the text in which what would mislead it
// is overwritten, character for character.

/** Abbreviations that something always follows, and those that only a number or a small letter may. */
const TITLES = "Mr|Mrs|Ms|Mx|Dr|Prof|St|Mt|Sr|Sra|Jr|Capt|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Hon|Mme|" +
  "Mlle|Hr|Fr|mr|mrs|dr|vs|cf|viz|e\\.g|i\\.e|z\\. ?B|d\\. ?h|bzw|vgl|ggf";
const SHORT_FORMS = "approx|appr|ca|etc|incl|excl|esp|dept|govt|inc|ltd|corp|co|min|mins|max|" +
  "sec|hrs?|nr|fig|vol|pp?|ref|tel|al|ave|usw|evtl|inkl|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec";

const fill = (character: string) => (match: string): string => character.repeat(match.length);

const MASKS: [RegExp, (match: string) => string][] = [
  [/<(script|style)\b[^]*?(?:<\/\1>|$)/gi, fill(" ")],
  [/<(?:br|\/p|\/li|\/div|\/h\d) ?\/?>/gi, (tag) => "\u2029".padStart(tag.length)],
  [/<\/?[a-z][^<>]{0,2000}>/gi, fill(" ")],
  [/\b(?:https?:\/\/|www\.)[!-~]*[\w/]/g, fill("x")],
  // A line break within a sentence: before a small letter, after a comma, or at a margin.
  [/(?<=[^\n\r] {0,3})(?<!\r)\r?\n(?= {0,8}\p{Ll})|(?<=[,、，] ?)\r?\n(?![\r\n])/gu, fill(" ")],
  [
    /\r?\n(?<=^(?:.{50,100}|[\u3000-\u9fff\uff00-\uffef].{19,49})\r?\n)(?= {0,8}(?!\d+[.)] )[\p{L}\d"“(])/gmu,
    fill(" "),
  ],
  // Titles, initials and the numbers of a list.
  [
    new RegExp(
      `\\.(?<=(?:(?<![\\p{L}\\d'’])(?:${TITLES}|(?!I)\\p{Lu})|(?:^|[.!?] ) {0,8}\\d\\d?|: 1)\\.)`,
      "gmu",
    ),
    fill("_"),
  ],
  [new RegExp(`\\.(?<=(?<!\\p{L})(?:${SHORT_FORMS}|no)\\.)(?= ?[\\d\\p{Sc}])`, "giu"), fill("_")],
  // People leave out the capital after a full stop, or the space.
  [
    new RegExp(`\\.(?<=\\p{Ll}{3}\\.)(?= +\\p{Ll}|\\p{Lu}\\p{Ll})`, "gu"),
    fill("\0"),
  ],
  [new RegExp(`\0(?<=(?<!\\p{L})(?:${SHORT_FORMS})\0)`, "giu"), fill(".")],
  [/\0/g, fill("!")],
  // The segmenter would give an opening bracket to the sentence before.
  [/(?<=[。！？][」』）]?)[「『（【“(]/g, fill("X")],
  // A quotation that its sentence goes on from.
  [/[。！？!?](?=[」』）](?:[とっをがはのもで、]|など)|["”’)] \p{Ll})/gu, fill("_")],
];

/** The segmenter's time for each sentence grows with its text, so it gets this much at a time. */
const WINDOW = 2000;
/** What follows a possible end can undo it, so those this near a window's end wait for the next. */
const MARGIN = 200;

let segmenter: Intl.Segmenter | undefined;

/** The places at which a text may be cut. */
function* boundariesOf(masked: string): Generator<number> {
  segmenter ??= new Intl.Segmenter("en", { granularity: "sentence" });
  for (let start = 0; start < masked.length;) {
    const reach = start + WINDOW >= masked.length ? WINDOW : WINDOW - MARGIN;
    let last = 0;
    for (const { index } of segmenter.segment(masked.slice(start, start + WINDOW))) {
      if (index > reach) break;
      if (index > 0) yield start + index;
      last = index;
    }
    start += reach === WINDOW ? WINDOW : last || reach - MARGIN;
  }
  yield masked.length;
}

/** A text's sentences, and always at least one. Marks without a word stay with a neighbour. */
export function* sentencesOf(text: string): Generator<string> {
  const masked = MASKS.reduce((copy, [pattern, mask]) => copy.replace(pattern, mask), text);
  let start = 0;
  let previous = 0;
  let hasWords = false;
  for (const end of boundariesOf(masked)) {
    if (/[\p{L}\p{N}]/u.test(masked.slice(previous, end))) {
      if (hasWords) {
        yield text.slice(start, previous).trim();
        start = previous;
      }
      hasWords = true;
    }
    previous = end;
  }
  yield text.slice(start).trim();
}
