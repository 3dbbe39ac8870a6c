import { countOf } from "../../internal/format.ts";
import { linesOf, sampleOf, type TextFile } from "./file.ts";
import { type OpenFile, skip } from "./record.ts";

/** The last line of a header, as it is today and as it was before 2003. A web page has tags there. */
const START =
  /^(?:<[^<>\n]*>| )*\*+ ?(?:START OF TH\w+ PROJECT GUTENBERG|END\W+THE SMALL PRINT).{0,200}$/m;
const END = /^(?:<[^<>]*>|[ *])*END OF (?:TH\w+ )?PROJECT GUTENBERG/i;
/** The licence's last words. What follows them was joined to the book. */
const LAST = /hear about new eBooks\./;
/** The old headers held the licence, in some 15,000 characters. */
const MAX_HEADER = 20_000;

/** A file's text, with Project Gutenberg's header and licence as blank lines. Books may be joined. */
export async function withoutLicence(file: OpenFile): Promise<TextFile> {
  const head = (await sampleOf(file)).slice(0, MAX_HEADER);
  // Other text may quote a header's last line, but does not open as a header does.
  const isFramed = START.test(head) && /Project Gutenberg/i.test(head.slice(0, 1000));
  if (file.options.keepSkipped || !isFramed) return file;
  async function* pieces(): TextFile["pieces"] {
    let isBook = false;
    let count = 0;
    for await (const lines of linesOf(file)) {
      yield lines.map((line) => {
        if (isBook && !END.test(line)) return `${line}\n`;
        isBook = START.test(line) || LAST.test(line);
        if (line) count++;
        return "\n";
      }).join("");
    }
    const what = `${countOf(count, "line")} of Project Gutenberg's own in ${file.source}`;
    skip(file, "licenceLines", count, what);
  }
  return { source: file.source, pieces: pieces() };
}
