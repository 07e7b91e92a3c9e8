import type { Kernel } from "@dsba/kernels";
import {
  type Cuts,
  MergingError,
  everyCell,
  guidePoints,
  initialCuts,
  mergeCells,
} from "@dsba/location-scale";
import { limits } from "../model/limits";
import { componentsAt } from "../model/structure";
import { thin } from "../posterior/draw-selection";
import type { Evidence, Problem } from "../record";
import type { Strategy } from "../sampling/strategy";
import { mixtureDraws } from "../sampling/mixture-table";
import { type Table, selectRows } from "../sampling/table";
import type { EvidenceRequest } from "./evidence";
import { type DensityJob, depthsOf } from "./job";

/** A density fit as the user asked for it. It is plain data. */
export interface DensityTask {
  readonly problem: Problem;
  readonly depthGiven: boolean;
  readonly wantsEvidence: boolean;
}

/** The sd of the log-likelihood's error from merging that a fit may have, and the smaller ones it aims at. */
export const MERGING_LIMIT = 0.2;
const MERGING_AIM = 0.13;
const MERGING_AIM_FOR_EVIDENCE = 0.04;
/** The error is measured on this many draws, and on more where the cells are few. */
const FEWEST_CHECKED_DRAWS = 48;
const CHECKED_CELL_DRAWS = 25_000;
const GUIDE_DRAWS = 96;
/** About how many steps a trajectory takes on a sample large enough for a guide. */
const GRADIENTS_PER_VALUE = 40;

/** How the sampler merges cells, weighs depths and deepens the array, for one problem. */
export class DensityStrategy implements Strategy<DensityJob> {
  readonly observations: number;
  private lastCheck: { table: Table; error: MergingError } | undefined;

  constructor(
    private readonly task: DensityTask,
    private readonly kernel: Kernel,
    private readonly evidenceOf: (request: Omit<EvidenceRequest, "settings">) => Promise<Evidence>,
  ) {
    this.observations = task.problem.description.effectiveSize;
  }

  firstJob(): DensityJob {
    const { model, units, data, description } = this.task.problem;
    const watched = description.deciles.map((y) => (y - units.origin) / units.scale);
    const cuts = model.merge ? initialCuts(this.kernel, data.cells) : everyCell(data.cells);
    return { model, units, watched, ...this.merged(cuts) };
  }

  cost({ model, data, guide, path }: DensityJob): number {
    const depths = depthsOf(model);
    const components = path
      ? (path.fromPrior ? 1 : 1.5) * componentsAt(model, path.to)
      : componentsAt(model, depths[depths.length >> 1]);
    const cells = data.cells.count.length;
    const read = guide ? guide.count.length + cells / GRADIENTS_PER_VALUE : cells;
    const perComponent = (model.kernel === "normal" ? 0.1 : 0.2) + 0.0008 * read;
    return 1 + components * (perComponent + 0.02 * Math.min(data.censored.count.length, 200));
  }

  async tune(job: DensityJob, pilot: Table, warmupEnded: boolean): Promise<DensityJob> {
    const { wantsEvidence } = this.task;
    const aim = wantsEvidence ? MERGING_AIM_FOR_EVIDENCE : MERGING_AIM;
    if (job.model.merge) job = this.refined(job, pilot, aim, warmupEnded ? [...job.cuts] : undefined);
    if (!warmupEnded || !wantsEvidence || job.evidence) return job;

    const gaps = depthsOf(job.model).map((depth) => {
      const rows = [...pilot.columns.depth.keys()].filter((row) => pilot.columns.depth[row] === depth);
      return rows.length > 0 ? this.mergingOf(job, selectRows(pilot, rows)).gap : 0;
    });
    return {
      ...job,
      evidence: await this.evidenceOf({ job, gaps, observations: this.observations, cost: this.cost }),
    };
  }

  recheck(job: DensityJob, draws: Table): DensityJob | undefined {
    if (this.mergingOf(job, draws).total <= MERGING_LIMIT) return undefined;
    return this.refined(job, draws, MERGING_AIM / 2, [...job.cuts]);
  }

  enlarge(job: DensityJob): { job: DensityJob; change: string } | undefined {
    const depth = depthsOf(job.model)[0] + 1;
    if (
      this.task.depthGiven ||
      depth > limits.automaticDepth ||
      componentsAt(job.model, depth) > limits.components
    )
      return undefined;
    return { job: { ...this.firstJob(), model: { ...job.model, depth } }, change: `at depth ${depth}` };
  }

  /** The sd and the mean of the error that a job's merging makes under `draws`. */
  mergingOf({ cuts }: DensityJob, draws: Table): { total: number; gap: number } {
    if (cuts.length > this.task.problem.data.cells.count.length) return { total: 0, gap: 0 };
    return this.errorUnder(draws).measure([...cuts]);
  }

  /** The job with cells split, from `cuts` on, until their error under `draws` is within `aim`, and with their guide. */
  private refined(job: DensityJob, draws: Table, aim: number, cuts: Cuts | undefined): DensityJob {
    const merged = this.merged(this.errorUnder(draws).refine(aim, cuts));
    const checked = mixtureDraws(selectRows(draws, thin(draws.rows, GUIDE_DRAWS)));
    return { ...job, ...merged, guide: guidePoints(this.kernel, merged.data.cells, checked) };
  }

  private errorUnder(table: Table): MergingError {
    if (this.lastCheck?.table !== table) {
      const { cells } = this.task.problem.data;
      const rows = thin(
        table.rows,
        Math.max(FEWEST_CHECKED_DRAWS, Math.min(Math.floor(CHECKED_CELL_DRAWS / cells.count.length), 128)),
      );
      this.lastCheck = {
        table,
        error: new MergingError(this.kernel, cells, mixtureDraws(selectRows(table, rows))),
      };
    }
    return this.lastCheck.error;
  }

  private merged(cuts: Cuts): Pick<DensityJob, "cuts" | "data"> {
    const { data } = this.task.problem;
    return { cuts: Int32Array.from(cuts), data: { ...data, cells: mergeCells(data.cells, cuts) } };
  }
}
