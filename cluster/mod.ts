export { joinMpi, type MpiRanks } from "./mpi.ts";
export type { Ranks, Ranks as Exchange } from "./ranks.ts";
