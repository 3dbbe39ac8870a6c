import { readLines } from "../corpus/mod.ts";
import { quote } from "../corpus/errors.ts";
import type { SeededTopic } from "../model/options.ts";

/**
 * Reads a topic from each line: a name, a colon, and words between spaces or commas. A table with the
 * name in its first column will do too, and rows with one name are one topic.
 */
export async function readSeedWords(path: string): Promise<SeededTopic[]> {
  const topics = new Map<string, string[]>();
  const lines = await readLines(path);
  // A table may have a header, and a title above that.
  const header = lines.findIndex((line) =>
    /^"?(name|topic)"?\s*[,;\t]\s*"?(seed[ _]?)?(words?|seeds?)\b/i.test(line)
  );
  lines.forEach((line, index) => {
    if (index <= header || /^(#.*|[\s,;"]*)$/.test(line)) return;
    const [, quoted, plain, rest] = line.match(/^(?:"([^"]+)"|([^:：]+)(?=[:：])|)(.*)$/)!;
    const cells = (quoted ?? plain) === undefined ? line.split(/[,;\t]/) : [quoted ?? plain, rest];
    const name = cells[0].trim();
    const words = cells.slice(1).join(" ").split(/[\s,;:："、，；]+/).filter(Boolean);
    if (name === "" || words.length === 0) {
      throw new SyntaxError(
        `Cannot read ${quote(path)} as line ${index + 1}, ${quote(line, 40)}, is not a name and ` +
          'some words: write it as "sport: ball team coach"',
      );
    }
    topics.set(name, [...topics.get(name) ?? [], ...words]);
  });
  if (topics.size === 0) {
    throw new SyntaxError(
      `Cannot read ${quote(path)} as it has no seed words: add a line for each topic`,
    );
  }
  return [...topics].map(([name, words]) => ({ name, words }));
}
