// The script of every page. tools/build_page.ts bundles it into ../page.generated.ts.

import type { PageData } from "../page_data.ts";
import { comparisonPage } from "./comparison_page.ts";
import { reportPage } from "./report_page.ts";
import { selectionPage } from "./selection_page.ts";

const data: PageData = JSON.parse(document.getElementById("data")!.textContent!);
document.getElementById("page")!.append(
  ...(data.kind === "report"
    ? reportPage(data)
    : data.kind === "comparison"
    ? comparisonPage(data)
    : selectionPage(data)),
);
