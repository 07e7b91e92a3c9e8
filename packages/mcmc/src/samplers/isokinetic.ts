import type { Random } from "@dsba/random";
import type { Target } from "../target";
import type { Point, Sampler, Transition, Tuning } from "./sampler";

const DIVERGENCE = 1000;
const P = (globalThis as any).P ?? {};
/** This share of trajectories take steps this much shorter, which frees a chain from the neck of a funnel. */
const CAUTIOUS_SHARE = P.cs ?? 0.125;
const CAUTIOUS_STEP = P.cf ?? 0.3;

/**
 * Metropolis-adjusted microcanonical sampling (Robnik, Cohn-Gordon and Seljak, 2025): Hamiltonian Monte Carlo in
 * which the gradient turns the velocity but cannot change the speed. A steep wall therefore deflects a trajectory
 * where it would otherwise throw it to infinity. The number and size of the steps are drawn afresh each time.
 * The target needs at least two dimensions.
 */
export const isokinetic: Sampler = (target) => {
  const trajectory = new Trajectory(target);
  return (point, tuning, random) => trajectory.transition(point, tuning, random);
};

class Trajectory {
  private readonly position: Float64Array;
  private readonly gradient: Float64Array;
  /** The velocity's direction, a unit vector. The speed is √d, so that a step is the same as in plain HMC. */
  private readonly direction: Float64Array;

  constructor(private readonly target: Target) {
    if (target.dimension < 2) throw new RangeError("the isokinetic sampler needs two dimensions or more");
    this.position = new Float64Array(target.dimension);
    this.gradient = new Float64Array(target.dimension);
    this.direction = new Float64Array(target.dimension);
  }

  transition(point: Point, tuning: Tuning, random: Random): Transition {
    const { target, position, gradient, direction } = this;
    const steps = Math.ceil(tuning.steps * (1 - (P.lj ?? 0.5) + 2 * (P.lj ?? 0.5) * random.uniform()));
    const jitter = random.uniform() < CAUTIOUS_SHARE ? CAUTIOUS_STEP : 0.8 + 0.4 * random.uniform();
    const length = tuning.stepSize * jitter * Math.sqrt(target.dimension);
    random.fillNormal(direction);
    position.set(point.position);
    gradient.set(point.gradient);

    let kinetic = this.turnAndMove(tuning.scale, length / 2, length);
    let gradients = 1;
    for (; gradients < steps && !Number.isNaN(kinetic); gradients++) {
      if (target.gradient) target.gradient(position, gradient, point.power);
      else target.logDensity(position, gradient, point.power);
      kinetic += this.turnAndMove(tuning.scale, length, length);
    }
    const logDensity = Number.isNaN(kinetic) ? NaN : target.logDensity(position, gradient, point.power);
    kinetic += this.turnAndMove(tuning.scale, length / 2, 0);

    const energyError = point.logDensity - logDensity + kinetic;
    const divergent = !(energyError <= DIVERGENCE && Number.isFinite(logDensity + kinetic));
    const acceptance = divergent ? 0 : Math.min(1, Math.exp(-energyError));
    if (random.uniform() < acceptance) {
      point.position.set(position);
      point.gradient.set(gradient);
      point.logDensity = logDensity;
      point.logLikelihood = target.logLikelihood ?? 0;
    }
    return { acceptance, divergent, gradients };
  }

  /**
   * Turns the direction u towards the scaled gradient g for a time `turn`, then moves along it for a time `move`.
   * With e = g/|g| and δ = turn·|g|/(d − 1), u becomes (u + (sinh δ + e·u (cosh δ − 1)) e) / (cosh δ + e·u sinh δ).
   * Returns the change in kinetic energy, (d − 1) times the logarithm of that denominator.
   */
  private turnAndMove(scale: Float64Array, turn: number, move: number): number {
    const { position, gradient, direction } = this;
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
