// The worker build is one file, and does not look for the optional canvas package.
import { parseHTML } from "linkedom/worker";

export function drawingDocument(): Document {
  return parseHTML("<html></html>").document;
}
