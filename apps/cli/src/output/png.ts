import { readFile } from "node:fs/promises";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import rasteriser from "@resvg/resvg-wasm/index_bg.wasm";
import bold from "dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf";
import regular from "dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf";

/** Sharp in print and on dense screens. */
const ZOOM = 2;

/** Rasterises with a bundled font about as wide as Helvetica, so the result does not depend on the machine's. */
export async function png(svg: string): Promise<Uint8Array> {
  const [wasm, ...fontBuffers] = await Promise.all(
    [rasteriser, regular, bold].map((path) => readFile(new URL(path, import.meta.url))),
  );
  await initWasm(wasm);
  return new Resvg(svg, { font: { fontBuffers }, fitTo: { mode: "zoom", value: ZOOM } }).render().asPng();
}
