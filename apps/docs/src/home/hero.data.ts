import { openAsBlob } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Picture } from "../chart/picture";
import { fitData } from "../playground/fitting";
import { readData } from "../playground/reading";
import { DEFAULTS } from "../playground/settings";

/** VitePress replaces this module with what `load` returned at build time. */
export declare const data: Picture;

export default {
  async load(): Promise<Picture> {
    const file = await openAsBlob(
      fileURLToPath(new URL("../../../../examples/faithful.csv", import.meta.url)),
    );
    const settings = { ...DEFAULTS, column: "eruptions", seed: "1" };
    const { fitted } = await fitData(await readData(file, settings), settings, () => undefined);
    return fitted.picture;
  },
};
