import { countText, levelOf, parseModel, prepare, priorDistribution, priorProblem } from "@dsba/fit";
import { freshSeed } from "@dsba/random";
import { tell } from "../failure";
import type { DataFlags } from "../flags/data";
import type { ModelFlags } from "../flags/model";
import type { RunFlags } from "../flags/run";
import { observationsOf, openData } from "../input/columns";
import { mergeModel } from "../input/model";
import { csv } from "../output/csv";
import { Destination } from "../output/destination";
import { image, imageFormat } from "../output/figure";
import { json, print, printLines } from "../output/print";
import { densityChart } from "../terminal/chart";
import { fields, noteLines, sections, styled } from "../terminal/layout";
import { estimateTable, modelFields } from "../terminal/summary";

interface PriorFlags extends DataFlags, ModelFlags, RunFlags {
  readonly csv?: boolean;
  readonly density?: readonly number[];
}

export async function prior(file: string | undefined, flags: PriorFlags): Promise<void> {
  const { draws, seed = freshSeed(), density, out } = flags;
  const level = levelOf(flags);
  const options = parseModel(mergeModel(flags));
  const destination = out === undefined ? undefined : new Destination(out, [file, flags.model]);
  const format = /\.csv$/i.test(out ?? "") ? "csv" : imageFormat(out);
  const data = file === undefined ? undefined : await openData(file, flags);
  const { problem } = await (data ? prepare(observationsOf(data), options) : priorProblem(options));
  const distribution = priorDistribution(problem, { draws, seed });
  const drawsCsv = () => csv(distribution.drawsTable({ density }));
  destination?.write(
    format === "csv"
      ? drawsCsv()
      : [await image(format, distribution, "draws", { title: "Draws from the prior", label: data?.label })],
  );
  data?.notes.forEach((note) => tell(note));
  if (!data && options.mean !== undefined && options.base === undefined)
    tell("with no data, the default base law is centred on 0 on the link scale; name a file, or pass --base");
  if (flags.csv || (density && !destination && !flags.json)) return print(drawsCsv());

  const { model, notes } = problem;
  const summary = {
    draws: distribution.length,
    seed,
    model,
    level,
    mean: { ...distribution.mean({ level }), fixed: typeof model.mean === "number" },
    sd: distribution.sd({ level }),
    skewness: distribution.skewness({ level }),
    quantiles: distribution.quantile([0.1, 0.5, 0.9], { level }),
    pointMasses: distribution.pointMasses({ level }),
    notes,
  };
  if (flags.json) return print([json(summary)]);
  await printLines(
    sections(
      [styled("bold", `The prior, from ${countText(summary.draws, "draw")} with seed ${seed}`)],
      densityChart(distribution, level, "prior mean density"),
      estimateTable(summary, model),
      fields(modelFields(model)),
      noteLines(notes),
    ),
  );
}
