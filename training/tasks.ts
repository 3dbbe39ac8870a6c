// The functions that workers run for this folder, through workers/tasks.ts.

export { listAnchors } from "./anchors.ts";
export { countCodes } from "./codes/counts.ts";
export { moveDocuments } from "./consensus/document_clusters.ts";
export { sumConsensus } from "./consensus/pool.ts";
export { writeProfiles } from "./consensus/profiles.ts";
export { joinTopics, sumProducts } from "./consensus/topic_groups.ts";
export { copyCells, packBatches } from "./document_store.ts";
export { hashRows } from "./row_checksum.ts";
export { countChainWords, matchChains } from "./stability.ts";
