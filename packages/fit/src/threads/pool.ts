import { platform } from "#threads";
import { InputError } from "@dsba/sba-core";
import type { Thread, WorkerScript } from "./platform";

/** Runs tasks in the order given, as many at once as it has threads. */
export interface Pool<Task, Result> {
  readonly threads: number;
  run(task: Task): Promise<Result>;
  /** Rejects what is unfinished with `reason`, and resolves once every worker has gone. */
  close(reason?: unknown): Promise<void>;
}

type Reply<Result> = { result: Result } | { error: Error; badInput: boolean };

interface Pending<Task, Result> {
  readonly task: Task;
  resolve(result: Result): void;
  reject(reason: unknown): void;
}

/** In a worker: the other end of {@link workerPool}. */
export function servePool<Task, Result>(perform: (task: Task) => Promise<Result>): void {
  platform.serve(async (task): Promise<Reply<Result>> => {
    try {
      return { result: await perform(task as Task) };
    } catch (error) {
      return {
        error: error instanceof Error ? error : new Error(String(error)),
        badInput: error instanceof InputError,
      };
    }
  });
}

export function workerPool<Task, Result>(script: WorkerScript, threads: number): Pool<Task, Result> {
  const queue: Pending<Task, Result>[] = [];
  const busy = new Map<Thread, Pending<Task, Result>>();
  let closed: { reason: unknown; done: Promise<unknown> } | undefined;

  const dispatch = () => {
    for (const worker of workers) {
      const next = busy.has(worker) ? undefined : queue.shift();
      if (!next) continue;
      busy.set(worker, next);
      worker.post(next.task);
    }
  };
  const close = async (reason?: unknown) => {
    closed ??= { reason, done: Promise.all(workers.map((worker) => worker.terminate())) };
    for (const { reject } of [...busy.values(), ...queue.splice(0)]) reject(closed.reason);
    busy.clear();
    await closed.done;
  };
  const receive = (worker: Thread, reply: Reply<Result>) => {
    const pending = busy.get(worker);
    busy.delete(worker);
    dispatch();
    if ("result" in reply) pending?.resolve(reply.result);
    else pending?.reject(reply.badInput ? new InputError(reply.error.message) : reply.error);
  };
  const workers = Array.from({ length: threads }, () => {
    const worker: Thread = platform.spawn(script, (reply) => receive(worker, reply as Reply<Result>), close);
    return worker;
  });

  const run = (task: Task) =>
    new Promise<Result>((resolve, reject) => {
      if (closed) return reject(closed.reason);
      queue.push({ task, resolve, reject });
      dispatch();
    });
  return { threads, run, close };
}

/** A pool with no worker. The event loop turns before each task. */
export function callingThreadPool<Task, Result>(
  perform: (task: Task) => Promise<Result>,
): Pool<Task, Result> {
  let last: Promise<unknown> = Promise.resolve();
  let closed: { reason: unknown } | undefined;
  return {
    threads: 1,
    run(task) {
      const result = last.then(async () => {
        if (!closed) await platform.pause();
        if (closed) throw closed.reason;
        return perform(task);
      });
      last = result.catch(() => undefined);
      return result;
    },
    async close(reason) {
      closed ??= { reason };
    },
  };
}
