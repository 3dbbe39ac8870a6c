/**
 * A copy of a string, to keep for long. One that was cut from a larger string holds all of that in
 * memory. `structuredClone` gives a bare string back as it is, but copies one in an array.
 */
export function detached(text: string): string {
  return structuredClone([text])[0];
}
