import type { Run, Table } from "@dsba/fit";
import type { RegressionProblem } from "./model/problem";

/** A finished regression, as plain data: what a `RegressionPosterior` reads and a fit file stores. */
export interface RegressionRecord {
  readonly problem: RegressionProblem;
  /** One row a draw: the mixture, moved to mean 0, and for counts the groups' `deviates`. */
  readonly columns: Table["columns"];
  /** Its monitored quantities include each coefficient's draws. */
  readonly run: Run;
}
