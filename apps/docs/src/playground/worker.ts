import { DENSITY_KIND, type Posterior, encodeFit } from "@dsba/fit";
import { expose } from "comlink";
import { dataPicture } from "../chart/picture";
import { type Update, fitData } from "./fitting";
import { columnsOf, readData } from "./reading";
import type { Settings } from "./settings";

let latest: Posterior | undefined;

function finished(): Posterior {
  if (!latest) throw new Error("no fit has finished");
  return latest;
}

/** All the playground's work. `fit` starts a further worker for each core, which runs the chains. */
const tasks = {
  columnsOf,
  histogram: async (file: Blob, settings: Settings) => dataPicture(await readData(file, settings)),
  async fit(file: Blob, settings: Settings, onUpdate: (update: Update) => void) {
    const { posterior, fitted } = await fitData(await readData(file, settings), settings, onUpdate);
    latest = posterior;
    return fitted;
  },
  /** As the command line does, it stores the command with the fit. */
  fitFile: (command: string) =>
    new Blob([encodeFit(DENSITY_KIND, { ...finished().record, command }) as BlobPart]),
  async report(command: string) {
    const { reportOf } = await import("./report");
    return new Blob([reportOf(finished(), command)], { type: "text/html" });
  },
};

export type Tasks = typeof tasks;

expose(tasks);
