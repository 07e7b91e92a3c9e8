import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { appPath } from "./paths";

export interface Timing {
  /** Seconds of processor time, over all threads, and of the clock. */
  readonly cpu: number;
  readonly wall: number;
}

export interface Finished extends Timing {
  readonly status: number;
  readonly stdout: string;
  /** Peak resident memory. */
  readonly megabytes: number;
}

/** Times a call in this process. */
export async function timed<Value>(call: () => Value | Promise<Value>): Promise<Timing & { value: Value }> {
  const [usage, start] = [process.cpuUsage(), performance.now()];
  const value = await call();
  const { user, system } = process.cpuUsage(usage);
  return { value, cpu: (user + system) / 1e6, wall: (performance.now() - start) / 1e3 };
}

const NOT_CONVERGED = 3;

/** Times a whole Node process, from its start. It throws unless that ends well, or only fails to converge. */
export function runNode(words: readonly (string | number)[]): Finished {
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ["--require", appPath("scripts", "report-usage.cjs"), ...words.map(String)],
    { stdio: ["ignore", "pipe", "pipe", "pipe"], encoding: "utf8", maxBuffer: 2 ** 29 },
  );
  const wall = (performance.now() - start) / 1e3;
  if (status !== 0 && status !== NOT_CONVERGED) {
    throw new Error(`node ${words.join(" ")} ended with status ${status}: ${stderr}`);
  }
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(String(output[3]));
  return { status, stdout, wall, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}

/** The built `dsba` command. */
export const DSBA = fileURLToPath(import.meta.resolve("@dsba/cli/dist/dsba.js"));

export const dsba = (...words: (string | number)[]): Finished => runNode([DSBA, ...words]);
