import { fork } from "node:child_process";
import type { Case } from "./check";

function announce(cases: readonly Case<unknown>[], index: number): void {
  console.error(`[${index + 1}/${cases.length}] ${cases[index].name}`);
}

/** Measures the cases here, or hands them one at a time to `processes` copies of this command. */
export async function measureCases(cases: readonly Case<unknown>[], processes: number): Promise<unknown[]> {
  const results: unknown[] = [];
  if (processes === 1) {
    for (const [index, { measure }] of cases.entries()) {
      announce(cases, index);
      results.push(await measure());
    }
    return results;
  }

  let next = 0;
  const work = () =>
    new Promise<void>((resolve, reject) => {
      const child = fork(process.argv[1], [...process.argv.slice(2), "--serve"], {
        serialization: "advanced",
      });
      child.on("message", ({ index, result }: { index?: number; result?: unknown }) => {
        if (index !== undefined) results[index] = result;
        if (next >= cases.length) return child.disconnect();
        announce(cases, next);
        child.send(next++);
      });
      child.on("exit", (status) => {
        if (status === 0) return resolve();
        next = cases.length;
        reject(new Error(`a process stopped with status ${status}`));
      });
    });
  await Promise.all(Array.from({ length: processes }, work));
  return results;
}

/** The other side of {@link measureCases}. Its first message says that it is ready. */
export function serveCases(cases: readonly Case<unknown>[]): void {
  process.on("message", async (index: number) =>
    process.send?.({ index, result: await cases[index].measure() }),
  );
  process.send?.({});
}
