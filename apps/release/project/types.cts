import library = require("@dsba/fit");

export const posterior: Promise<library.Posterior> = library.fit([1, 2, 4], { mean: 2 });
// @ts-expect-error: the options are typed
library.fit([1, 2, 4], { seed: "one" });
