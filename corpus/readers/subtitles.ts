// SubRip, WebVTT and YouTube's SubViewer files.

import { countOf } from "../../internal/format.ts";
import { sum } from "../../internal/mean.ts";
import { wholeText } from "./file.ts";
import { type OpenFile, type Records, skip } from "./record.ts";

/** The line of a cue that says when it is shown. Teams writes `0:0:3.490`. */
const CUE_TIMES = /^\s*((?:\d+:)?\d+:\d\d?[,.]\d+)(?: *--> *\d|,\d+:\d\d:\d\d\.\d+\s*$)/;
/** A cue that runs into the next, without the blank line between them. */
const UNENDED_CUE = /-->.{0,200}\n(?: *\S.*\n){0,9}?(?=(?:\d+\n)?[\d:.,]+ *-->)/g;
/** A subtitle's styling, speaker and times. Other text in angle brackets is shown. */
const CUE_TAG =
  /<\/?(?:[biuc]|ruby|rt)(?:\.[\w.-]+)?>|<\/?(?:v|lang|font)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}/gi;
const VOICE = /<v(?:\.[\w.-]+)? ([^<>]+)>/;
/** What may be a speaker's name, as Zoom puts it before a cue. */
const LABEL = /^([^:]{1,80}):\s/;
const FULL_NAME = /^\p{Lu}\S* \p{Lu}/u;

interface Cue {
  readonly start: string;
  speaker?: string;
  lines: string[];
}

/** Whether the first lines of a file have a subtitle's times. */
export function hasCues(lines: string[]): boolean {
  return lines.slice(0, 30).some((line) => CUE_TIMES.test(line));
}

/** Reads a document from each cue, with its time and its speaker as columns. */
export async function* readSubtitles(file: OpenFile): Records {
  const place = file.schema.place("start");
  yield (await readCues(file)).map(({ start, speaker, lines }) => {
    const values: string[] = [];
    values[place] = start;
    if (speaker) values[file.schema.place("speaker")] = speaker;
    return { text: lines.join("\n"), values };
  });
}

/** Reads the cues that show something new. */
export async function readCues(file: OpenFile): Promise<Cue[]> {
  const cues: Cue[] = [];
  let notes = 0;
  let start = "";
  const text = (await wholeText(file)).replace(/\r\n?/g, "\n").replace(UNENDED_CUE, "$&\n");
  for (const block of text.split(/\n\s*\n/)) {
    const lines = block.trim().split("\n");
    const at = lines.findIndex((line) => CUE_TIMES.test(line));
    if (at < 0 && /^(WEBVTT\b|(STYLE|REGION)\s*$)/.test(lines[0])) continue;
    if (at < 0 && /^NOTE(\s|$)/.test(lines[0]) && !file.options.keepSkipped) {
      notes++;
      continue;
    }
    // YouTube leaves a blank line between a cue's times and its text.
    start = CUE_TIMES.exec(lines[at] ?? "")?.[1] ?? start;
    // Only the one line before the times can be the cue's name.
    const before = at < 2 || lines[0].startsWith("WEBVTT") ? [] : lines.slice(0, at - 1);
    for (const turn of [...before, ...lines.slice(at + 1)].join("\n").split(/(?=<v[ .])/)) {
      const shown = turn.replace(CUE_TAG, "").trim();
      const speaker = VOICE.exec(turn)?.[1];
      if (shown) cues.push({ start, speaker, lines: shown.split("\n").map((line) => line.trim()) });
    }
  }
  skip(file, "subtitleNotes", notes, `${countOf(notes, "note")} in ${file.source}`);
  const fresh = file.options.keepSkipped ? cues : withoutRepeats(cues, file);
  moveLabels(fresh);
  return fresh;
}

/**
 * Rolling captions start each cue with the last lines of the one before. People repeat themselves
 * too, so lines go only where most cues do that, and some then go on.
 */
function withoutRepeats(cues: Cue[], file: OpenFile): Cue[] {
  const repeats = cues.map(({ lines }, at) =>
    [3, 2, 1].find((count) =>
      count <= lines.length &&
      lines.slice(0, count).join("\n") === cues[at - 1]?.lines.slice(-count).join("\n")
    ) ?? 0
  );
  const rolls = cues.some(({ lines }, at) => repeats[at] > 0 && repeats[at] < lines.length);
  if (!rolls || repeats.filter(Boolean).length <= cues.length / 2) return cues;
  const count = sum(repeats);
  skip(file, "rollingLines", count, `${countOf(count, "repeated line")} in ${file.source}`);
  return cues.map((cue, at) => ({ ...cue, lines: cue.lines.slice(repeats[at]) }))
    .filter(({ lines }) => lines.length > 0);
}

/**
 * Takes labels as speakers where three cues in four have one, and of five or more, most come again.
 * A label that comes once may be "Warning", so it has to look like a full name.
 */
function moveLabels(cues: Cue[]): void {
  const labels = cues.map(({ speaker, lines }) =>
    speaker ? undefined : LABEL.exec(lines[0])?.[1].replace(/\s/g, " ")
  );
  const uses = Map.groupBy(labels, (label) => label);
  const recurs = (label?: string): unknown => label && uses.get(label)!.length > 1;
  const names = labels.map((label) => (recurs(label) || FULL_NAME.test(label ?? "")) && label);
  if (cues.length > 4 && labels.filter(recurs).length < cues.length / 2) return;
  if (names.filter(Boolean).length < 0.75 * cues.length) return;
  names.forEach((name, at) => {
    if (!name) return;
    cues[at].speaker = name;
    cues[at].lines[0] = cues[at].lines[0].replace(LABEL, "");
  });
}
