import { Option, type Command } from "commander";
import { addCensoringFlags, addColumnFlags, addReadingFlags, DATA_FILE } from "../flags/data";
import { addSummaryFlags, LEVEL } from "../flags/run";
import { GROUP, savedFitCommand } from "../flags/saved-fit";
import { intervals, points, wholeNumber } from "../flags/values";
import { action } from "./action";

const SUMMARY_EXAMPLES = `
Examples:
  dsba summary scores.dsba
  dsba summary scores.dsba --level 0.9 --json`;

const PREDICT_EXAMPLES = `
Points are a list such as -1.5,0,2, or a grid FROM:TO:POINTS.
The columns are at,estimate,lower,upper. A quantity column goes in front if
several are asked for, and a group column for a fit made with --by. An estimate
is the posterior mean, but the median for sd, skewness and shortfall.

Examples:
  dsba predict scores.dsba --density 400:1000:121 > density.csv
  dsba predict scores.dsba --quantile 0.1,0.5,0.9 --level 0.9
  dsba predict scores.dsba --probability 600:700 --sd --modes
  dsba predict claims.dsba --survival 10,50 --shortfall 0.99
  dsba predict trial.dsba --newdata patients.csv`;

const DRAWS_EXAMPLES = `
Each row is one draw of the distribution: its mean, and each component's atom
(its mean), weight and dispersion, at full precision.

Examples:
  dsba draws scores.dsba --density 500,600,700 > draws.csv
    in R: posterior::as_draws_df(read.csv("draws.csv", check.names = FALSE))
  dsba draws scores.dsba --format cmdstan --out chain.csv
    writes chain_1.csv, chain_2.csv, ...
    in ArviZ 0.x: arviz.from_cmdstan("chain_*.csv")`;

const SAMPLE_EXAMPLES = `
Example:
  dsba sample claims.dsba --size 100000 --seed 1 > simulated.csv`;

const SCORE_EXAMPLES = `
Higher is better. By default it reads the column that was fitted.

Example:
  dsba fit train.csv --column score --out train.dsba
  dsba score train.dsba test.csv`;

const COMPARE_EXAMPLES = `
The fits must have the same data, weights and resolution. elpd is the expected
log predictive density of an observation left out, summed over observations
(PSIS-LOO); higher is better.

Example:
  dsba fit claims.csv --kernel gamma --out gamma.dsba
  dsba fit claims.csv --kernel normal --out normal.dsba
  dsba compare gamma.dsba normal.dsba`;

const CSV_OUT = ["-o, --out <file>", "write here, and not to standard output"] as const;

export function addAnswerCommands(program: Command): void {
  addSummaryFlags(savedFitCommand(program, "summary"))
    .description("Print a fit's summary again")
    .addHelpText("after", SUMMARY_EXAMPLES)
    .action(action("summary"));

  const predict = savedFitCommand(program, "predict")
    .description("Densities, quantiles and more, with intervals, as CSV")
    .option(...LEVEL)
    .option("--json", "print the rows as JSON")
    .option(...CSV_OUT)
    .optionsGroup("Quantities (one or more):")
    .option("--density <points>", "the density, without any point masses", points)
    .option("--cdf <points>", "P(Y <= x)", points)
    .option("--survival <points>", "P(Y > x)", points)
    .option("--hazard <points>", "the density over the survival", points)
    .option("--quantile <points>", "quantiles, at probabilities from 0 to 1", points)
    .option("--probability <A:B>", "P(A < Y <= B), with inf for an open end", intervals)
    .option("--shortfall <points>", "expected shortfall: the mean above each p-quantile", points)
    .option("--lower-shortfall <points>", "the mean below each p-quantile", points)
    .option("--mean", "the mean")
    .option("--sd", "the standard deviation")
    .option("--skewness", "the skewness")
    .option("--modes", "the probability of each number of modes")
    .option("--piles", "the probability of each point mass")
    .optionsGroup("For a regression (one of these, or quantities of its errors or effects):")
    .option("--newdata <file>", "each new row's mean response, with credible and predictive intervals")
    .option("--effects", "each group's random intercept, or each study's true effect")
    .option("--coefficients", "the coefficient table");
  addReadingFlags(predict).addHelpText("after", PREDICT_EXAMPLES).action(action("predict"));

  savedFitCommand(program, "draws")
    .description("The posterior draws as CSV, for R's posterior or for ArviZ")
    .option(
      "--density <points>",
      "add density[1], ...: each draw's density at X,X,... or FROM:TO:POINTS",
      points,
    )
    .addOption(new Option("--format <name>", "cmdstan writes one file a chain").choices(["csv", "cmdstan"]))
    .option(...CSV_OUT)
    .addHelpText("after", DRAWS_EXAMPLES)
    .action(action("draws"));

  savedFitCommand(program, "sample")
    .description("Simulate new values from the posterior predictive, as CSV")
    .option("-n, --size <n>", "how many, up to 100 million", wholeNumber, 1000)
    .option("--seed <n>", "repeats a sample exactly", wholeNumber)
    .option(...CSV_OUT)
    .addHelpText("after", SAMPLE_EXAMPLES)
    .action(action("sample"));

  const score = savedFitCommand(program, "score")
    .description("The log predictive density of held-out rows")
    .argument("<file>", DATA_FILE)
    .option("--json", "print the score as JSON");
  addReadingFlags(addCensoringFlags(addColumnFlags(score)))
    .addHelpText("after", SCORE_EXAMPLES)
    .action(action("score"));

  program
    .command("compare")
    .description("Rank fits of the same data by leave-one-out cross-validation")
    .argument("<fits...>", "two or more files saved by dsba fit --out")
    .option(...GROUP)
    .option("--json", "print the table as JSON")
    .addHelpText("after", COMPARE_EXAMPLES)
    .action(action("compare"));
}
