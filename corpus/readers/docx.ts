// The text of a Word file, as it reads with all tracked changes accepted.

import type { PaperSettings } from "./paper_task.ts";
import type { PaperText } from "./paper_text.ts";
import { damaged, linksOf, openXmlArchive } from "./xml_archive.ts";

/**
 * Deleted or moved text, a text box's copy for old programs, readings of kanji, tab stops, and the
 * formatting from before a tracked change.
 */
const UNSHOWN = ["del", "moveFrom", "Fallback", "rt", "pPr", "rPrChange"];
const BREAKS = new Map(
  Object.entries({ p: "\n", br: "\n", cr: "\n", tab: " ", ptab: " ", noBreakHyphen: "-" }),
);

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
  const hidden: string[] = [];

  async function linesIn(path: string): Promise<string[]> {
    let text = "";
    let unshown = 0;
    let isHidden = false;
    await read(path, {
      open(name, attribute) {
        if (UNSHOWN.includes(name)) unshown++;
        if (unshown > 0) return;
        text += BREAKS.get(name) ?? "";
        if (name === "r") isHidden = false;
        if (name === "vanish") isHidden = !keeps && !/^(0|false|off)$/.test(attribute("val") ?? "");
      },
      close(name, content) {
        if (UNSHOWN.includes(name)) unshown--;
        if (unshown > 0) return;
        if (name === "p") text += "\n";
        if (name === "t" && isHidden) hidden.push(content);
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
  const margins = await linesOfParts(/^(header|footer|comments)$/);
  const text = body.concat(notes, keeps ? margins : []).join("\n\n");
  return { text, margins: margins.concat(hidden) };
}
