import { Option, type Command } from "commander";
import { LEVEL } from "../flags/run";
import { savedFitCommand } from "../flags/saved-fit";
import { intervals, wholeNumber } from "../flags/values";
import { action } from "./action";

const REPORT_EXAMPLES = `
The file works offline. It has the estimates, the figures of dsba plot, the
diagnostics in plain words, and the command that reproduces the fit.

Example:
  dsba report scores.dsba --out report.html --title "School scores, 2000"`;

const PLOT_EXAMPLES = `
Figures:
  density     the density and its band, over a histogram
  cdf, survival, hazard
  predictive  the sample against samples simulated from the fit
  tree        the tree of barycenters
  mean        prior against posterior for the mean, or each group's mean
  depth       the probability of each depth, after --depth MIN:MAX
  coefficients, effects
              a regression's estimates, and those of its groups
  draws       some posterior draws of the density
  prior       some prior draws of the density
  trace, rank how well the chains mixed

Examples:
  dsba plot scores.dsba --out density.svg
  dsba plot claims.dsba --figure survival --scale log --out survival.png`;

function addViewFlags(command: Command): Command {
  return command
    .option("--title <text>", "replace the title")
    .option("--label <text>", "what the values are; by default the column's name")
    .option(...LEVEL)
    .addOption(
      new Option("--scale <name>", "the values' axis; by default log for a heavy tail").choices([
        "linear",
        "log",
      ]),
    )
    .option("--range <A:B>", "the ends of that axis", intervals);
}

export function addFigureCommands(program: Command): void {
  const report = savedFitCommand(program, "report")
    .description("Write a self-contained HTML report")
    .option("-o, --out <file>", "the HTML file; needed unless the output is piped");
  addViewFlags(report).addHelpText("after", REPORT_EXAMPLES).action(action("report"));

  const plot = savedFitCommand(program, "plot")
    .description("Write one figure, as SVG or PNG")
    .option("-o, --out <file>", "a .svg or .png file; if left out, SVG goes to a pipe")
    .option("-f, --figure <name>", "one of those below (density)")
    .option("--width <pixels>", "720 by default; a PNG has twice as many", wholeNumber)
    .addOption(new Option("--theme <name>", "the colours").choices(["light", "dark"]));
  addViewFlags(plot).addHelpText("after", PLOT_EXAMPLES).action(action("plot"));
}
