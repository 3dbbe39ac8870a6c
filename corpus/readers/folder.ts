import { join } from "node:path";
import { isRunFolder, RUN_MARKS } from "../../internal/run_marks.ts";
import type { InputOptions } from "../input_options.ts";
import { openingError } from "./file.ts";

/** Notes about a folder. In small letters, all but the first may be what a document is about. */
const README = /^readme(\.[a-z]{2})?(\.(txt|md|rst|html))?$/i;
const NOTES = /^(LICEN[CS]E|COPYING|CHANGES|CHANGELOG|AUTHORS|CONTENTS)(\.(txt|md|rst))?$/;
/** What systems, editors, Spark and Hugging Face leave beside the data. */
const HIDDEN = new RegExp(
  String.raw`^(\.|~\$|_(started|committed)_\d)|~$|^(__MACOSX|Thumbs\.db|desktop\.ini|` +
    String.raw`_SUCCESS|(_common)?_metadata|_delta_log|dataset_infos?\.json)$`,
  "i",
);
/** An export of Slack has its messages in subfolders, beside these and other lists about it. */
const SLACK_LISTS = ["channels.json", "users.json"];

/** Lists a folder's files at any depth, in the order of their names' code units, with `/` in paths. */
export async function listFolder(folder: string, options: InputOptions = {}) {
  const files: string[] = [];
  const leftOut: string[] = [];

  async function visit(prefix: string, ancestors: readonly string[]): Promise<void> {
    options.signal?.throwIfAborted();
    const path = join(folder, prefix);
    let entries: Deno.DirEntry[];
    try {
      entries = [...Deno.readDirSync(path)].sort((a, b) => a.name < b.name ? -1 : 1);
    } catch (error) {
      throw openingError(path, error);
    }
    const real = await Deno.realPath(path);
    const names = entries.map(({ name }) => name);
    const isRun = isRunFolder(names);
    const isSlack = SLACK_LISTS.every((list) => names.includes(list)) &&
      entries.some(({ isDirectory }) => isDirectory);
    if (isRun || ancestors.includes(real)) return void leftOut.push(prefix || "./");
    for (const entry of entries) {
      // A run locks its folder before it reads its input, which may be around that folder.
      if (entry.name === RUN_MARKS.lock) continue;
      const name = prefix + entry.name;
      const kind = entry.isSymlink ? await Deno.stat(join(folder, name)).catch(() => null) : entry;
      const isNote = !options.keepSkipped &&
        (isSlack || README.test(entry.name) || NOTES.test(entry.name));
      if (HIDDEN.test(entry.name)) leftOut.push(name);
      else if (kind?.isDirectory) await visit(`${name}/`, [...ancestors, real]);
      else (kind?.isFile && !isNote ? files : leftOut).push(name);
    }
  }

  await visit("", []);
  return { files, leftOut };
}
