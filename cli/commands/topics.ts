import { check, withDefaults } from "../../internal/options/option.ts";
import { TOPICS } from "../../run/option_table.ts";
import { listTopics, openModel } from "../../mod.ts";
import type { Command } from "../command.ts";
import { priorsLine, topicTable } from "../summary.ts";
import { print, printJson } from "../terminal.ts";

export default {
  usage: "RUN",
  options: TOPICS,
  async run([path], options, { isJson, onNotice }) {
    check(options, TOPICS, "list topics");
    const { words, names } = withDefaults(options, TOPICS);
    const model = await openModel(path, { names, onNotice });
    const topics = listTopics(model, words).map((topic) => ({
      ...topic,
      name: model.names[topic.topic],
    }));
    if (isJson) printJson({ topics, alpha: model.alpha, beta: model.beta });
    else print(...topicTable(topics, model, words), "", priorsLine(model));
  },
} satisfies Command<{ words?: number; names?: string }>;
