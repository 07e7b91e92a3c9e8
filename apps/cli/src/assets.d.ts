/** The build copies these files into `dist`, and an import gives the copy's path from the importing chunk. */
declare module "*.wasm" {
  const path: string;
  export default path;
}

declare module "*.ttf" {
  const path: string;
  export default path;
}
