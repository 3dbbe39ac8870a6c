/** This release's version, as in deno.json. */
export const VERSION = "0.3.0";

/** The oldest Deno that works. Earlier ones lack `tryLockSync`, which keeps a folder to one writer. */
const OLDEST_DENO = [2, 7];

/** Says what to do if a version of Deno is too old, and gives undefined if it will do. */
export function denoProblem(version: string): string | undefined {
  const [major, minor] = version.split(".").map(Number);
  if (major > OLDEST_DENO[0] || (major === OLDEST_DENO[0] && minor >= OLDEST_DENO[1])) return;
  const oldest = OLDEST_DENO.join(".");
  return `Cannot run on Deno ${version}, as Polya needs ${oldest} or later: run "deno upgrade"`;
}
