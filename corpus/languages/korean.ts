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

  const tagsOf = (text: string): string =>
    analyzer.analyze(text).tokens.map(({ pos }) => pos).join();

  /** A full stop brings out the ending (E) or particle (J) of what passed for an unknown noun. */
  function withoutEnding(form: string): string {
    const tags = tagsOf(`${form}.`);
    // Where it brings out neither, it only cuts up a name.
    if (!/,[EJ]\w+,SF$/.test(tags)) return form;
    const word = read(`${form}.`) || form;
    // The copula (VCP) may be one syllable, such as 다 or 임, in which nouns end too: 사이다, 클레임.
    const mayBeNoun = word === form.slice(0, -1) && tags.includes("VCP");
    // A noun that the analyzer knows takes a particle: 배우자 is "spouse" before it is "let us learn".
    return mayBeNoun || !form.endsWith("요") && tagsOf(`${form}를`) === "NNG,JKO" ? form : word;
  }

  return (form, revision = 1) => {
    if (!/\p{sc=Hangul}/u.test(form)) return form;
    if (revision < 3) return read(form);
    form = form.replace(HADA_ENDING, "하고");
    let word = read(form);
    if (word === form) word = withoutEnding(form);
    return form === `${word}해` ? read(`${word}하고`) : word;
  };
}
