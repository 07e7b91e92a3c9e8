/** Where a package's worker script is. */
export interface WorkerScript {
  /** For Node: the calling module's `import.meta.url`, and the script's path from it. */
  readonly base: string;
  readonly path: string;
  /** For browsers: `new Worker(new URL(…))` written out in full, since that is the form bundlers follow. */
  readonly inBrowser: () => Worker;
}

export interface Thread {
  post(message: unknown): void;
  terminate(): Promise<unknown>;
}

/** What differs between Node and browsers. The `#threads` import picks one by export condition. */
export interface Platform {
  cores(): number;
  spawn(script: WorkerScript, onMessage: (message: unknown) => void, onError: (error: Error) => void): Thread;
  /** In a worker: answers each message. */
  serve(answer: (message: unknown) => Promise<unknown>): void;
  /** Lets the event loop turn once. */
  pause(): Promise<void>;
}
