// Takes out of raw text what is certain to be markup. Whatever a person may have meant as words stays.

import { decodeHTMLStrict } from "npm:entities@8.1.0/decode";
import { BREAK, type Edit, EditedText } from "./edited_text.ts";
import { REVISION } from "./normalize.ts";
import { OLD_MARKUP } from "./old_markup.ts";

const NAME = String.raw`[a-z][\w:.-]*`;
/** An attribute's value, which may lack its closing quote at the end of the tag. */
const VALUE = String.raw`\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+|["'][^\s"'<>]*(?=>))`;
/**
 * The start of a comment, a declaration, or what has the form of a tag. An HTML parser would take
 * far more: to a browser, `T<Tc … T>Tc` is a tag too.
 */
const TAG = new RegExp(
  String.raw`<!--|<(?:!doctype |\?xml|!\[(?:end)?if)[^<>]*>|` +
    String.raw`<(\/?)(${NAME})((?:(?:\s+|(?<=["']))[\w:@.-]+(?:${VALUE})?)*)\s*(\/?)>`,
  "gi",
);
const CLOSING = new RegExp(String.raw`<\/(${NAME})\s*>|-->`, "gi");
const ATTRIBUTE = new RegExp(
  String.raw`\s(?:[\w:-]+${VALUE}|(?:nowrap|noshade|controls|open|hidden|async|defer)\b)`,
  "gi",
);
/** Elements that are often left open, and whose names nobody puts in angle brackets as words. */
const OFTEN_OPEN =
  /^(?:[abipu]|[bht]r|[ou]l|li|t[dh]|d[dt]|h[1-6]|em|div|img|wbr|span|font|html|body|meta|strong)$/;
/** Elements that may start or end within a word. */
const WITHIN_WORD = /^(?:[biu]|em|strong|mark|small|big|font|wbr|sub|ruby|r[btp])$/;
const WITHIN_SENTENCE = /^(?:[aq]|span|abbr|code|cite|sup)$/;
/** Tells a script or a style sheet from a sentence that names both of its tags. */
const CODE = /[{=]|\w\(|@import/;
/** Where HTML has these, an escaped tag is one that its author wrote about. */
const SHOWS_TAGS = /<(?:p|pre|code)[\s>]/i;
/** Exports often escape an entity twice. */
const ENTITY = /&(?:amp;){0,3}(#?\w{1,32};)/g;

/** What a site, a database or a transcriber puts where there is no text. */
const PLACEHOLDER = new RegExp(
  String.raw`\[ ?(?:removed|deleted|redacted|music|applause|laughter|inaudible|crosstalk|sic|` +
    String.raw`edit|citation needed|no (?:abstract|text|title)(?: available| given)?) ?\]`,
  "gi",
);
/** A chat export's placeholders, and the brackets of XML's CDATA. */
const NOT_TAG = /<(?:media|image|video) omitted>|<!\[CDATA\[|\]\]>/gi;
/** A phone's signature has too few words to be found as boilerplate. */
const SIGNATURE = new RegExp(
  "Sent from my(?: (?:iPhone|iPad|Android|BlackBerry|Samsung|Galaxy|Huawei|Windows|Verizon|" +
    String.raw`Wireless|mobile|device|tablet|(?:smart)?[Pp]hone)){1,4}\.?(?=[ \t]*$)`,
  "gm",
);
/** Line ends as programs and Excel escape them. TeX's `\nu` and `\ref` are none. */
const ESCAPED_LINE_END = /\\r\\n|\\n(?![a-z])|_x000[AD]_/g;
/**
 * Aozora Bunko's readings, the bar before a word that has one, and its editors' notes. Titles come
 * in the same brackets, so a reading is hiragana after a kanji, or kana after such a bar.
 */
const RUBY = new RegExp(
  String.raw`《(?:(?<=\p{sc=Han}.)[\p{sc=Hiragana}ー]+|(?<=｜[^｜《\n]{1,30}.)[ぁ-ー]+)》|` +
    String.raw`｜(?=[^｜《\n]{1,30}《)|※?［＃[^［］\n]*］`,
  "gu",
);

/**
 * Images and attachments in Jira, Markdown, MediaWiki and mail, Jira's mentions, and a terminal's
 * colour codes. An image has a file's name or an address, which tells it from words between
 * exclamation marks.
 */
const EMBEDDED = new RegExp(
  String
    .raw`!(?:(?<!\S!)(?=\S)[^!|\n]{1,200}|[^\s!|]{1,200})\.(?:png|jpe?g|gif|svg|webp|bmp|mp4|mov)` +
    String.raw`(?:\|[^!\n]{0,400})?!|!\[[^[\]\n]{0,200}\]\((?=[^\s()]*[./])[^\s()]*\)|` +
    String.raw`\[(?:~[a-z][\w:.@-]+|cid:[\w.@-]+|(?:\^|image: )[^[\]\n]{1,200}\.\w{2,4})\]|` +
    String
      .raw`\[\[(?:File|Image):[^[\]|\n]{1,200}(?:\|(?:thumb|left|right|center|\d+px)(?=[|\]]))*|` +
    String.raw`\|smart-(?:link|card)\]|\x1b\[[\d;]*m`,
  "gi",
);
/** Jira's blocks, which are markup only in pairs. TeX's `\end{quote}` is none. */
const BLOCK = /\{(?<!\\[a-z]{1,12}.)(code|noformat|quote|color|panel)(?::[^{}\n]*)?\}/g;
/** A forum's tags, which are markup only in a text that closes them. */
const BBCODE = /\[\/?(code|quote|color|size|url|img)(?:=[^[\]\n]*)?\]/gi;

/** The fields above a Markdown text, in YAML or TOML. Their values, such as the title, are words. */
const FRONT_MATTER = /^(---|\+\+\+)\r?\n(?=[a-z][\w-]* ?[:=])[^]{0,4000}?\n\1\r?\n/;
/** An indented line may be the prose of a long value. */
const FIELD_NAME = /^[a-z][\w-]*(?::(?=\s)| =)/gm;
/** A class as fastText marks it, which would put the answer into the topics. */
const CLASS_LABEL = /__label__[^\s,;|，、]+/g;

const MARKUP = { PLACEHOLDER, SIGNATURE, RUBY, tagEdits };

/**
 * Removes tags, placeholders and ruby, and decodes entities, as a model's steps say. Saved models
 * must get the same words, so any change here needs a new revision.
 */
export function withoutMarkup(
  text: string,
  { revision = 1, keepMarkup }: { revision?: number; keepMarkup?: boolean } = {
    revision: REVISION,
  },
): EditedText {
  const edited = new EditedText(text);
  if (keepMarkup) return edited;
  const markup = revision < 3 ? OLD_MARKUP : MARKUP;
  removeTags(edited, markup);
  if (text.includes("&")) {
    const hasDecoded = edited.replace(ENTITY, (match) => decodeHTMLStrict(`&${match[1]}`));
    // Feeds hold their HTML escaped.
    if (hasDecoded && (revision < 3 || !SHOWS_TAGS.test(text))) removeTags(edited, markup);
  }
  if (revision >= 3) {
    removeFieldNames(edited);
    removeWikiMarkup(edited);
  }
  if (text.includes("[")) edited.replace(markup.PLACEHOLDER, () => BREAK);
  if (text.includes("Sent from my")) edited.replace(markup.SIGNATURE, () => BREAK);
  if (text.includes("\\") || text.includes("_x0")) edited.replace(ESCAPED_LINE_END, () => "\n");
  if (text.includes("《") || text.includes("［")) edited.replace(markup.RUBY, () => "");
  return edited;
}

function removeFieldNames(edited: EditedText): void {
  const end = FRONT_MATTER.exec(edited.text)?.[0].length;
  if (end) edited.replace(FIELD_NAME, (match) => match.index < end ? BREAK : match[0]);
  if (edited.text.includes("__label__")) edited.replace(CLASS_LABEL, () => BREAK);
}

function removeWikiMarkup(edited: EditedText): void {
  if (edited.text.includes("!") || edited.text.includes("[")) edited.replace(EMBEDDED, () => BREAK);
  if (edited.text.includes("[/")) {
    const tags = new Set(edited.text.toLowerCase().match(BBCODE));
    edited.replace(BBCODE, ([tag, name]) => tags.has(`[/${name.toLowerCase()}]`) ? " " : tag);
  }
  if (!edited.text.includes("{")) return;
  const names = Array.from(edited.text.matchAll(BLOCK), (match) => match[1]);
  const paired = [...new Set(names)].filter((name) =>
    names.indexOf(name) < names.lastIndexOf(name)
  );
  edited.replace(BLOCK, ([block, name]) => paired.includes(name) ? " " : block);
}

function removeTags(edited: EditedText, { tagEdits }: typeof MARKUP): void {
  if (!edited.text.includes("<")) return;
  edited.replace(NOT_TAG, () => BREAK);
  edited.apply(tagEdits(edited.text));
}

function tagEdits(text: string): Edit[] {
  // For each name, where its closing tags start and end, the first one last. A comment has no name.
  // Node 20, in which models run too, has no `Map.groupBy`.
  const closings = new Map<string, RegExpExecArray[]>();
  for (const match of [...text.matchAll(CLOSING)].reverse()) {
    const name = match[1]?.toLowerCase() ?? "";
    if (!closings.has(name)) closings.set(name, []);
    closings.get(name)!.push(match);
  }
  const nextClosing = (name: string, from: number): RegExpExecArray | undefined => {
    const list = closings.get(name) ?? [];
    while (list.length > 0 && list.at(-1)!.index < from) list.pop();
    return list.at(-1);
  };
  const edits: Edit[] = [];
  let proseUntil = 0;
  TAG.lastIndex = 0;
  for (let match = TAG.exec(text); match; match = TAG.exec(text)) {
    const [tag, slash, anyCase = "", attributes, selfClosing] = match;
    const name = anyCase.toLowerCase();
    let end = TAG.lastIndex;
    const closing = slash || selfClosing ? undefined : nextClosing(name, end);
    if (tag === "<!--") {
      if (!closing) continue;
      end = closing.index + closing[0].length;
    } else if (name && !isTag(name, attributes, Boolean(slash || selfClosing || closing))) continue;
    else if (closing && (name === "script" || name === "style") && end > proseUntil) {
      if (CODE.test(text.slice(end, closing.index))) end = closing.index;
      else proseUntil = closing.index;
    } else if (!slash && (name === "rt" || name === "rp") && nextClosing("ruby", end)) {
      end = text.indexOf("<", end);
    }
    const gap = WITHIN_WORD.test(name) ? "" : WITHIN_SENTENCE.test(name) ? " " : BREAK;
    edits.push({ start: match.index, end, text: gap });
    TAG.lastIndex = end;
  }
  return edits;
}

/** Whether what has the form of a tag is one. `a<b and c>d` and `List<String>` are not. */
function isTag(name: string, attributes: string, isClosed: boolean): boolean {
  if (/=\s*["']/.test(attributes)) return true;
  const hasWords = /\w/.test(attributes.replace(ATTRIBUTE, ""));
  return !hasWords && (isClosed || OFTEN_OPEN.test(name) || /^r[tp]$/.test(name));
}
