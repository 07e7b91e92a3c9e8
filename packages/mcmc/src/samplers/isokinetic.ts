import type { Target } from "../target";
import { DIRECTIONS, type Point, type Sampler, type Tuning, copyPoint, evaluate, pointAt } from "./sampler";

const DIVERGENCE = 1000;
/** A trajectory whose energy error is above this went unstable, and is tried again with steps this much shorter. */
const UNSTABLE = 20;
const RETRY_STEP = 0.3;

/**
 * Metropolis-adjusted microcanonical sampling (Robnik, Cohn-Gordon and Seljak, 2025): Hamiltonian Monte Carlo in
 * which the gradient turns the velocity but cannot change the speed, so a steep wall deflects a trajectory where
 * it would otherwise throw it to infinity. The number and size of the steps are drawn afresh each time.
 *
 * In the neck of a funnel no ordinary step is stable, so rejection is delayed (Modi, Barnett and Carpenter, 2024):
 * an unstable trajectory is flown again with shorter steps. For detailed balance, that one's end is accepted only
 * if the ordinary trajectory back from it is unstable too. A transition diverges if its last try does.
 *
 * The target needs at least two dimensions.
 */
export const isokinetic: Sampler = (target) => {
  if (target.dimension < 2) throw new RangeError("the isokinetic sampler needs two dimensions or more");
  const trajectory = new Trajectory(target);
  const velocity = new Float64Array(target.dimension);
  const [ordinary, retried] = [pointAt(velocity), pointAt(velocity)];

  return (point, tuning, random) => {
    const steps = Math.ceil(tuning.steps * (0.5 + random.uniform()));
    const stepSize = tuning.stepSize * (0.8 + 0.4 * random.uniform());
    random.fillNormal(velocity);
    toUnitSpeed(velocity, tuning);
    trajectory.gradients = 0;

    let error = trajectory.fly(point, velocity, ordinary, tuning, stepSize, steps);
    const acceptance = Math.min(1, Math.exp(-error));
    if (random.uniform() < acceptance) {
      copyPoint(ordinary, point);
    } else if (error > UNSTABLE) {
      const allowed = random.exponential() - Math.log1p(-acceptance);
      error = trajectory.fly(point, velocity, retried, tuning, stepSize * RETRY_STEP, steps);
      if (error < allowed) {
        for (let i = 0; i < velocity.length; i++) velocity[i] = -trajectory.velocity[i];
        const backError = trajectory.fly(retried, velocity, ordinary, tuning, stepSize, steps);
        if (backError > UNSTABLE && error - Math.log1p(-Math.exp(-backError)) < allowed)
          copyPoint(retried, point);
      }
    }
    return { acceptance, divergent: error > DIVERGENCE, gradients: trajectory.gradients };
  };
};

/** Turns standard normals into a uniform direction, stretched: a velocity in scaled coordinates with vᵀM⁻¹v = 1. */
function toUnitSpeed(velocity: Float64Array, { directions, stretch }: Tuning): void {
  let squares = 0;
  for (let i = 0; i < velocity.length; i++) squares += velocity[i] * velocity[i];
  const inverseNorm = 1 / Math.sqrt(squares);
  for (let i = 0; i < velocity.length; i++) velocity[i] *= inverseNorm;
  for (let k = 0; k < DIRECTIONS; k++) {
    let along = 0;
    for (let i = 0; i < velocity.length; i++) along += velocity[i] * directions[DIRECTIONS * i + k];
    along *= stretch[k] - 1;
    for (let i = 0; i < velocity.length; i++) velocity[i] += along * directions[DIRECTIONS * i + k];
  }
}

class Trajectory {
  /** It has unit speed. A step is √d long, so that a step size means what it does in plain HMC. */
  readonly velocity: Float64Array;
  gradients = 0;

  constructor(private readonly target: Target) {
    this.velocity = new Float64Array(target.dimension);
  }

  /** Leapfrogs from one point to another, and returns the energy error: infinite if it left the support. */
  fly(
    from: Point,
    velocity: Float64Array,
    to: Point,
    tuning: Tuning,
    stepSize: number,
    steps: number,
  ): number {
    const { target } = this;
    const { position, gradient } = to;
    const { power } = from;
    const length = stepSize * Math.sqrt(target.dimension);
    copyPoint(from, to);
    this.velocity.set(velocity);

    let kinetic = this.turnAndMove(to, tuning, length / 2, length);
    for (let step = 1; step <= steps && !Number.isNaN(kinetic); step++) {
      const last = step === steps;
      if (last || !target.gradient) evaluate(target, to, power);
      else target.gradient(position, gradient, power);
      kinetic += this.turnAndMove(to, tuning, last ? length / 2 : length, last ? 0 : length);
      this.gradients++;
    }
    return Number.isFinite(to.logDensity + kinetic) ? from.logDensity - to.logDensity + kinetic : Infinity;
  }

  /**
   * Turns the velocity v towards the scaled gradient g for a time `turn`, then moves along it for a time `move`.
   * The metric is M = I + Σ (stretch² − 1)·direction·directionᵀ. With |g|² = gᵀMg, a = g·v/|g| and
   * δ = turn·|g|/(d − 1), v becomes (v + (sinh δ + a (cosh δ − 1)) Mg/|g|) / (cosh δ + a sinh δ).
   * Returns the change in kinetic energy, (d − 1) times the logarithm of that denominator.
   */
  private turnAndMove({ position, gradient }: Point, tuning: Tuning, turn: number, move: number): number {
    const { velocity } = this;
    const { scale, directions, stretch } = tuning;
    const dimension = position.length;
    let squares = 0;
    let product = 0;
    // The four directions are written out, so that one pass serves them all.
    let along0 = 0,
      along1 = 0,
      along2 = 0,
      along3 = 0;
    for (let i = 0, at = 0; i < dimension; i++, at += DIRECTIONS) {
      const force = gradient[i] * scale[i];
      squares += force * force;
      product += force * velocity[i];
      along0 += force * directions[at];
      along1 += force * directions[at + 1];
      along2 += force * directions[at + 2];
      along3 += force * directions[at + 3];
    }
    const extra0 = (stretch[0] * stretch[0] - 1) * along0;
    const extra1 = (stretch[1] * stretch[1] - 1) * along1;
    const extra2 = (stretch[2] * stretch[2] - 1) * along2;
    const extra3 = (stretch[3] * stretch[3] - 1) * along3;
    const norm =
      Math.sqrt(squares + extra0 * along0 + extra1 * along1 + extra2 * along2 + extra3 * along3) +
      Number.MIN_VALUE;
    const alignment = product / norm;
    const delta = (turn * norm) / (dimension - 1);
    // Both parts of the fraction are multiplied by 2e^−δ, so that neither overflows.
    const decay = Math.exp(-delta);
    const denominator = 1 + alignment + (1 - alignment) * decay * decay;
    const towards = ((1 - decay) * (1 + decay + alignment * (1 - decay))) / norm / denominator;
    const keep = (2 * decay) / denominator;
    for (let i = 0, at = 0; i < dimension; i++, at += DIRECTIONS) {
      const unit = scale[i];
      const stretched =
        extra0 * directions[at] +
        extra1 * directions[at + 1] +
        extra2 * directions[at + 2] +
        extra3 * directions[at + 3];
      const turned = keep * velocity[i] + towards * (gradient[i] * unit + stretched);
      velocity[i] = turned;
      position[i] += move * turned * unit;
    }
    return (dimension - 1) * (delta + Math.log(denominator / 2));
  }
}
