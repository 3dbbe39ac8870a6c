// Markup as models before revision 3 read it. They must get the same words, so nothing here changes.

import { decodeHTMLStrict } from "npm:entities@8.1.0/decode";
import { Tokenizer as HtmlTokenizer } from "npm:htmlparser2@12.0.0";
import { type Edit, EditedText } from "./edited_text.ts";

/** Ends a phrase, as a blank line does. */
const BREAK = "\n\n";

/** Signs of HTML or XML that `a <b` or `<ann@example.org>` do not give. */
const HTML =
  /<\/[a-z][\w:-]*\s*>|<(?:br|p|hr|li|b|i|html|body)\s*\/?>|<[a-z][\w:-]*\s+[\w:-]+=[^<>]*>|<!(?:--|doctype)/i;
/** A browser would hide the rest of the text behind a `<` that is never closed. */
const UNCLOSED = /<(?=[a-z/?])(?![^<>]*>)/gi;
const HIDDEN_ELEMENTS = new Set(["script", "style", "rt", "rp"]);
/** Elements that may start or end within a word. */
const WITHIN_WORD = new Set(
  "b i u em strong mark small big font wbr ruby rb rt rp".split(" "),
);
const WITHIN_SENTENCE = new Set(["a", "span", "abbr", "code", "cite", "q"]);
/** Exports often escape an entity twice. */
const ENTITY = /&(?:amp;){0,3}(#?\w{1,32};)/g;

/** What a site, a database or a transcriber puts where there is no text. */
const PLACEHOLDER = new RegExp(
  String.raw`\[(?:(?<=^[ \t]{0,9}.) ?[\p{L}'-]{1,20}(?: [\p{L}'-]{1,20}){0,3} ?\](?=[ \t]*$)|` +
    String.raw`(?:removed|deleted|redacted|music|applause|laughter|inaudible|crosstalk|sic|` +
    String.raw`edit|citation needed)\])`,
  "gimu",
);
/** A chat export's placeholders, and the brackets of XML's CDATA, which HTML takes for a comment. */
const NOT_TAG = /<(?:media|image|video) omitted>|<!\[CDATA\[|\]\]>/gi;
/** A phone's signature has too few words to be found as boilerplate. */
const SIGNATURE = /Sent from my(?: \w{1,20}){1,3}\.?(?=[ \t]*$)/gm;
/** Line ends as programs and Excel escape them. TeX's `\nu` and `\ref` are none. */
const ESCAPED_LINE_END = /\\r\\n|\\n(?![a-z])|_x000[AD]_/g;
/** Aozora Bunko's readings after kanji, the bar before such a word, and its editors' notes. */
const RUBY =
  /《[\p{sc=Hiragana}\p{sc=Katakana}ー・]+》|｜(?=[^｜《\n]{1,30}《)|※?［＃[^［］\n]*］/gu;

/** Removes tags, placeholders and ruby, and decodes entities. */
export function withoutOldMarkup(text: string): EditedText {
  const edited = new EditedText(text);
  removeTags(edited);
  if (text.includes("&")) {
    const hasDecoded = edited.replace(ENTITY, (match) => decodeHTMLStrict(`&${match[1]}`));
    // Feeds hold their HTML escaped.
    if (hasDecoded) removeTags(edited);
  }
  if (text.includes("[")) edited.replace(PLACEHOLDER, () => BREAK);
  if (text.includes("Sent from my")) edited.replace(SIGNATURE, () => BREAK);
  if (text.includes("\\") || text.includes("_x0")) edited.replace(ESCAPED_LINE_END, () => "\n");
  if (text.includes("《") || text.includes("［")) edited.replace(RUBY, () => "");
  return edited;
}

function removeTags(edited: EditedText): void {
  if (!edited.text.includes("<")) return;
  edited.replace(NOT_TAG, () => BREAK);
  if (!HTML.test(edited.text)) return;
  edited.apply(tagEdits(edited.text.replace(UNCLOSED, "(")));
}

/** Edits that leave only the text that a browser shows, and whatever follows the last whole tag. */
function tagEdits(html: string): Edit[] {
  const edits: Edit[] = [];
  let shownUntil = 0;
  let readUntil = 0;
  let gap = "";
  let isHidden = false;
  const show = (start: number, end: number): void => {
    if (start > shownUntil) edits.push({ start: shownUntil, end: start, text: gap });
    shownUntil = readUntil = end;
    gap = "";
  };
  const onName = (start: number, end: number, opens: boolean): void => {
    const name = html.slice(start, end).toLowerCase();
    if (!WITHIN_WORD.has(name) && gap !== BREAK) gap = WITHIN_SENTENCE.has(name) ? " " : BREAK;
    isHidden = opens && HIDDEN_ELEMENTS.has(name);
    if (!opens) readUntil = html.indexOf(">", end) + 1 || html.length;
  };
  const onTagEnd = (last: number): void => void (readUntil = last + 1);
  const onOther = (_: number, last: number): void => void (last < html.length && onTagEnd(last));
  const ignore = (): void => {};
  // The library's parser would also nest the elements, in time that grows with their depth. Its
  // decoder of entities is a dependency whose version may vary, so the pinned one is used instead.
  const tokenizer = new HtmlTokenizer({ decodeEntities: false, recognizeSelfClosing: true }, {
    ontext: (start, end) => isHidden || show(start, end),
    onopentagname: (start, end) => onName(start, end, true),
    onclosetag: (start, end) => onName(start, end, false),
    onopentagend: onTagEnd,
    onselfclosingtag(last) {
      isHidden = false;
      onTagEnd(last);
    },
    oncomment: onOther,
    oncdata: onOther,
    ondeclaration: onOther,
    onprocessinginstruction: onOther,
    onattribdata: ignore,
    onattribentity: ignore,
    onattribend: ignore,
    onattribname: ignore,
    ontextentity: ignore,
    onend: ignore,
  });
  tokenizer.write(html);
  tokenizer.end();
  show(readUntil, html.length);
  return edits;
}
