import type { Command } from "commander";
import { depth, modelValue, number, points, wholeNumber } from "./values";

/** The flags that bear a model key's name, and `--model`. Values are checked by the model's schema. */
export interface ModelFlags {
  readonly model?: string;
  readonly depthWeights?: readonly number[];
}

export const LAWS = `
Laws are written as in Stan, in the data's units, and inside quotes:
  normal(mu, sd)  logistic(mu, scale)  student_t(nu, mu, scale)  uniform(a, b)
  exponential(rate)  gamma(shape, rate)  inv_gamma(shape, scale)
  lognormal(mu, sigma)  beta(a, b)`;

export const MODEL_NOTES = `${LAWS}
--mean and --base also take a law on the log or logit scale, and --dispersion a
hyperprior, as JSON:
  --base '{"link": "normal(0, 1)"}'
  --dispersion '{"precisionShape": 2, "rate": "gamma(0.5, 5)"}'`;

const piles = (text: string) => (text === "none" ? [] : points(text));

export function addModelFlags(command: Command): Command {
  return command
    .optionsGroup("Model (every default is set from the data):")
    .option(
      "-m, --mean <value>",
      'the known mean, or a law for it such as "normal(665, 2)"; estimated if left out',
      modelValue,
    )
    .option(
      "--support <range>",
      "where values can lie: real, positive, unit (for shares), or A:B such as 0:100 or 1:inf",
    )
    .option("--kernel <name>", "normal, gamma (a half-line) or beta (an interval); it follows the support")
    .option(
      "--variant <name>",
      "location (one width for all components), parsimonious (one each; the default) or general (a mixture of widths each)",
    )
    .option(
      "--depth <n>",
      "2^n components, n up to 10; by default 4, or more if the data need it. MIN:MAX averages over depths",
      depth,
    )
    .option("--depth-weights <list>", "prior weights of the depths from MIN to MAX", points)
    .option("--base <law>", "the prior for where components lie", modelValue)
    .option(
      "--dispersion <law>",
      "the prior for a component's variance (normal), shape (gamma) or precision (beta)",
      modelValue,
    )
    .option("--dispersion-atoms <m>", "general variant: how many widths are shared (3)", wholeNumber)
    .option("--concentration <a>", "general variant: their Dirichlet parameter (1)", number)
    .option("--resolution <step>", "the step that values were rounded to; 0 for exact", number)
    .option("--rounding <how>", "treat a rounded value as spread over its step, or as censored to it")
    .option("--piles <list>", "values that are point masses, such as 0, or none", piles)
    .option("--merge", "let close values share a cell, which makes large samples fast (the default)")
    .option("--no-merge", "keep every distinct value apart")
    .option(
      "--model <file>",
      'these settings as JSON, like "model" in the --json output; a flag overrides the file',
    );
}
