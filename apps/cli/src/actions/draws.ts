import { Stop, tell } from "../failure";
import type { SavedFitFlags } from "../flags/saved-fit";
import { cmdstanCsv } from "../output/cmdstan";
import { csv } from "../output/csv";
import { Destination } from "../output/destination";
import { outlet } from "../output/print";
import { openFit } from "../results/fit-file";

interface DrawsFlags extends SavedFitFlags {
  readonly density?: readonly number[];
  readonly format?: "csv" | "cmdstan";
  readonly out?: string;
}

export async function draws(path: string, flags: DrawsFlags): Promise<void> {
  const { density, format, out } = flags;
  const { result, warn } = await openFit(path, flags);
  const { table, run } = result.draws({ density });
  if (format === "cmdstan") {
    if (out === undefined) throw new Stop("--format cmdstan writes one file a chain; add --out chain.csv");
    const stem = /[/\\]$/.test(out) ? `${out}chain` : out.replace(/\.csv$/i, "");
    const files = Array.from(
      { length: table.chains },
      (_, i) => new Destination(`${stem}_${i + 1}.csv`, [path]),
    );
    files.forEach((file, i) => file.write(cmdstanCsv(table, i + 1, run)));
    tell(`wrote ${files.map((file) => file.path).join(", ")}`);
  } else await outlet(out, [path])(csv(table));
  warn();
}
