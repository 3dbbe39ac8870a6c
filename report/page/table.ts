// Tables, which all sort by any column and download as CSV.

import { formatCount, formatNumber, formatShare } from "../../internal/format.ts";
import { type Child, fill, html } from "./dom.ts";
import { downloads, type Figure } from "./download.ts";
import { button, onWidth } from "./parts.ts";

/** What a cell sorts by and has in the CSV file. Null is a blank, and sorts last. */
export type Value = string | number | null;

/** Text, or a value and the way to show it. */
export type Cell = string | { readonly value: Value; readonly shown: Child };

/** A column's title, perhaps with a second line that says how to read it. */
export type Column = string | readonly [title: string, note: Child];

type Maybe = number | null | undefined;

const { compare } = new Intl.Collator("en", { numeric: true });

const valueOf = (cell: Cell): Value => typeof cell === "string" ? cell : cell.value;

/** Without the digits that only floating-point arithmetic put there. */
function csvValueOf(cell: Cell): string | number {
  const value = valueOf(cell) ?? "";
  return typeof value === "number" ? Number(value.toPrecision(10)) : value;
}

/** A number in a format, or a dash for no number. */
export function numberCell(value: Maybe, format: (value: number) => string): Cell {
  return Number.isFinite(value)
    ? { value: value!, shown: format(value!) }
    : { value: null, shown: "–" };
}

export const countCell = (value: Maybe): Cell => numberCell(value, formatCount);
export const shareCell = (value: Maybe): Cell => numberCell(value, formatShare);
export const decimalCell = (value: Maybe, decimals: number): Cell =>
  numberCell(value, (value) => formatNumber(value, decimals));

/**
 * Makes a button for each column, which sorts the items by it and then reverses them.
 *
 * @param columns Each column's title, and an item's value in it.
 * @param items The items in their first order, which settles ties.
 * @param show Gets the sorted items, with the column and the direction.
 */
export function sortButtons<Item>(
  columns: readonly { title: Child; valueOf(item: Item): Value }[],
  items: readonly Item[],
  show: (sorted: Item[], column: number, direction: string) => void,
): HTMLElement[] {
  const buttons = columns.map(({ title, valueOf }, column) =>
    button(title, () => {
      const before = buttons[column].dataset.sort;
      // Figures are most often wanted from the top. The first column names or numbers the items.
      const isFigure = column > 0 && items.some((item) => typeof valueOf(item) === "number");
      const sign = (before ? before === "ascending" : isFigure) ? -1 : 1;
      const direction = sign > 0 ? "ascending" : "descending";
      for (const other of buttons) delete other.dataset.sort;
      buttons[column].dataset.sort = direction;
      const sorted = items.toSorted((first, second) => {
        const a = valueOf(first);
        const b = valueOf(second);
        if (a === null || b === null) return Number(a === null) - Number(b === null);
        return sign *
          (typeof a === "number" && typeof b === "number" ? a - b : compare(`${a}`, `${b}`));
      });
      show(sorted, column, direction);
    }, "sort")
  );
  return buttons;
}

/** A table whose first cells head their rows. Where it is too wide, each row becomes a block. */
export function table(
  label: string,
  columns: readonly Column[],
  cells: readonly (readonly Cell[])[],
  className = "",
  figure?: Figure,
): HTMLElement {
  const titles = columns.map((column) => typeof column === "string" ? column : column[0]);
  const classOf = (cell?: Cell) =>
    cell !== undefined && typeof valueOf(cell) === "string" && "prose";
  let rows = cells.map((row) => ({
    row,
    element: html(
      "tr",
      row.map((cell, column) =>
        html(
          column === 0 ? "th" : "td",
          column === 0 ? { scope: "row" } : { "data-title": titles[column] },
          { class: classOf(cell) },
          typeof cell === "string" ? cell : cell.shown,
        )
      ),
    ),
  }));
  const body = html("tbody", rows.map(({ element }) => element));
  const headings: HTMLElement[] = sortButtons(
    columns.map((column, index) => ({
      title: typeof column === "string" ? column : [column[0], html("small", " ", column[1])],
      valueOf: ({ row }) => valueOf(row[index]),
    })),
    rows,
    (sorted, column, direction) => {
      rows = sorted;
      fill(body, rows.map(({ element }) => element));
      for (const heading of headings) heading.ariaSort = null;
      headings[column].ariaSort = direction;
    },
  ).map((control, column) =>
    html("th", { scope: "col", class: classOf(cells[0]?.[column]) }, control)
  );
  const box = html(
    "div",
    { class: `table ${className}`, role: "region", "aria-label": label },
    html("table", html("thead", html("tr", headings)), body),
  );
  onWidth(box, (width) => {
    box.classList.remove("stacked");
    box.classList.toggle("stacked", box.scrollWidth > width);
  });
  return html(
    "div",
    box,
    downloads({
      figure,
      csv: { title: label, rows: () => [titles, ...rows.map(({ row }) => row.map(csvValueOf))] },
    }),
  );
}

/** A table behind "Show the numbers". */
export function numbers(content: Child): HTMLElement {
  return html("details", html("summary", "Show the numbers"), content);
}
