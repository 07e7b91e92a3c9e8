import { type Remote, wrap } from "comlink";
import type { Tasks } from "./worker";

/** The page's end of the worker, which is started when first needed. */
export class Background {
  private current?: { worker: Worker; tasks: Remote<Tasks>; ended: AbortController };
  private unfinished = 0;

  /** Runs `work` on the worker. It rejects with an `AbortError` if it is interrupted. */
  async run<Result>(work: (tasks: Remote<Tasks>) => Promise<Result>): Promise<Result> {
    const { tasks, ended } = (this.current ??= this.start());
    this.unfinished++;
    try {
      return await new Promise((resolve, reject) => {
        const settled = new AbortController();
        ended.signal.addEventListener("abort", () => reject(ended.signal.reason), settled);
        work(tasks)
          .then(resolve, reject)
          .finally(() => settled.abort());
      });
    } finally {
      this.unfinished--;
    }
  }

  /** Abandons any work under way. */
  interrupt(): void {
    if (this.unfinished > 0) this.stop();
  }

  /** Ends the worker, and with it those it started. Unlike a message, this works in the middle of a loop. */
  stop(reason?: Error): void {
    this.current?.worker.terminate();
    this.current?.ended.abort(reason);
    this.current = undefined;
  }

  private start() {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => this.stop(new Error(message ?? "the worker's script did not load"));
    return { worker, tasks: wrap<Tasks>(worker), ended: new AbortController() };
  }
}
