import { readFileSync } from "node:fs";
import { modelEntries } from "@dsba/fit";
import { Stop } from "../failure";
import { accessing } from "../file-error";
import type { ModelFlags } from "../flags/model";

function readModelFile(path: string): object {
  const text = new TextDecoder().decode(accessing("read", path, () => readFileSync(path)));
  let model: unknown;
  try {
    model = JSON.parse(text);
  } catch (error) {
    const reason = error instanceof Error ? error.message.slice(0, 100) : "";
    throw new Stop(`${path}: the model is not JSON (${reason}); write one such as { "mean": 0 }`);
  }
  if (typeof model === "object" && model !== null && !Array.isArray(model)) return model;
  throw new Stop(`${path}: the model is not a JSON object; write one such as { "mean": 0 }`);
}

/** The model file with the flags over it. Pass it through a schema, which refuses any key that would load code. */
export function mergeModel(flags: ModelFlags): Record<string, unknown> {
  const model: Record<string, unknown> = {
    ...(flags.model !== undefined && readModelFile(flags.model)),
    ...Object.fromEntries(Object.entries(flags).filter(([key]) => key in modelEntries)),
  };
  if (flags.depthWeights === undefined) return model;
  if (typeof model.depth !== "object")
    throw new Stop("--depth-weights needs a range of depths; add --depth MIN:MAX");
  return { ...model, depth: { ...model.depth, weights: flags.depthWeights } };
}
