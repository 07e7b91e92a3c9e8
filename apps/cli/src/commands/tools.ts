import { Option, type Command } from "commander";
import { addCensoringFlags, addColumnFlags, addReadingFlags, DATA_FILE } from "../flags/data";
import { addModelFlags, LAWS, MODEL_NOTES } from "../flags/model";
import { addSummaryFlags } from "../flags/run";
import { number, points, wholeNumber } from "../flags/values";
import { action } from "./action";

const PRIOR_EXAMPLES = `
Examples:
  dsba prior --mean 0 --depth 3
  dsba prior --kernel beta --mean 0.3 --out prior.svg
  dsba prior --mean "normal(0, 1)" --draws 4000 --csv > prior.csv
  dsba prior scores.csv --column score --mean 664.7`;

const APPROXIMATE_EXAMPLES = `
Each depth refines the one before, and none needs iteration, but the result is
not the closest possible: 16 atoms lose 1.4% of a normal's variance, where
Lloyd-Max loses 0.95%.
${LAWS}

Examples:
  dsba approximate --distribution "gamma(2, 1)" --depth 4
  dsba approximate claims.csv --column loss --tolerance 0.1 --json`;

export function addToolCommands(program: Command): void {
  const prior = program
    .command("prior")
    .summary("See what a prior implies before fitting")
    .description(
      "Draw distributions from the prior. With no file, defaults assume mean 0 and sd 1 on the link " +
        "scale; with one, they are those that dsba fit would use for it.",
    )
    .argument("[file]", DATA_FILE);
  addModelFlags(addReadingFlags(addCensoringFlags(addColumnFlags(prior))))
    .optionsGroup("Output:")
    .option("--draws <n>", "how many distributions to draw", wholeNumber, 1000)
    .option("--seed <n>", "repeats the draws exactly", wholeNumber)
    .addOption(new Option("--csv", "print the draws as CSV, as dsba draws does").conflicts("json"))
    .option("--density <points>", "add each draw's density at these points to the CSV", points)
    .option("-o, --out <file>", "also save a figure (.svg, .png) or the draws (.csv)");
  addSummaryFlags(prior).addHelpText("after", `${MODEL_NOTES}\n${PRIOR_EXAMPLES}`).action(action("prior"));

  const approximate = program
    .command("approximate")
    .summary("Reduce a sample or a law to a few weighted atoms with the same mean")
    .description(
      "Reduce a sample or a law to 2^depth weighted atoms with the same mean, as CSV: cut at the mean, " +
        "cut each part at its own mean, and so on.",
    )
    .argument("[file]", DATA_FILE)
    .option("--distribution <law>", "approximate this law, in place of a file")
    .option("--depth <n>", "from 0 to 22", wholeNumber)
    .addOption(
      new Option("--tolerance <w>", "in place of --depth: the least depth within this Wasserstein distance")
        .argParser(number)
        .conflicts("depth"),
    )
    .addOption(
      new Option("--order <p>", "the order of that distance (1)").choices(["1", "2"]).conflicts("depth"),
    )
    .option("--json", "print { depth, atoms, weights, lastRow, w1, w2 }");
  addReadingFlags(addColumnFlags(approximate))
    .addHelpText("after", APPROXIMATE_EXAMPLES)
    .action(action("approximate"));
}
