// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { lockFolder } from "../../run/lock.ts";
import { folderWith } from "../helpers.ts";

Deno.test("Only a file system without locks lets a writer in without one", {
  ignore: Deno.build.os !== "linux",
}, () => {
  using folder = folderWith({});
  const { prototype } = Deno.FsFile, { tryLockSync } = prototype;
  const lockWith = (error) => {
    prototype.tryLockSync = () => {
      throw error;
    };
    lockFolder(folder.root, "run")[Symbol.dispose]();
  };
  try {
    lockWith(new Error("No locks available (os error 37)"));
    assert.throws(() => lockWith(new Error("Input/output error (os error 5)")));
    assert.throws(() => lockWith(new TypeError("Not a function")), TypeError);
  } finally {
    prototype.tryLockSync = tryLockSync;
  }
});
