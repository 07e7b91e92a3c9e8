import { betaKernel } from "./beta";
import { gammaKernel } from "./gamma";
import { normalKernel } from "./normal";

/** The kernels that a model can ask for by name. */
export const builtInKernels = { normal: normalKernel, gamma: gammaKernel, beta: betaKernel } as const;
