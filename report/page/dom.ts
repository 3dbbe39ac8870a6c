/// <reference lib="dom" />

// Every node of a page is made here, from text nodes and attributes. Nothing is parsed as markup.

export type Child = Node | string | false | null | undefined | readonly Child[];
type Attributes = Record<string, string | number | boolean | ((event: Event) => void)>;

type Part = Child | Attributes;

/**
 * Makes an element from a selector, such as "p.hint", and its attributes and children. A function
 * among the attributes listens to the event of that name.
 */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  ...parts: Part[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag as Tag), [
    { class: classes.join(" ") || false },
    ...parts,
  ]);
}

export function svg(tag: string, ...parts: Part[]): SVGElement {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), parts);
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren();
  build(element, children);
}

/** Adds attributes and children to an element. */
export function build<T extends Element>(element: T, parts: readonly Part[]): T {
  for (const part of parts.filter(Boolean)) {
    if (typeof part === "string" || part instanceof Node) element.append(part);
    else if (Array.isArray(part)) build(element, part);
    else {
      for (const [name, value] of Object.entries(part as Attributes)) {
        if (typeof value === "function") element.addEventListener(name, value);
        else if (value !== false) element.setAttribute(name, String(value));
      }
    }
  }
  return element;
}
