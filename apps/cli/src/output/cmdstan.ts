import type { DrawsTable, Run } from "@dsba/fit";
import { csvRows, type Cell } from "./csv";

/** `.chain`, `.iteration` and `.draw`, which CmdStan's files do without. */
const INDEX_COLUMNS = 3;

/** `atom[1]` becomes `atom.1`. Any other dot would be read as an index. */
function stanName(column: string): string {
  const [, name = column, indices] = /^(.*)\[([\d,]+)\]$/.exec(column) ?? [];
  const identifier = name.replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "");
  return [identifier, ...(indices?.split(",") ?? [])].join(".");
}

function stanNumber(cell: Cell): string {
  return String(cell).replace("Infinity", "inf").replace("NaN", "nan");
}

/** One chain, counted from 1, in the layout of CmdStan's output, which ArviZ reads. */
export function* cmdstanCsv(
  table: DrawsTable,
  chain: number,
  { seed, warmup }: Pick<Run, "seed" | "warmup">,
): Generator<string> {
  const draws = table.length / table.chains;
  const settings = [
    "model = dsba_model",
    "method = sample (Default)",
    "  sample",
    `    num_samples = ${draws}`,
    `    num_warmup = ${warmup}`,
    "    save_warmup = 0",
    "    thin = 1",
    `id = ${chain}`,
    "random",
    `  seed = ${seed}`,
  ];
  yield settings.map((line) => `# ${line}\n`).join("");
  yield `${table.columns.slice(INDEX_COLUMNS).map(stanName).join(",")}\n`;
  yield* csvRows(draws, (index) => table.row((chain - 1) * draws + index).slice(INDEX_COLUMNS), stanNumber);
}
