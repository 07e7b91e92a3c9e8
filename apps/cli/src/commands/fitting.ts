import type { Command } from "commander";
import { addCensoringFlags, addColumnFlags, addReadingFlags, DATA_FILE } from "../flags/data";
import { addModelFlags, MODEL_NOTES } from "../flags/model";
import { addRunFlags, addSummaryFlags, THREADS } from "../flags/run";
import { wholeNumber } from "../flags/values";
import { action } from "./action";

const FIT_EXAMPLES = `
Examples:
  dsba fit scores.csv
  dsba fit scores.csv --column score --mean 664.7 --out scores.dsba
  dsba fit claims.xlsx --column loss --support 1:inf --mean "normal(3.4, 0.2)"
  dsba fit trial.csv --column days --event died --by arm --out trial.dsba
  dsba fit survey.csv --column income --weights w --by region --means census.csv
  cat values.txt | dsba fit - --depth 1:6 --seed 1 --json

Then give the saved file to summary, predict, compare, report or plot. It holds
the data's values, so share it only as you would share them.`;

const RESUME_EXAMPLES = `
A run with --out checkpoints every few seconds, and on Ctrl-C. If that file
already existed it stays whole, and the checkpoint is FILE.checkpoint, which
resume finds by itself. The draws equal those of an uninterrupted run.

Examples:
  dsba resume scores.dsba
  dsba resume scores.dsba --draws 10000 --out longer.dsba`;

export function addFittingCommands(program: Command): void {
  const fit = program
    .command("fit")
    .summary("Estimate the distribution of a column of numbers")
    .description(
      "Estimate the distribution of a column of numbers, with credible intervals. With --mean, every " +
        "posterior draw has exactly that mean. Empty, NA and NaN cells are skipped and counted.",
    )
    .argument("[file]", DATA_FILE);
  addCensoringFlags(addColumnFlags(fit))
    .option("--by <name>", "fit each group that this column names, up to 1,000")
    .option("--means <file>", "with --by: a table of each group's name and its mean, a number or a law");
  addModelFlags(addReadingFlags(fit));
  addRunFlags(fit)
    .option("--evidence", "also estimate the log evidence, as a range of depths always does")
    .addHelpText("after", `${MODEL_NOTES}\n${FIT_EXAMPLES}`)
    .action(action("fit"));

  const resume = program
    .command("resume")
    .description("Finish an interrupted run, or add draws to a fit")
    .argument("<fit>", "the file that was given to --out")
    .option("--draws <n>", "continue to this many draws a chain in all", wholeNumber)
    .option(...THREADS)
    .option("-o, --out <file>", "save here, and not back to the same file");
  addSummaryFlags(resume).addHelpText("after", RESUME_EXAMPLES).action(action("resume"));
}
