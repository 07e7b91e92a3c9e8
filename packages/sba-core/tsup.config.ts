import { base } from "../../tsup.base";

/** The second entry puts @stdlib's CommonJS in a chunk of its own, which bundlers can drop whole. */
export default { ...base, entry: ["src/index.ts", "src/numerics/stdlib.ts"], dts: { entry: "src/index.ts" } };
