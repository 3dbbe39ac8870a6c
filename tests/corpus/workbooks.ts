// @ts-nocheck: tests go without type annotations
import { importPackage } from "../../internal/packages.ts";

const SCHEMAS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A cell of text. */
export const text = (value: string, address = "") =>
  `<c ${address && `r="${address}"`} t="inlineStr"><is><t>${value}</t></is></c>`;

/** A sheet's XML, from that of each row's cells. */
export const sheet = (rows: string[], after = "") =>
  `<worksheet><sheetData>${
    rows.map((row) => `<row>${row}</row>`).join("")
  }</sheetData>${after}</worksheet>`;

/** The parts of a workbook. Style N has the Nth of `formats`, from 1: a pattern or a built-in id. */
export function partsOf(
  sheets: { name: string; xml: string; state?: string; type?: string }[],
  { formats = [] as (string | number)[], strings = "", properties = "" } = {},
): Record<string, string> {
  const links = (targets: string[][]) =>
    `<Relationships>${
      targets.map(([type, path], id) =>
        `<Relationship Id="r${id}" Type="${SCHEMAS}/${type}" Target="${path}"/>`
      ).join("")
    }</Relationships>`;
  const tabs = sheets.map(({ name, state = "visible" }, id) =>
    `<sheet name="${name}" state="${state}" r:id="r${id}"/>`
  );
  const patterns = formats.map((code, id) =>
    typeof code === "string" ? `<numFmt numFmtId="${164 + id}" formatCode="${code}"/>` : ""
  );
  const styles = formats.map((code, id) =>
    `<xf numFmtId="${typeof code === "string" ? 164 + id : code}"/>`
  );
  return {
    "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
    "xl/_rels/workbook.xml.rels": links([
      ...sheets.map(({ type = "worksheet" }, id) => [type, `/xl/s${id}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "strings.xml"],
    ]),
    "xl/workbook.xml": `<workbook><workbookPr ${properties}/><sheets>${
      tabs.join("")
    }</sheets></workbook>`,
    "xl/styles.xml": `<styleSheet><numFmts>${patterns.join("")}</numFmts><cellXfs><xf/>${
      styles.join("")
    }</cellXfs></styleSheet>`,
    "xl/strings.xml": `<sst>${strings}</sst>`,
    ...Object.fromEntries(sheets.map(({ xml }, id) => [`xl/s${id}.xml`, xml])),
  };
}

export async function zip(parts: Record<string, string>): Promise<Uint8Array> {
  // deno-lint-ignore no-explicit-any
  const library = await importPackage<any>("@zip.js/zip.js", "lib/zip-core-native.js");
  const settings = { useWebWorkers: false, lastModDate: new Date(2020, 0) };
  const writer = new library.ZipWriter(new library.Uint8ArrayWriter(), settings);
  for (const [name, xml] of Object.entries(parts)) {
    await writer.add(name, new library.TextReader(xml));
  }
  return await writer.close();
}
