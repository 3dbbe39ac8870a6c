import { countOf, formatCount, formatShare } from "../../internal/format.ts";
import { INPUT } from "../../corpus/input_options.ts";
import { OPEN } from "../../run/option_table.ts";
import { evaluate, type InputOptions, type NameOptions, openModel } from "../../mod.ts";
import type { Command } from "../command.ts";
import { judgementLines, perplexityLine, topicTable } from "../summary.ts";

export default {
  usage: "RUN INPUT…",
  examples: ["lda-run new-reviews.csv"],
  ignored: ["--id"],
  options: { ...INPUT, ...OPEN },
  async run([path, ...input], { names, ...options }) {
    const model = await openModel(path, { names, onNotice: options.onNotice });
    const result = await evaluate(model, input, options);
    const { documents, tokens, unknownTokens } = result;
    const unknown = formatShare(unknownTokens / (tokens + unknownTokens));
    const lines = [
      ...topicTable(result.topicSummaries, model),
      "",
      `${countOf(documents, "document")} with ${countOf(tokens, "known token")}; ` +
      `left out as unknown to the model: ${formatCount(unknownTokens)} (${unknown})`,
      perplexityLine("Held-out", result.heldOutPerplexity),
      ...judgementLines(result),
    ];
    return { json: result, lines };
  },
} satisfies Command<InputOptions & NameOptions>;
