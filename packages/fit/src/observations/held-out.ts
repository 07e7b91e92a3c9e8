import { InputError } from "@dsba/sba-core";
import type { MixtureData } from "@dsba/location-scale";
import { kernelOf, type Extensions } from "../model/extensions";
import { parseSupport } from "../model/support";
import type { Problem } from "../record";
import { describe } from "./describe";
import type { DataDescription } from "./description";
import { toMixtureData } from "./mixture-data";
import type { Observations } from "./observations";
import { readSample } from "./sample";

/** New observations as the likelihood of a fitted problem reads them: in its units, rounding and point masses. */
export async function heldOutData(
  { model, units, description: fitted }: Pick<Problem, "model" | "units" | "description">,
  observations: Observations,
  extensions: Extensions = {},
): Promise<{ data: MixtureData; description: DataDescription }> {
  const kernel = kernelOf(model.kernel, extensions);
  const support = parseSupport(model.support);
  const sample = await readSample(observations, support, model.merge);
  const description = describe(sample, model.piles, support, units, model.resolution);
  if (description.observations === 0) throw new InputError("there are no values to score; give at least one");
  return { data: toMixtureData(sample, model, { ...fitted, kernel, units }), description };
}
