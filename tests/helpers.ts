// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { plantedLines, randomSource, urn } from "../bench/planted.ts";

export { folderWith } from "./corpus/helpers.ts";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const POLYA = [Deno.execPath(), "run", "-A", `${ROOT}mod.ts`];

export function assertNear(actual, expected, tolerance, what = "value") {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${what} is ${actual}, not ${expected} ± ${tolerance}`,
  );
}

export const sum = (values) => [...values].reduce((total, value) => total + value, 0);

/** Documents with realistic word frequencies, of uneven lengths. */
export function zipfDocuments(documents = 200, length = 60, topics = 5, words = 400) {
  return [...plantedLines({ documents, length, topics, words })]
    .map((line, index) => line.split(" ").slice(0, 1 + (index * 37) % length));
}

/** Documents of topics that have no word in common. Word 3 of topic 2 is `t2w3`. */
export function separateTopics(topics, documents, length = 40, seed = 0) {
  const random = randomSource(seed);
  const pick = (count) => Math.floor(random() * count);
  return Array.from({ length: documents }, () => {
    const nextTopic = urn(random, 0.8, () => pick(topics));
    return Array.from({ length }, () => `t${nextTopic()}w${Math.min(pick(30), pick(30))}`);
  });
}

/** Runs a command to its end. */
export async function run([command, ...args], { input, ...options } = {}) {
  const stdin = input === undefined ? "null" : "piped";
  const child = new Deno.Command(command, {
    args,
    stdin,
    stdout: "piped",
    stderr: "piped",
    ...options,
  }).spawn();
  const writing = input === undefined ? undefined : new Blob([input]).stream().pipeTo(child.stdin);
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), writing]);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Runs the command line in a folder, and checks its exit status. */
export async function polya(folder, line, { status = 0, ...options } = {}) {
  const args = typeof line === "string" ? line.split(" ") : line;
  const result = await run([...POLYA, ...args], { cwd: folder.root, ...options });
  assert.equal(result.code, status, `${line}\n${result.stderr}`);
  return result;
}

export const linesFile = (documents) => documents.map((tokens) => `${tokens.join(" ")}\n`).join("");

/** Waits until a condition holds. */
export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 12_000, `Gave up waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

/** A file's size, or 0 if it is not there. */
export function sizeOf(path) {
  try {
    return Deno.statSync(path).size;
  } catch {
    return 0;
  }
}

/** The table that the examples of the manual and the help read. */
export function reviews(count) {
  const themes = [
    "battery charger screen phone cable",
    "pizza pasta waiter wine dessert",
    "hotel room bed pool lobby",
  ];
  const random = randomSource(count);
  const rows = Array.from({ length: count }, (_, row) => {
    const words = Array.from(
      { length: 12 },
      () => themes[row % 3].split(" ")[Math.floor(5 * random())],
    );
    return `r${row},The ${words.join(" and ")},${["North", "South"][row % 2]},2024-0${
      1 + row % 9
    }-15,${1 + row % 5}`;
  });
  return ["id,Review,Shop,Date,Stars", ...rows].join("\n");
}
