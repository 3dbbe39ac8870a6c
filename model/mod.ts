export type { Coding } from "./confidence.ts";
export type { ModelData } from "./format.ts";
export type { Inference } from "./shares.ts";
export { TopicModel, type TopWord } from "./topic_model.ts";
export type { TopicEdit, UneditedTopics } from "./edit.ts";
