// node read-csv.js READER FILE: streams a one-column CSV through dsba's reader, or through the parser under it.
import { createReadStream } from "node:fs";
import { argv, stdout } from "node:process";

const [reader, file] = argv.slice(2);
let rows = 0;
if (reader === "dsba") {
  const { openTable } = await import("@dsba/data");
  const table = await openTable(createReadStream(file));
  for await (const batch of table.batches({ value: { type: "number" } })) rows += batch.rows.length;
} else {
  const { default: Papa } = await import("papaparse");
  await new Promise((complete, error) => {
    const chunk = ({ data }) => (rows += data.length);
    Papa.parse(createReadStream(file, "utf8"), { delimiter: ",", chunk, complete, error });
  });
}
stdout.write(`${rows}\n`);
