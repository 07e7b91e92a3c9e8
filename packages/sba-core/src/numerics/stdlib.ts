// Bundled CommonJS cannot be tree-shaken, so this file is built as a chunk of its own, which a user's
// bundler drops whole when no law is used.
export { default as erfc } from "@stdlib/math-base-special-erfc";
export { default as erfcinv } from "@stdlib/math-base-special-erfcinv";
export { default as logGamma } from "@stdlib/math-base-special-gammaln";
