// @ts-nocheck: tests go without type annotations
// Builds tiny PDF and Word files.

import { Buffer } from "node:buffer";
import { zip } from "./workbooks.ts";

const FONTS = "/L <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> " +
  `/J ${cidFont("UniJIS-UCS2-H", "Japan1")} /G ${cidFont("Identity-H", "Identity")}`;

function cidFont(encoding, ordering) {
  return `<</Type/Font/Subtype/Type0/BaseFont/A/Encoding/${encoding}/DescendantFonts[<</Type/Font
    /Subtype/CIDFontType0/BaseFont/A/FontDescriptor<</Type/FontDescriptor/FontName/A/Flags 4>>
    /CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 0>>>>]>>`;
}

/** Draws a line. The font is L for Latin, J for Japanese, or G for one that names no letters. */
export function line(text, y = 500, x = 72, font = "L") {
  const string = font === "L"
    ? `(${text})`
    : `<${Buffer.from(text, "utf16le").swap16().toString("hex")}>`;
  return `BT /${font} 10 Tf ${x} ${y} Td ${string} Tj ET\n`;
}

/** A PDF file with these pages' contents, as from {@linkcode line}. */
export function pdf(pages, { filter = "", trailer = "", kids = "", catalog = "", more = [] } = {}) {
  const references = pages.map((_, page) => `${3 + 2 * page} 0 R`).join(" ");
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${kids || references}]>>`,
    ...pages.flatMap((content, page) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents ${4 + 2 * page} 0 R
        /Resources<</Font<<${FONTS}>>>>>>`,
      `<</Length ${content.length}${filter}>>\nstream\n${content}\nendstream`,
    ]),
    ...more,
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>`;
  return new Uint8Array(
    Buffer.from(`${file}${table}${end}\nstartxref\n${file.length}\n%%EOF\n`, "latin1"),
  );
}

export const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
export const paragraph = (text) => `<w:p>${run(text)}</w:p>`;

/** A Word file with this body, and other parts by their types, such as `footnotes`. */
export function docx(body, parts = {}) {
  const links = (types) =>
    `<Relationships>${
      types.map(([type, path]) => `<Relationship Type="a/${type}" Target="${path}.xml"/>`).join("")
    }</Relationships>`;
  const types = Object.keys(parts);
  return zip({
    "_rels/.rels": links([["officeDocument", "word/document"]]),
    "word/_rels/document.xml.rels": links(types.map((type) => [type, type])),
    "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    ...Object.fromEntries(types.map((type) => [`word/${type}.xml`, `<w:a>${parts[type]}</w:a>`])),
  });
}
