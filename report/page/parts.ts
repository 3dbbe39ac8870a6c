// The building blocks that all pages share.

import type { Heading } from "../page_data.ts";
import { type Child, html } from "./dom.ts";

type Fact = readonly [label: Child, value: string, hint?: string];

export function masthead(
  kicker: string,
  { title, source }: Heading,
  ...rest: Child[]
): HTMLElement {
  return html(
    "header",
    html("p.kicker", `Polya · ${kicker}`),
    html("h1", title),
    source && hint(source),
    rest,
  );
}

export function facts(list: readonly (Fact | false)[]): HTMLElement {
  return html(
    "dl.facts",
    list.map((fact) =>
      fact &&
      html("div", html("dt", fact[0]), html("dd", fact[1], fact[2] && html("small", ` ${fact[2]}`)))
    ),
  );
}

export function section(id: string, title: string, ...children: Child[]): HTMLElement {
  return html("section", { id }, html("h2", title), children);
}

export function card(title: Child, ...children: Child[]): HTMLElement {
  return html("div.card", title && html("h3", title), children);
}

export function hint(...children: Child[]): HTMLElement {
  return html("p.hint", children);
}

export function button(label: Child, click: () => void, className = ""): HTMLButtonElement {
  return html("button", { class: className, click }, label);
}

export function tag(text: string, isWarning = true): HTMLElement {
  return html(isWarning ? "span.tag.warning" : "span.tag", text);
}

/** A part of the topic's view, under a heading. */
export function block(title: string, ...children: Child[]): HTMLElement {
  return html("div.block", html("h3", title), children);
}

/** Calls `fit` once an element is shown, and whenever its width changes. */
export function onWidth(element: HTMLElement, fit: (width: number) => void): void {
  let fitted = 0;
  new ResizeObserver(() =>
    // A task for each element lets the page appear, and answer, before all are done.
    setTimeout(() => {
      if (element.clientWidth === 0 || element.clientWidth === fitted) return;
      fitted = element.clientWidth;
      fit(fitted);
    })
  ).observe(element);
}

/** A menu that starts at the option with the largest size, and calls `change` for another. */
export function menu(options: string[], sizes: number[], change: () => void): HTMLSelectElement {
  const select = html("select", { change }, options.map((option) => html("option", option)));
  select.selectedIndex = sizes.indexOf(Math.max(...sizes));
  return select;
}

/**
 * Draws the first items into a list, and gives the button that adds more of them.
 *
 * @param counts How many to draw at first, and then at each click.
 */
export function showSome<Item>(
  list: HTMLElement,
  items: readonly Item[],
  counts: [first: number, more: number],
  noun: string,
  draw: (item: Item) => HTMLElement,
): HTMLElement {
  const more = button(`Show more ${noun}`, () => {
    const [first] = show(counts[1]);
    (first.querySelector("button") ?? first).focus();
  }, "more");
  function show(count: number): HTMLElement[] {
    const added = items.slice(list.childElementCount).slice(0, count).map(draw);
    list.append(...added);
    more.hidden = list.childElementCount === items.length;
    return added;
  }
  show(counts[0]);
  return more;
}
