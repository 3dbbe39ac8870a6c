import { check } from "../../internal/options/option.ts";
import { TOPICS } from "../../run/option_table.ts";
import { listTopics, openModel } from "../../mod.ts";
import type { Command } from "../command.ts";
import { priorsLine, topicTable } from "../summary.ts";

export default {
  usage: "RUN",
  examples: ["lda-run --words 20"],
  options: TOPICS,
  async run([path], { words = TOPICS.words.default, names, onNotice }) {
    check({ words }, TOPICS, "list topics");
    const model = await openModel(path, { names, onNotice });
    const topics = listTopics(model, words).map((topic) => ({
      ...topic,
      name: model.names[topic.topic],
    }));
    return {
      json: { topics, alpha: model.alpha, beta: model.beta },
      lines: [...topicTable(topics, model, words), "", priorsLine(model)],
    };
  },
} satisfies Command<{ words?: number; names?: string }>;
