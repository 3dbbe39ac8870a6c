// The text of a Word file, as it reads with all tracked changes accepted.

import type { PaperSettings } from "./paper_task.ts";
import type { PaperText } from "./paper_text.ts";
import { damaged, linksOf, openXmlArchive } from "./xml_archive.ts";

/** Deleted or moved text, a text box's copy for old programs, readings of kanji, and tab stops. */
const UNSHOWN = ["del", "moveFrom", "Fallback", "rt", "pPr"];
const BREAKS = new Map(
  Object.entries({ p: "\n", br: "\n", cr: "\n", tab: " ", ptab: " ", noBreakHyphen: "-" }),
);

/** Reads the body, with its tables and text boxes, and then the notes. */
export async function readDocx(
  data: Uint8Array<ArrayBuffer>,
  { keeps }: PaperSettings,
): Promise<PaperText> {
  // Word puts a locked file in the container of its old format, with a part named so.
  const isOld = data.subarray(0, 4).toHex() === "d0cf11e0";
  if (isOld && new TextDecoder("utf-16le").decode(data).includes("EncryptedPackage")) {
    return { problem: "locked" };
  }
  const read = await openXmlArchive(new Blob([data]), { source: "", options: {} });
  const [main] = (await linksOf(read, "")).filter(({ type }) => type === "officeDocument");
  const { path = "word/document.xml" } = main ?? {};
  const links = await linksOf(read, path);

  async function linesIn(path: string): Promise<string[]> {
    let text = "";
    let unshown = 0;
    await read(path, {
      open(name) {
        if (UNSHOWN.includes(name)) unshown++;
        if (unshown === 0) text += BREAKS.get(name) ?? "";
      },
      close(name, content) {
        if (UNSHOWN.includes(name)) unshown--;
        if (unshown === 0) text += name === "t" ? content : name === "p" ? "\n" : "";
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
  const notes = await linesOfParts(/^(foot|end)notes$/);
  const margins = await linesOfParts(/^(header|footer|comments)$/);
  return { text: body.concat(notes, keeps ? margins : []).join("\n\n"), margins };
}
