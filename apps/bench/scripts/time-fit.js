// Prints the seconds that one fit and its summary take, once the data are in memory.
import { readFileSync } from "node:fs";
import { performance } from "node:perf_hooks";
import { argv, stdout } from "node:process";
import { openTable } from "@dsba/data";
import { fit } from "@dsba/fit";

const { file, column, event, ...options } = JSON.parse(argv[2]);
const table = await openTable(readFileSync(file));
const { columns } = await table.read({
  values: { name: column, type: "number" },
  event: event && { name: event, type: "number" },
});
const started = performance.now();
(await fit({ values: columns.values.values, event: columns.event?.values }, options)).summary();
stdout.write(String((performance.now() - started) / 1000));
