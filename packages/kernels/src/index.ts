export { betaKernel } from "./beta";
export { builtInKernels } from "./built-in";
export { checkKernel } from "./check";
export { gammaKernel } from "./gamma";
export type { Coefficients, Components, Kernel, StandardSupport, VectorMath } from "./kernel";
export { links } from "./links";
export type { Link } from "./links";
export { normalKernel } from "./normal";
export { sampleKernel } from "./sample";
