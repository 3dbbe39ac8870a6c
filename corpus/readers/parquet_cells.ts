// Writes Parquet's typed values as a CSV file of the same table would have them.

import type { SchemaElement } from "npm:hyparquet@1.35.0";

/** Turns a value that is not null into a cell. */
export type CellWriter = (value: never) => string;

/** A day, with its time unless that is midnight. */
export function dateCell(date: Date): string {
  return date.toJSON()?.replace(/(T00:00:00)?\.000Z|Z/, "") ?? "";
}

/** The writer for a column that needs one of its own. `zone` is the time zone that pandas noted. */
export function cellWriter(element: SchemaElement, zone?: string): CellWriter | undefined {
  const { type, converted_type, logical_type, scale = 0 } = element;
  if (converted_type === "DECIMAL" && scale <= 100) {
    // Without its type, the value comes as an integer and keeps every digit.
    element.converted_type = undefined;
    return (value: Uint8Array | bigint | number) => {
      const integer = value instanceof Uint8Array
        ? BigInt.asIntN(8 * value.length, BigInt(`0x0${value.toHex()}`))
        : value;
      const [, sign, unsigned] = /(-?)(.*)/.exec(String(integer))!;
      const digits = unsigned.padStart(scale + 1, "0");
      return sign + (scale ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits);
    };
  }
  if (type === "FLOAT") {
    return (value: number) => {
      const short = Number(value.toPrecision(7));
      return String(Math.fround(short) === value ? short : Number(value.toPrecision(9)));
    };
  }
  if (logical_type?.type === "TIME") {
    const perMillisecond = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 }[logical_type.unit];
    return (value: bigint) => new Date(Number(value) / perMillisecond).toJSON().slice(11, 19);
  }
  // A date stays the one where it was written.
  if (zone && /^[A-Z]\w+\/|^[-+]\d/.test(zone)) {
    return (date: Date) => date.toTemporalInstant().toString({ timeZone: zone });
  }
}
