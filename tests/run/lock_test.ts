// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { lockFolder } from "../../run/lock.ts";
import { folderWith } from "../helpers.ts";

Deno.test("A file system without locks lets one writer in, and other errors none", {
  ignore: Deno.build.os !== "linux",
}, () => {
  using folder = folderWith({});
  const { prototype } = Deno.FsFile;
  const { tryLockSync } = prototype;
  const lockWith = (error) => {
    prototype.tryLockSync = () => {
      throw error;
    };
    return lockFolder(folder.root, "run");
  };
  try {
    const noLocks = new Error("No locks available (os error 37)");
    const first = lockWith(noLocks);
    assert.throws(() => lockWith(noLocks), /another process/);
    first[Symbol.dispose]();
    lockWith(noLocks)[Symbol.dispose]();
    assert.throws(() => lockWith(new Error("Input/output error (os error 5)")));
    assert.throws(() => lockWith(new TypeError("Not a function")), TypeError);
  } finally {
    prototype.tryLockSync = tryLockSync;
  }
});
