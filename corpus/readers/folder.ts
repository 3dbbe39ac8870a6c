import { join } from "node:path";
import { optionName, quote, quoteSome } from "../../internal/errors.ts";
import { isRunFolder, RUN_MARKS } from "../../internal/run_marks.ts";
import type { InputOptions } from "../input_options.ts";
import { CONVERT, formatOfFile, NOT_TEXT, TO_CONVERT } from "./detect.ts";
import { openingError } from "./file.ts";
import { isPaper, TABLES } from "./formats.ts";

/** Notes about a folder. In small letters, all but the first may be what a document is about. */
const README = /^readme([-_.][a-z]{2})?(\.(txt|md|rst|html))?$/i;
const NOTES =
  /^(LICEN[CS]E(-MIT|-APACHE)?|COPYING|CHANGES|CHANGELOG|AUTHORS|CONTENTS)(\.(txt|md|rst|html))?$/;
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

/**
 * Chooses a folder's format and the files to read, each with its path within the folder and the
 * format that it tells itself, if any. It names and counts those that are left out.
 */
export async function chooseFiles(folder: string, options: InputOptions) {
  const listed = await listFolder(folder, options);
  const all = listed.files.map((inner) => ({ inner, own: formatOfFile(join(folder, inner)) }));
  const isPlainText = ({ inner, own }: typeof all[0]): boolean =>
    !own && !NOT_TEXT.test(inner) && !TO_CONVERT.test(inner);
  const formats = new Set(all.flatMap(({ own }) => own ?? []));
  const [found] = formats;
  // A folder with no documents, and tables of one kind, is read as those.
  const isTables = formats.size === 1 && TABLES.includes(found) && !all.some(isPlainText);
  const format = options.format ?? (isTables ? found : "text");
  // Tables that were saved as plain text are read only where no name says that it is a table.
  const isByName = format === "xlsx" || isPaper(format) ||
    (TABLES.includes(format) && formats.has(format));
  const { files = [], toConvert, others = [] } = Object.groupBy(all, (file) => {
    const isRead = file.own === format || (format === "text" && isPaper(file.own)) ||
      (!isByName && isPlainText(file));
    return isRead ? "files" : TO_CONVERT.test(file.inner) ? "toConvert" : "others";
  });

  const converting = toConvert &&
    `${quoteSome(toConvert.map(({ inner }) => inner), 4)}: ${CONVERT}`;
  if (files.length === 0) {
    const problem = converting
      ? `it holds files such as ${converting}`
      : `it holds no ${format} files: ` +
        (found ? `pass ${optionName("format", found)} to read those it has` : "check the path");
    throw new Error(`Cannot read ${quote(folder)} as ${problem}`);
  }
  const leaving = `Leaving out of ${quote(folder)}`;
  if (converting) options.onNotice?.(`${leaving} ${converting}`);
  const skipped = [...others.map(({ inner }) => inner), ...listed.leftOut];
  if (skipped.length > 0) {
    options.onNotice?.(`${leaving}: ${quoteSome(skipped, 4)}; name a file as an input to read it`);
  }
  return { format, files, leftOut: skipped.length + (toConvert?.length ?? 0) };
}
