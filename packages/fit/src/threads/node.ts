import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker, parentPort } from "node:worker_threads";
import type { Platform } from "./platform";

export const platform: Platform = {
  cores: availableParallelism,
  spawn({ base, path }, onMessage, onError) {
    // A worker refuses some of its parent's flags, such as the --input-type of an inline script.
    const worker = new Worker(new URL(path, base), { execArgv: [] })
      .on("message", onMessage)
      .on("error", onError);
    worker.on("exit", (code) => onError(new Error(`a worker stopped with exit code ${code}`)));
    return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
  },
  serve(answer) {
    parentPort?.on("message", async (message) => parentPort?.postMessage(await answer(message)));
  },
  pause: () => setImmediate(),
};
