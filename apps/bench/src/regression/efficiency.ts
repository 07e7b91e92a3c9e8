import { createRandom } from "@dsba/random";
import { regress } from "@dsba/regression";
import { linearRegression, mean } from "simple-statistics";
import type { Check } from "../harness/check";
import { figure, percent } from "../harness/markdown";
import { ERRORS, INTERCEPT, SLOPE, linearData } from "./simulation";

const [ROWS, SIMULATIONS] = [500, 300];
const BUDGET = 3;
const [LARGEST_RATIO, LEAST_COVERAGE] = [0.5, 0.92];

export const efficiency: Check<{
  name: string;
  converged: number;
  ours: number;
  leastSquares: number;
  coverage: number[];
}> = {
  summary: "the slope's error against least squares, and coverage, with skewed and bimodal errors",
  cases: ({ quick }) =>
    Object.entries(ERRORS).map(([name, error], index) => ({
      name,
      async measure() {
        const runs: { ours: number; leastSquares: number; covered: number[] }[] = [];
        let converged = 0;
        for (let simulation = 0; simulation < (quick ? 5 : SIMULATIONS); simulation++) {
          const { x, y } = linearData(ROWS, error, createRandom(index + 1, simulation));
          const options = { formula: "y ~ x", seed: 1000 + simulation, threads: 1, budget: BUDGET };
          const posterior = await regress({ x, y }, options);
          const found = posterior.coefficients();
          converged += Number(posterior.converged);
          runs.push({
            ours: (found[1].estimate - SLOPE) ** 2,
            leastSquares: (linearRegression(Array.from(x, (value, row) => [value, y[row]])).m - SLOPE) ** 2,
            covered: [INTERCEPT, SLOPE].map((truth, j) =>
              Number(found[j].lower <= truth && truth <= found[j].upper),
            ),
          });
        }
        const average = (of: (run: (typeof runs)[number]) => number) => mean(runs.map(of));
        return {
          name,
          converged,
          ours: average(({ ours }) => ours),
          leastSquares: average(({ leastSquares }) => leastSquares),
          coverage: [0, 1].map((j) => average(({ covered }) => covered[j])),
        };
      },
    })),
  report: (results) => ({
    tables: [
      {
        caption: `\`y ~ x\` with its defaults and a budget of ${BUDGET}, on ${SIMULATIONS} simulated data sets of ${ROWS} rows. None of them was used to choose the defaults. Fits that do not converge within it are counted too. Coverage is that of 95% intervals, with a standard error of 1.3 points.`,
        columns: [
          "Errors",
          "Slope's MSE",
          "Least squares",
          "Ratio",
          "Intercept's coverage",
          "Slope's coverage",
          "Converged",
        ],
        rows: results.map(({ name, converged, ours, leastSquares, coverage }) => [
          name,
          figure(ours),
          figure(leastSquares),
          (ours / leastSquares).toFixed(2),
          ...coverage.map(percent),
          `${converged} of ${SIMULATIONS}`,
        ]),
      },
    ],
    targets: [
      {
        claim: `with skewed or bimodal errors, the slope's MSE is at most ${LARGEST_RATIO} of that of least squares`,
        met: results.every(({ ours, leastSquares }) => ours <= LARGEST_RATIO * leastSquares),
      },
      {
        claim: `every coverage is at least ${percent(LEAST_COVERAGE)}`,
        met: results.every(({ coverage }) => Math.min(...coverage) >= LEAST_COVERAGE),
      },
    ],
  }),
};
