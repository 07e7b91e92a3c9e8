import type { Options } from "tsup";
import { base } from "../../tsup.base";

/** The packages stay outside the bundle, so that what is measured is what is shipped. */
export default { ...base, entry: ["src/bench.ts"], dts: false } satisfies Options;
