import { type Measure, beta, cantor, lognormal, mixture, normal, studentT, uniform } from "@dsba/sba-core";

export interface Distribution {
  readonly label: string;
  readonly measure: Measure;
  /** The least that a picture of it should show. */
  readonly view: readonly [number, number];
}

export const DISTRIBUTIONS = {
  bimodal: {
    label: "Two humps",
    measure: mixture([normal(-1.5, 0.6), normal(1.5, 0.9)], [0.4, 0.6]),
    view: [-4, 5],
  },
  normal: { label: "Normal", measure: normal(0, 1), view: [-3.5, 3.5] },
  lognormal: { label: "Lognormal: skewed", measure: lognormal(0, 0.6), view: [0, 5] },
  student: { label: "Student's t: heavy tails", measure: studentT(4, 0, 1), view: [-5, 5] },
  beta: { label: "Beta: a proportion", measure: beta(2, 5), view: [0, 1] },
  gap: { label: "Uniform with a gap", measure: mixture([uniform(-2, -1), uniform(1, 2)]), view: [-2.5, 2.5] },
  cantor: { label: "Cantor: no density", measure: cantor(), view: [0, 1] },
} satisfies Record<string, Distribution>;
