// Markup as models before revision 3 read it. They must get the same words, so nothing here changes.

import { Tokenizer as HtmlTokenizer } from "npm:htmlparser2@12.0.0";
import { BREAK, type Edit } from "./edited_text.ts";

/** Signs of HTML or XML that `a <b` or `<ann@example.org>` do not give. */
const HTML =
  /<\/[a-z][\w:-]*\s*>|<(?:br|p|hr|li|b|i|html|body)\s*\/?>|<[a-z][\w:-]*\s+[\w:-]+=[^<>]*>|<!(?:--|doctype)/i;
/** A browser would hide the rest of the text behind a `<` that is never closed. */
const UNCLOSED = /<(?=[a-z/?])(?![^<>]*>)/gi;
const HIDDEN_ELEMENT = /^(?:script|style|r[tp])$/;
/** Elements that may start or end within a word. */
const WITHIN_WORD = /^(?:[biu]|em|strong|mark|small|big|font|wbr|ruby|r[btp])$/;
const WITHIN_SENTENCE = /^(?:[aq]|span|abbr|code|cite)$/;

/** What a site, a database or a transcriber puts where there is no text. */
const PLACEHOLDER = new RegExp(
  String.raw`\[(?:(?<=^[ \t]{0,9}.) ?[\p{L}'-]{1,20}(?: [\p{L}'-]{1,20}){0,3} ?\](?=[ \t]*$)|` +
    String.raw`(?:removed|deleted|redacted|music|applause|laughter|inaudible|crosstalk|sic|` +
    String.raw`edit|citation needed)\])`,
  "gimu",
);
/** A phone's signature has too few words to be found as boilerplate. */
const SIGNATURE = /Sent from my(?: \w{1,20}){1,3}\.?(?=[ \t]*$)/gm;
/** Aozora Bunko's readings after kanji, the bar before such a word, and its editors' notes. */
const RUBY =
  /《[\p{sc=Hiragana}\p{sc=Katakana}ー・]+》|｜(?=[^｜《\n]{1,30}《)|※?［＃[^［］\n]*］/gu;

/** What differs from the markup of later revisions. */
export const OLD_MARKUP = { PLACEHOLDER, SIGNATURE, RUBY, tagEdits };

/** Edits that leave only the text that a browser shows, and whatever follows the last whole tag. */
function tagEdits(text: string): Edit[] {
  if (!HTML.test(text)) return [];
  const html = text.replace(UNCLOSED, "(");
  const edits: Edit[] = [];
  let shownUntil = 0;
  let readUntil = 0;
  let gap = "";
  let isHidden = false;
  const show = (start: number, end: number): void => {
    if (start > shownUntil) edits.push({ start: shownUntil, end: start, text: gap });
    shownUntil = end;
    readUntil = end;
    gap = "";
  };
  const onName = (start: number, end: number, opens: boolean): void => {
    const name = html.slice(start, end).toLowerCase();
    if (!WITHIN_WORD.test(name) && gap !== BREAK) gap = WITHIN_SENTENCE.test(name) ? " " : BREAK;
    isHidden = opens && HIDDEN_ELEMENT.test(name);
    if (!opens) readUntil = html.indexOf(">", end) + 1 || html.length;
  };
  const onTagEnd = (last: number): void => {
    readUntil = last + 1;
  };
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
