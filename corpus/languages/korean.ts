import { importPackage } from "../../internal/packages.ts";

interface Analyzer {
  analyze(text: string): { tokens: { text: string; pos: string }[] };
}

/** The endings of 하다 that the analyzer often takes for a part of a noun, as in 조용해요. */
const HADA_ENDING = /(?<=..)(?:해[요서]$|했.*|합니.*)/;

/**
 * Gives a word's nouns without particles, or its verb or adjective as dictionaries do. Each word is
 * read alone: given the sentence, the analyzer is no more often right, and splits more words.
 */
export async function loadKorean(): Promise<(form: string, revision?: number) => string> {
  const { Garu } = await importPackage<{ Garu: { load(): Promise<Analyzer> } }>("garu-ko");
  // The library warns of its own deprecated call while it loads.
  const { warn } = console;
  console.warn = (...data) => /^using deprecated param/.test(data[0]) || warn(...data);
  const analyzer = await Garu.load().finally(() => {
    console.warn = warn;
  });

  function read(form: string): string {
    let noun = "";
    for (const { text, pos } of analyzer.analyze(form).tokens) {
      // The tags are the Sejong corpus's: nouns, roots, foreign words and prefixes.
      if (/^(?:NN[GP]|XR|S[LH]|XPN)$/.test(pos)) noun += text;
      else if (noun) break;
      else if (pos === "VV" || pos === "VA") return `${text}다`;
    }
    return noun;
  }

  return (form, revision = 1) => {
    if (!/\p{sc=Hangul}/u.test(form)) return form;
    if (revision < 3) return read(form);
    form = form.replace(HADA_ENDING, "하고");
    let word = read(form);
    // A full stop brings out the ending (E) or particle (J) of what passed for an unknown noun.
    // Where it brings out neither, it only cuts up a name.
    if (word === form && /^[EJ]/.test(analyzer.analyze(`${form}.`).tokens.at(-2)?.pos ?? "")) {
      word = read(`${form}.`) || form;
    }
    return form === `${word}해` ? read(`${word}하고`) : word;
  };
}
