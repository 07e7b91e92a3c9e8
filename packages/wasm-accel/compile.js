// Compiles `assembly/` and writes the module as base64, so that bundlers and workers need no loader.
import { Buffer } from "node:buffer";
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const flags = "--enable simd --runtime stub --importMemory --noAssert -O3 --converge --outFile loops.wasm";
let binary;
const { error, stderr } = await asc.main(["assembly/index.ts", ...flags.split(" ")], {
  writeFile: (_name, contents) => void (binary = contents),
});
if (error) throw new Error(stderr.toString());

mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/binary.ts",
  `export const binary: string = "${Buffer.from(binary).toString("base64")}";\n`,
);
