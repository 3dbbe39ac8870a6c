// The text of a Word file, as it reads with all tracked changes accepted.

import type { PaperSettings } from "./paper_task.ts";
import type { PaperText } from "./paper_text.ts";
import { damaged, linksOf, openXmlArchive, type PartReader } from "./xml_archive.ts";

/**
 * Deleted or moved text, a text box's copy for old programs, readings of kanji, tab stops, and the
 * formatting from before a tracked change.
 */
const UNSHOWN = ["del", "moveFrom", "Fallback", "rt", "pPr", "rPrChange"];
const BREAKS = new Map(
  Object.entries({ p: "\n", br: "\n", cr: "\n", tab: " ", ptab: " ", noBreakHyphen: "-" }),
);

const isOn = (value = ""): boolean => !/^(0|false|off)$/.test(value);

/** The styles that hide their text, by themselves or through those that they are based on. */
async function hidingStylesIn(read: PartReader, path = ""): Promise<Set<string | undefined>> {
  const hiding = new Set<string | undefined>();
  const bases = new Map<string, string | undefined>();
  let style = "";
  await read(path, {
    open(name, attribute) {
      if (name === "style") style = attribute("styleId") ?? "";
      if (name === "basedOn") bases.set(style, attribute("val"));
      if (name === "vanish") bases.delete(style);
      if (name === "vanish" && isOn(attribute("val"))) hiding.add(style);
    },
  });
  const heirs = Map.groupBy(bases.keys(), (style) => bases.get(style));
  // The loop also reaches the styles that it adds.
  for (const base of hiding) for (const heir of heirs.get(base) ?? []) hiding.add(heir);
  return hiding;
}

/** Reads the body, with its tables and text boxes, and then the notes and diagrams. */
export async function readDocx(
  data: Uint8Array<ArrayBuffer>,
  { keeps }: PaperSettings,
): Promise<PaperText> {
  // Word puts a locked file in the container of its old format, with a part named so.
  const isOld = data.subarray(0, 4).toHex() === "d0cf11e0";
  if (isOld && new TextDecoder("utf-16le").decode(data).includes("EncryptedPackage")) {
    return { problem: "locked" };
  }
  const read = await openXmlArchive(data, { source: "", options: {} });
  const [main] = (await linksOf(read, "")).filter(({ type }) => type === "officeDocument");
  const { path = "word/document.xml" } = main ?? {};
  const links = await linksOf(read, path);
  const hidingStyles = await hidingStylesIn(
    read,
    links.find(({ type }) => type === "styles")?.path,
  );
  let hidden = 0;

  async function linesIn(path: string): Promise<string[]> {
    let text = "";
    let unshown = 0;
    let isHidden = false;
    // A text box puts paragraphs within a paragraph.
    const hidingParagraphs: boolean[] = [];
    await read(path, {
      open(name, attribute) {
        if (UNSHOWN.includes(name)) unshown++;
        if (name === "p") hidingParagraphs.push(false);
        if (name === "pStyle" && unshown === 1) {
          hidingParagraphs.splice(-1, 1, hidingStyles.has(attribute("val")));
        }
        if (unshown > 0) return;
        text += BREAKS.get(name) ?? "";
        if (name === "r") isHidden = hidingParagraphs.includes(true);
        if (name === "rStyle") isHidden ||= hidingStyles.has(attribute("val"));
        if (name === "vanish") isHidden = isOn(attribute("val"));
      },
      close(name, content) {
        if (UNSHOWN.includes(name)) unshown--;
        if (name === "p") hidingParagraphs.pop();
        if (unshown > 0) return;
        if (name === "p") text += "\n";
        if (name === "t" && isHidden && !keeps) hidden++;
        else if (name === "t") text += content;
      },
    });
    return text.match(/\S.*/g) ?? [];
  }
  async function linesOfParts(types: RegExp): Promise<string[]> {
    const parts: string[][] = [];
    for (const { type, path } of links) if (types.test(type)) parts.push(await linesIn(path));
    return parts.flat();
  }

  const body = await linesIn(path);
  if (body.length === 0 && !main) throw damaged("");
  const notes = await linesOfParts(/^(footnotes|endnotes|diagramData)$/);
  const margins = await linesOfParts(/^(header|footer)$/);
  const comments = await linesOfParts(/^comments$/);
  const text = body.concat(notes, keeps ? margins.concat(comments) : []).join("\n\n");
  return { text, margins, hidden: hidden + comments.length };
}
