// Preloaded into a timed process: as that ends, it writes what it used to file descriptor 3.
const { process } = globalThis;
if (process.getBuiltinModule("node:worker_threads").isMainThread) {
  process.on("exit", () =>
    process.getBuiltinModule("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())),
  );
}
