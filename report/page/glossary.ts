import { html } from "./dom.ts";

const MEANINGS = {
  Token: "One use of a word. A topic's size is its share of all the tokens that were kept.",
  Coherence:
    "How often a topic's top words are found in the same documents. NPMI runs from −1 to 1, with 0 for chance. UMass is better nearer 0. A dull topic can score well, so read it too.",
  Stability:
    "How much of a topic comes back when the analysis is repeated from another random start, from 0 to 1. Solid topics come back over nine times in ten.",
  Relevance:
    "The order of a topic's words. At λ = 1 its most frequent come first, and at λ = 0 those that are most its own.",
  Diversity:
    "The share of all topics' top words that are distinct. Near 1, topics seldom repeat one another.",
  Perplexity:
    "How surprised the model is by the words. Compare it only between models with one vocabulary. Training perplexity flatters a model; held-out perplexity, of documents that it never saw, does not.",
};

/** Some text that links to the meaning of a term. */
export function term(name: keyof typeof MEANINGS, text: string = name): HTMLElement {
  return html("a.term", { href: `#term-${name}`, title: MEANINGS[name] }, text);
}

export function glossary(): HTMLElement {
  return html(
    "dl.glossary",
    Object.entries(MEANINGS).map(([name, meaning]) =>
      html("div", { id: `term-${name}` }, html("dt", name), html("dd", meaning))
    ),
  );
}
