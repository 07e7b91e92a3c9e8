import { createRandom } from "@dsba/random";
import { type Family, regress } from "@dsba/regression";
import type { Check } from "../harness/check";
import { figure } from "../harness/markdown";
import { runR } from "../harness/r";
import { RESPONSES } from "./simulation";

const [GROUPS, ROWS, DATA_SETS] = [60, 480, 4];
const LIMIT = 0.5;

const MODELS: { name: string; family: Family; grouped: boolean }[] = [
  { name: "`lm`", family: "normal", grouped: false },
  { name: "`lmer`", family: "normal", grouped: true },
  { name: "`glmer`, binomial", family: "binomial", grouped: true },
  { name: "`glmer`, Poisson", family: "poisson", grouped: true },
];

/** `arm` varies between groups only, and `x` within them too. */
function simulate(family: Family, grouped: boolean, seed: number) {
  const random = createRandom(seed);
  const effects = Array.from({ length: GROUPS }, () => (grouped ? 0.8 * random.normal() : 0));
  return Array.from({ length: ROWS }, (_, row) => {
    const [g, x] = [row % GROUPS, 1 + random.normal()];
    return {
      g,
      x,
      arm: g % 2 ? "treated" : "control",
      y: RESPONSES[family](0.3 + 0.4 * x - 0.6 * (g % 2) + effects[g], random),
    };
  });
}

export const agreement: Check<{ name: string; distances: number[][] }> = {
  summary: "regressions with normal errors or effects, against lm and lme4",
  cases: ({ quick }) =>
    MODELS.map(({ name, family, grouped }, index) => ({
      name,
      async measure() {
        const formula = `y ~ x + arm${grouped ? " + (1 | g)" : ""}`;
        const distances = [];
        for (let set = 0; set < (quick ? 1 : DATA_SETS); set++) {
          const data = simulate(family, grouped, 100 * index + set);
          const peer = runR<Record<string, number>>("regression-agreement", {
            data,
            formula,
            family,
            grouped,
          });
          const posterior = await regress(data, {
            formula,
            family,
            seed: 1,
            threads: 1,
            chains: 2,
            draws: quick ? 50 : 600,
          });
          distances.push(
            posterior.coefficients().map((found) => Math.abs(found.estimate - peer[found.name]) / found.sd),
          );
        }
        return { name, distances };
      },
    })),
  report(results) {
    const largest = Math.max(...results.flatMap(({ distances }) => distances.flat()));
    return {
      tables: [
        {
          caption: `\`y ~ x + arm\` with default priors, on ${ROWS} simulated rows with normal errors, or normal effects in ${GROUPS} groups. Each entry is the largest distance from R's estimate over ${DATA_SETS} data sets, in posterior sds.`,
          columns: ["Against", "(Intercept)", "x", "armtreated"],
          rows: results.map(({ name, distances }) => [
            name,
            ...distances[0].map((_, j) => Math.max(...distances.map((set) => set[j])).toFixed(2)),
          ]),
        },
      ],
      targets: [
        {
          claim: `every estimate is within ${LIMIT} posterior sd (the farthest is ${figure(largest, 2)})`,
          met: largest <= LIMIT,
        },
      ],
    };
  },
};
