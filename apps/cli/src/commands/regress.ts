import { Option, type Command } from "commander";
import { addReadingFlags, DATA_FILE } from "../flags/data";
import { addModelFlags, LAWS } from "../flags/model";
import { addRunFlags } from "../flags/run";
import { modelValue } from "../flags/values";
import { action } from "./action";

const REGRESS_EXAMPLES = `
Formulas are R's: + : * / ^ and -, with - 1 for no intercept. Text is a factor,
and factor(x) makes one of numbers. Also log(), sqrt(), exp(), I(x^2),
offset(), cbind(successes, failures), (1 | group) and \`a quoted name\`.
${LAWS}

Examples:
  dsba regress athletes.csv --formula "bmi ~ lbm + sex" --out bmi.dsba
  dsba regress trial.csv --formula "log(days) ~ arm + age" --event died
  dsba regress visits.csv --formula "ill ~ drug * month + (1 | patient)" \\
    --family binomial
  dsba regress claims.csv --family poisson \\
    --formula "claims ~ age + offset(log(years)) + (1 | district)"
  dsba regress studies.csv --formula "effect ~ 1" --se se --mean "normal(0, 1)"

Then give the saved file to summary, predict, compare, report or plot. It holds
the data's values, so share it only as you would share them.`;

/** The model's flags read differently here. Those of a density alone are accepted, and not shown. */
const REWORDED: Record<string, string | undefined> = {
  "--mean": 'with --se: a law for the pooled effect, such as "normal(0, 1)"',
  "--depth": "2^n components, n up to 10; by default 3 or 4, as the data allow",
  "--base": "the prior for where the errors' or effects' components lie",
  "--dispersion": "the prior for a component's variance",
};
const HIDDEN = ["--support", "--kernel", "--depth-weights", "--piles", "--merge", "--no-merge"];

export function addRegressCommand(program: Command): void {
  const regress = program
    .command("regress")
    .summary("Regression, random effects or meta-analysis, without assuming normality")
    .description(
      "Fit a regression whose errors or random effects may have any shape, and have a mean of exactly " +
        "zero. Rows with a missing value are skipped and counted.",
    )
    .argument("[file]", DATA_FILE)
    .optionsGroup("Data:")
    .requiredOption("-f, --formula <text>", 'such as "y ~ x + (1 | group)"')
    .addOption(
      new Option("--family <name>", "normal by default; the others need (1 | group)").choices([
        "normal",
        "binomial",
        "poisson",
      ]),
    )
    .option("--trials <name>", "a column of binomial trials; the response counts successes")
    .option("--se <name>", "a column of standard errors, which makes it a meta-analysis")
    .option("--event <name>", "a column with 1 for observed and 0 for right-censored")
    .option("--lower <name>", "with --upper: censoring limits, in place of the response's variable")
    .option("--upper <name>", "an empty limit is an open end; equal ones are exact");
  addModelFlags(addReadingFlags(regress))
    .option(
      "--coefficients <law>",
      `a law for every coefficient, or laws by name: '{"age": "normal(0, 1)"}'`,
      modelValue,
    )
    .option("--residual-sd <law>", "a normal response with (1 | group): the prior for the sd within groups");
  for (const option of regress.options) {
    option.description = REWORDED[option.long ?? ""] ?? option.description;
    option.hideHelp(HIDDEN.includes(option.long ?? ""));
  }
  addRunFlags(regress).addHelpText("after", REGRESS_EXAMPLES).action(action("regress"));
}
