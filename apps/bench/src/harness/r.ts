import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { type Context, SetupError } from "./check";
import { hardware } from "./markdown";
import { appPath, outputPath, scratchPath } from "./paths";

const toJson = (input: unknown) =>
  JSON.stringify(input, (_, value) => (value instanceof Float64Array ? Array.from(value) : value));

/** Calls `main(input)` of `r/<script>.R`. Both the input and the result go through jsonlite. */
export function runR<Result>(script: string, input: unknown): Result {
  const [from, to] = [scratchPath("input.json"), scratchPath("output.json")];
  writeFileSync(from, toJson(input));
  const { error, status, stderr } = spawnSync("Rscript", ["call.R", `${script}.R`, from, to], {
    cwd: appPath("r"),
    env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (error) throw new SetupError(`Rscript did not start (${error.message}); install R as the README says`);
  if (status !== 0) throw new SetupError(`${script}.R failed: ${stderr.trim()}`);
  return JSON.parse(readFileSync(to, "utf8"));
}

/** The same for a peer's run, which is kept until the script, the input or the hardware changes. */
export function cachedR<Result>(script: string, input: unknown, { fresh }: Context): Result {
  const key = createHash("sha256")
    .update(readFileSync(appPath("r", `${script}.R`)))
    .update(toJson(input))
    .update(hardware())
    .digest("hex");
  const file = outputPath(".cache", `${script}-${key.slice(0, 16)}.json`);
  if (fresh || !existsSync(file)) writeFileSync(file, JSON.stringify(runR(script, input)));
  return JSON.parse(readFileSync(file, "utf8"));
}
