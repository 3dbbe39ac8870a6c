import { readChartLibrary } from "./chart_library.ts";
import { SCRIPT, STYLE } from "./page.generated.ts";
import { type PageData, serializeData, withoutDirections } from "./page_data.ts";
import { plainSummary } from "./plain_summary.ts";

/** Wraps a page's data with the script that draws it, which replaces a plain summary. */
export async function renderPage(data: PageData): Promise<string> {
  const script = `${await readChartLibrary()}\n${SCRIPT}`;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(script));
  // Plot puts a style element in each chart, so styles cannot be pinned as the script is.
  const policy = `default-src 'none'; script-src 'sha256-${new Uint8Array(digest).toBase64()}'; ` +
    "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(data.title)}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
<div id="page">
<h1>${escapeHtml(data.title)}</h1>
${plainSummary(data).map((line) => `<p>${escapeHtml(line)}</p>`).join("\n")}
</div>
<script type="application/json" id="data">${serializeData(data)}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** Makes text safe inside an element or a quoted attribute. */
function escapeHtml(text: string): string {
  return withoutDirections(text).replace(
    /[&<>"']/g,
    (character) => `&#${character.charCodeAt(0)};`,
  );
}
