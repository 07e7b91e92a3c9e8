import type { Posterior } from "@dsba/fit";
import { report } from "@dsba/plot";
import { parseHTML } from "linkedom/worker";

// In a browser, figures are drawn in the global document, and a worker has none of its own.
Object.assign(globalThis, { document: parseHTML("<html></html>").document });

export const reportOf = (posterior: Posterior, command: string): string => report(posterior, { command });
