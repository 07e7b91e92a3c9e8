import { base } from "../../tsup.base";

// Node takes about 15 ms to import papaparse's CommonJS, and next to none once it is bundled.
export default { ...base, platform: "browser", noExternal: ["papaparse"] };
