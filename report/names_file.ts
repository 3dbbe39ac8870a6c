/**
 * Writes the file that `parseNames` reads; the page runs this. The byte order mark makes Excel read
 * it as UTF-8, and an apostrophe keeps a cell from running as a formula.
 */
export function formatNames(
  names: readonly string[],
  words: readonly (readonly string[])[],
): string {
  const cell = (text: string) =>
    `"${text.replace(/^(?='*[=+\-@＝＋－＠])/, "'").replaceAll('"', '""')}"`;
  const rows = names.map((name, topic) => `${topic},${cell(name)},${cell(words[topic].join(" "))}`);
  return `\ufeff${["topic,name,words", ...rows].join("\r\n")}\r\n`;
}
