// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { keepScan } from "../../analysis/groups/clusters.ts";
import { breakdowns, estimateEffects } from "../../mod.ts";
import { COLUMNS, speeches, tableOf } from "./tables.ts";

Deno.test("A kept scan spares readings of a table, and changes no answer", async () => {
  const table = tableOf(COLUMNS, speeches({ speakers: 12, each: 8, breadth: 2 }));
  const { rows } = table;
  let readings = 0;
  table.rows = () => {
    readings++;
    return rows();
  };
  async function analyse() {
    const before = readings;
    const answers = [
      await estimateEffects(table, { by: "sex", cluster: "none" }),
      await estimateEffects(table, { by: "sex", cluster: "speaker" }),
      await breakdowns(table, { by: "party", time: "year" }),
      await estimateEffects(table, { by: "party" }),
      await estimateEffects(table, { by: "party", cluster: "none", adjust: "sex" }),
    ];
    return { answers, count: readings - before };
  }
  const plain = await analyse();
  {
    using _ = keepScan(table);
    assert.deepEqual(await analyse(), { ...plain, count: plain.count - 2 });
  }
  assert.deepEqual(await analyse(), plain);
});
