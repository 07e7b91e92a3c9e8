// Prints each named package whose exports are the same by `require` and by `import`.
(async () => {
  for (const name of process.argv.slice(2)) {
    const required = require(name);
    const imported = Object.entries(await import(name));
    if (imported.length > 0 && imported.every(([key, value]) => required[key] === value)) console.log(name);
  }
})();
