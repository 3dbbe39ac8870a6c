import type { PageData } from "./page_data.ts";

/** JSON that cannot end the script element that holds it. */
export function serializeData(data: PageData): string {
  return JSON.stringify(data).replaceAll("<", "\\u003c");
}
