export { joinMpi, type MpiRanks } from "./mpi.ts";
export type { Ranks } from "./ranks.ts";
