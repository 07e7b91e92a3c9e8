import type { Target } from "../target";
import { type Point, type Sampler, copyPoint, evaluate, pointAt } from "./sampler";

const DIVERGENCE = 1000;
/** A trajectory whose energy error is above this went unstable, and is tried again with steps this much shorter. */
const UNSTABLE = 4;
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
    const { scale } = tuning;
    const steps = Math.ceil(tuning.steps * (0.5 + random.uniform()));
    const stepSize = tuning.stepSize * (0.8 + 0.4 * random.uniform());
    random.fillNormal(velocity);
    trajectory.gradients = 0;

    let error = trajectory.fly(point, velocity, ordinary, scale, stepSize, steps);
    const acceptance = Math.min(1, Math.exp(-error));
    if (random.uniform() < acceptance) {
      copyPoint(ordinary, point);
    } else if (error > UNSTABLE) {
      const allowed = random.exponential() - Math.log1p(-acceptance);
      error = trajectory.fly(point, velocity, retried, scale, stepSize * RETRY_STEP, steps);
      if (error < allowed) {
        for (let i = 0; i < velocity.length; i++) velocity[i] = -trajectory.direction[i];
        const backError = trajectory.fly(retried, velocity, ordinary, scale, stepSize, steps);
        if (backError > UNSTABLE && error - Math.log1p(-Math.exp(-backError)) < allowed)
          copyPoint(retried, point);
      }
    }
    return { acceptance, divergent: error > DIVERGENCE, gradients: trajectory.gradients };
  };
};

class Trajectory {
  /** The velocity's direction. The speed is √d, so that a step size means what it does in plain HMC. */
  readonly direction: Float64Array;
  gradients = 0;

  constructor(private readonly target: Target) {
    this.direction = new Float64Array(target.dimension);
  }

  /** Leapfrogs from one point to another, and returns the energy error: infinite if it left the support. */
  fly(
    from: Point,
    velocity: Float64Array,
    to: Point,
    scale: Float64Array,
    stepSize: number,
    steps: number,
  ): number {
    const { target } = this;
    const { position, gradient } = to;
    const { power } = from;
    const length = stepSize * Math.sqrt(target.dimension);
    copyPoint(from, to);
    this.direction.set(velocity);

    let kinetic = 0;
    for (let step = 0; step <= steps; step++) {
      if (step === steps || (step > 0 && !target.gradient)) evaluate(target, to, power);
      else if (step > 0) target.gradient?.(position, gradient, power);
      kinetic += this.turnAndMove(
        to,
        scale,
        step % steps === 0 ? length / 2 : length,
        step < steps ? length : 0,
      );
      if (step > 0) this.gradients++;
      if (Number.isNaN(kinetic)) break;
    }
    return Number.isFinite(to.logDensity + kinetic) ? from.logDensity - to.logDensity + kinetic : Infinity;
  }

  /**
   * Turns the direction u towards the scaled gradient g for a time `turn`, then moves along it for a time `move`.
   * With e = g/|g| and δ = turn·|g|/(d − 1), u becomes (u + (sinh δ + e·u (cosh δ − 1)) e) / (cosh δ + e·u sinh δ).
   * Returns the change in kinetic energy, (d − 1) times the logarithm of that denominator.
   */
  private turnAndMove(
    { position, gradient }: Point,
    scale: Float64Array,
    turn: number,
    move: number,
  ): number {
    const { direction } = this;
    const dimension = position.length;
    let squares = 0;
    let product = 0;
    let speedSquared = 0;
    for (let i = 0; i < dimension; i++) {
      const force = gradient[i] * scale[i];
      const velocity = direction[i];
      squares += force * force;
      product += force * velocity;
      speedSquared += velocity * velocity;
    }
    const norm = Math.sqrt(squares) + Number.MIN_VALUE;
    const speed = Math.sqrt(speedSquared);
    const alignment = product / norm / speed;
    const delta = (turn * norm) / (dimension - 1);
    // Both parts of the fraction are multiplied by 2e^−δ, so that neither overflows.
    const decay = Math.exp(-delta);
    const denominator = 1 + alignment + (1 - alignment) * decay * decay;
    const towards = ((1 - decay) * (1 + decay + alignment * (1 - decay))) / norm / denominator;
    const keep = (2 * decay) / (speed * denominator);
    for (let i = 0; i < dimension; i++) {
      const unit = scale[i];
      const velocity = keep * direction[i] + towards * gradient[i] * unit;
      direction[i] = velocity;
      position[i] += move * velocity * unit;
    }
    return (dimension - 1) * (delta + Math.log(denominator / 2));
  }
}
