import type { Law } from "../measure";
import { betaConstant, logBetaFactor, logBetaTail } from "../numerics/incomplete";
import { invertTail } from "../numerics/invert-tail";
import { ContinuousLaw, positive, sizeBiasedMoments } from "./continuous-law";
import type { Moments } from "./continuous-law";
import { probit } from "./normal";

class Beta extends ContinuousLaw {
  declare private readonly a: number;
  declare private readonly b: number;
  declare private readonly constant: number;

  constructor(a: number, b: number) {
    super();
    this.a = positive("beta", "a", a);
    this.b = positive("beta", "b", b);
    this.constant = betaConstant(a, b);
  }
  get name(): string {
    return "beta";
  }
  get parameters(): readonly number[] {
    return [this.a, this.b];
  }
  override get lower(): number {
    return 0;
  }
  override get upper(): number {
    return 1;
  }
  get mean(): number {
    return this.a / (this.a + this.b);
  }
  get variance(): number {
    const total = this.a + this.b;
    return (this.a * this.b) / (total * total * (total + 1));
  }
  logDensity(x: number): number {
    const { a, b } = this;
    if (x < 0 || x > 1) return -Infinity;
    if (x === 0) return a === 1 ? Math.log(b) : (1 - a) * Infinity;
    if (x === 1) return b === 1 ? Math.log(a) : (1 - b) * Infinity;
    return logBetaFactor(a, b, this.constant, x, 1 - x) - Math.log(x * (1 - x));
  }
  score(x: number): number {
    return (this.a === 1 ? 0 : (this.a - 1) / x) - (this.b === 1 ? 0 : (this.b - 1) / (1 - x));
  }
  logCdf(x: number): number {
    return logBetaTail(this.a, this.b, this.constant, x, 1 - x);
  }
  logSurvival(x: number): number {
    return logBetaTail(this.b, this.a, this.constant, 1 - x, x);
  }
  quantile(p: number): number {
    return invertTail(this, p, false, this.guess(probit(p)));
  }
  upperQuantile(q: number): number {
    return invertTail(this, q, true, this.guess(-probit(q)));
  }
  /** The quantile at normal score z, were logit X normal. */
  private guess(z: number): number {
    return 1 / (1 + (this.b / this.a) * Math.exp(-z * Math.sqrt(1 / this.a + 1 / this.b)));
  }
  protected moments(lower: number, upper: number, logMass: number): Moments {
    const { a, b } = this;
    if (lower < 0.5)
      return sizeBiasedMoments(this, new Beta(a + 1, b), new Beta(a + 2, b), lower, upper, logMass);
    // Near 1 the distance to 1 is what must be accurate.
    const mirrored = new Beta(b, a).moments(1 - upper, 1 - lower, logMass);
    return { barycenter: 1 - mirrored.barycenter, variance: mirrored.variance };
  }
}

/** The beta law with mean a / (a + b). */
export function beta(a: number, b: number): Law {
  return new Beta(a, b);
}
