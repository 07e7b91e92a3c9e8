import type { FitOptions } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";

/** How a file is read. Each key is a flag of `dsba fit`, and its text is as typed; empty is the default. */
export const READING = { sheet: "", decimal: "", encoding: "" };
export const COLUMNS = { column: "", weights: "", frequency: "", event: "" };
export const MODEL = {
  support: "",
  mean: "",
  depth: "",
  resolution: "",
  piles: "",
  draws: "",
  budget: "",
  seed: "",
};

export type Reading = typeof READING;
export type Columns = typeof COLUMNS;
export type Settings = Reading & Columns & typeof MODEL;

export const DEFAULTS: Settings = { ...COLUMNS, ...READING, ...MODEL };

/** Those of the settings that are in `group` and are not blank. */
export function given<Group extends Partial<Settings>>(settings: Settings, group: Group) {
  const entries = Object.entries(settings).map(([key, text]) => [key, text.trim()]);
  return Object.fromEntries(entries.filter(([key, text]) => key in group && text !== "")) as Partial<Group>;
}

function numberOf(name: string, text: string): number {
  if (text !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InputError(`${name} must be a number, and "${text}" is not one`, name);
}

function depthOf(text: string): FitOptions["depth"] {
  const [, min, max] = text.match(/^(\d+):(\d+)$/) ?? [];
  return min ? { min: Number(min), max: Number(max) } : numberOf("the depth", text);
}

const pilesOf = (text: string) =>
  text === "none" ? [] : text.split(",").map((value) => numberOf("each point mass", value.trim()));

/** The library's options. It checks their ranges itself. */
export function fitOptions(settings: Settings): FitOptions {
  const { support, mean, depth, resolution, piles, draws, budget, seed } = given(settings, MODEL);
  return {
    ...(support && { support }),
    ...(mean && { mean: mean.includes("(") ? mean : numberOf("the mean", mean) }),
    ...(depth && { depth: depthOf(depth) }),
    ...(resolution && { resolution: numberOf("the rounding step", resolution) }),
    ...(piles && { piles: pilesOf(piles) }),
    ...(budget && { budget: numberOf("the budget", budget) }),
    ...(draws && { draws: numberOf("the draws", draws) }),
    ...(seed && { seed: numberOf("the seed", seed) }),
  };
}
