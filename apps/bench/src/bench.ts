import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Argument, Command, Option } from "commander";
import { checks } from "./checks";
import { measureCases, serveCases } from "./harness/cases";
import { SetupError } from "./harness/check";
import { toMarkdown } from "./harness/markdown";
import { outputPath } from "./harness/paths";

interface Flags {
  readonly data?: string;
  readonly only?: readonly string[];
  readonly processes: string;
  readonly quick?: boolean;
  readonly fresh?: boolean;
  readonly serve?: boolean;
}

async function bench(name: string, { data, only, processes, quick = false, fresh = false, serve }: Flags) {
  const check = checks[name];
  // pnpm runs a script from the workspace's root, and names the caller's folder in INIT_CWD.
  const context = { data: data && resolve(process.env.INIT_CWD ?? "", data), quick, fresh };
  const all = check.cases(context);
  const cases = all.filter((each) => only?.some((part) => each.name.includes(part)) ?? true);
  if (cases.length === 0) {
    throw new SetupError(
      `no case matches "${only}"; the cases are: ${all.map((each) => each.name).join("; ")}`,
    );
  }
  if (!/^[1-9]\d?$/.test(processes)) throw new SetupError(`--processes is ${processes}; give 1 to 99`);
  if (serve) return serveCases(cases);

  const report = check.report(await measureCases(cases, check.timed ? 1 : Number(processes)), context);
  const markdown = toMarkdown(report, `pnpm bench ${name}${data ? " --data DIR" : ""}`);
  console.log(markdown);
  if (only === undefined && !quick) writeFileSync(outputPath("results", `${name}.md`), markdown);
  if (!report.targets.every(({ met }) => met)) process.exitCode = 1;
}

const width = Math.max(...Object.keys(checks).map((name) => name.length));
const program = new Command("pnpm bench")
  .description(
    "Runs one check. A whole run saves its table in results/. The status is 1 if a target is missed.",
  )
  .addArgument(new Argument("<check>").choices(Object.keys(checks)))
  .option("--data <folder>", "where the real data sets are")
  .option("--only <texts...>", "only the cases whose name holds one of these")
  .option("--processes <n>", "share the cases among processes, unless the check measures time", "1")
  .option("--quick", "a short run that only shows that the check works")
  .option("--fresh", "run the peers again, and not from the cache")
  .addOption(new Option("--serve").hideHelp())
  .addHelpText(
    "after",
    [
      "\nChecks:",
      ...Object.entries(checks).map(([name, { summary }]) => `  ${name.padEnd(width)}  ${summary}`),
    ].join("\n"),
  )
  .action(bench);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  program.error(error.message, { exitCode: 2 });
}
