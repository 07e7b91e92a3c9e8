import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";

/** A user's environment: with neither the checkout's commands on PATH nor its modules on NODE_PATH. */
export const usersEnvironment = {
  ...process.env,
  NODE_PATH: "",
  PATH: (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .join(delimiter),
};

/** Runs a command in `cwd`, and rejects with all that it printed if it fails. */
export async function run(
  cwd: string,
  [command, ...words]: readonly string[],
  env: NodeJS.ProcessEnv = usersEnvironment,
): Promise<{ stdout: string; stderr: string }> {
  return promisify(execFile)(command, words, { cwd, env, maxBuffer: 1e8 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}
