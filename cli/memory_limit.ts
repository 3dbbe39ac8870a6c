import { dirname, join } from "node:path";

function readOrNothing(path: string): string {
  try {
    return Deno.readTextFileSync(path);
  } catch {
    return "";
  }
}

/**
 * The least memory limit of this process's control group and of all that hold it, or Infinity.
 * Slurm sets a job's limit on a group some levels above the one that a task is in.
 */
export function cgroupLimit(read: (path: string) => string = readOrNothing): number {
  let least = Infinity;
  // Version 2 of cgroups lists no controllers. Version 1 has a tree for each.
  for (const [, controllers, group] of read("/proc/self/cgroup").matchAll(/^\d+:(.*?):(\/.*)$/gm)) {
    if (controllers !== "" && !controllers.split(",").includes("memory")) continue;
    const [root, file] = controllers === ""
      ? ["/sys/fs/cgroup", "memory.max"]
      : ["/sys/fs/cgroup/memory", "memory.limit_in_bytes"];
    for (let path = group;; path = dirname(path)) {
      least = Math.min(least, Number(read(join(root, path, file))) || Infinity);
      if (path === "/") break;
    }
  }
  return least;
}
