import { type StandardSupport, links } from "@dsba/kernels";
import { type Law, restrict } from "@dsba/sba-core";
import type { LocationLaw, Units } from "./model";

/**
 * A law that was given in the data's units, as a law of x in standard units. The given law's variable is
 * shift + factor·ξ, where ξ is x, or its link if `onLink`.
 */
export class StandardLaw {
  readonly law: Law;
  readonly onLink: boolean;
  readonly shift: number;
  readonly factor: number;
  readonly lower: number;
  readonly upper: number;
  private readonly link: (typeof links)[StandardSupport];

  constructor(
    given: LocationLaw,
    readonly support: StandardSupport,
    { origin, scale }: Units,
  ) {
    const { lower, upper } = links[support];
    this.onLink = "link" in given && support !== "real";
    this.link = links[this.onLink ? support : "real"];
    if ("link" in given) {
      this.law = given.link;
    } else {
      const ends = [origin + scale * lower, origin + scale * upper];
      this.law = restrict(given, Math.min(...ends), Math.max(...ends));
    }
    this.shift = !this.onLink ? origin : support === "positive" ? Math.log(Math.abs(scale)) : 0;
    this.factor = this.onLink ? 1 : scale;
    const ends = [this.fromGiven(this.law.lower), this.fromGiven(this.law.upper)];
    this.lower = Math.min(...ends);
    this.upper = Math.max(...ends);
  }

  cdf(x: number): number {
    return this.factor > 0 ? this.law.cdf(this.toGiven(x)) : this.law.survival(this.toGiven(x));
  }

  survival(x: number): number {
    return this.factor > 0 ? this.law.survival(this.toGiven(x)) : this.law.cdf(this.toGiven(x));
  }

  quantile(p: number): number {
    return this.fromGiven(this.givenQuantile(p, 1 - p));
  }

  upperQuantile(q: number): number {
    return this.fromGiven(this.givenQuantile(1 - q, q));
  }

  /** The given law's variable at the x that has probability `below` under it and `above` over it. */
  givenQuantile(below: number, above: number): number {
    const tail = Math.min(below, above);
    return below < above === this.factor > 0 ? this.law.quantile(tail) : this.law.upperQuantile(tail);
  }

  logDensity(x: number): number {
    return this.law.logDensity(this.toGiven(x)) + Math.log(Math.abs(this.factor) / this.link.slope(x));
  }

  /** d logDensity / dx. The link's slope is x, or x(1 − x). */
  score(x: number): number {
    const curvature = !this.onLink ? 0 : this.support === "positive" ? 1 : 1 - 2 * x;
    return (this.law.score(this.toGiven(x)) * this.factor - curvature) / this.link.slope(x);
  }

  /** ξ at x. */
  toLink(x: number): number {
    return this.link.link(x);
  }

  private toGiven(x: number): number {
    return this.shift + this.factor * this.toLink(x);
  }

  private fromGiven(value: number): number {
    return this.link.inverse((value - this.shift) / this.factor);
  }
}
