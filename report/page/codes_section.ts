import { CODE_SCORE_MEANINGS } from "../../internal/code_trust.ts";
import { html } from "./dom.ts";
import { card, hint, section } from "./parts.ts";
import type { ReportState } from "./state.ts";
import { countCell, shareCell, table } from "./table.ts";

/** How far to trust a model that learned hand codes. Other models have no such section. */
export function codesSection(state: ReportState): HTMLElement[] {
  const { codes } = state.data;
  if (!codes) return [];
  const rows = codes.perCode.map(({ topic, name, examples, precision, recall }) => {
    const shown = state.topicOf(topic)!;
    return [
      shown.name || name,
      countCell(shown.documents),
      countCell(examples),
      shareCell(precision),
      shareCell(recall),
    ];
  });
  const scores = card(
    null,
    table("Codes", ["Code", "Rows", "Examples", "Precision", "Recall"], rows),
    hint(CODE_SCORE_MEANINGS.join(" ")),
  );
  return [section("codes", "Codes", html("p.lead", codes.trust), scores)];
}
