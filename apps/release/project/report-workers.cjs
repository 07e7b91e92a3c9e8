process.on("worker", () => console.error(`worker on ${process.version}`));
