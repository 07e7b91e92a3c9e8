import { Command } from "commander";
import { version } from "../package.json";
import { addAnswerCommands } from "./commands/answers";
import { addFigureCommands } from "./commands/figures";
import { addFittingCommands } from "./commands/fitting";
import { addRegressCommand } from "./commands/regress";
import { addToolCommands } from "./commands/tools";
import { tell } from "./failure";

const GUIDE = `
From a file to a report:
  dsba fit scores.csv --column score --mean 664.7 --out known.dsba
  dsba fit scores.csv --column score --out free.dsba
  dsba compare known.dsba free.dsba
  dsba predict known.dsba --quantile 0.1,0.5,0.9
  dsba report known.dsba --out report.html

dsba COMMAND --help gives a command's options, with examples.
Results go to standard output, and progress and notes to standard error.
Exit status: 0 done; 2 bad input or usage; 3 not converged, though the fit is
still printed and saved; 1 a bug in dsba.`;

/** Declares the commands. Their actions are imported on use, so that help needs no library. */
export function createProgram(): Command {
  const program = new Command("dsba")
    .description(
      "Bayesian density estimation and regression, when the mean is known, or has a prior of its own.",
    )
    .version(version)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride()
    .configureOutput({ outputError: (text) => tell(usageMessage(text)) })
    .addHelpText("after", GUIDE);
  addFittingCommands(program.commandsGroup("Fit:"));
  addRegressCommand(program);
  addAnswerCommands(program.commandsGroup("Ask a saved fit:"));
  addFigureCommands(program.commandsGroup("Publish:"));
  addToolCommands(program.commandsGroup("Explore:"));
  return program.helpCommand("help [command]", "Show a command's options and examples");
}

function usageMessage(text: string): string {
  const message = text.replace(/^error: /, "").trim();
  if (/is invalid\. |Did you mean/.test(message)) return message;
  return `${message.replace(/\.$/, "")}; see --help`;
}
