import { ContinuousLaw, finite, positive } from "./continuous-law";

/** A location and a scale, for laws symmetric about the location. */
export abstract class SymmetricLaw extends ContinuousLaw {
  declare protected readonly location: number;
  declare protected readonly scale: number;

  constructor(name: string, location: number, scaleName: string, scale: number) {
    super();
    this.location = finite(name, "mu", location);
    this.scale = positive(name, scaleName, scale);
  }

  /** The cdf, its log and its inverse at location 0 and scale 1. */
  protected abstract standardCdf(z: number): number;
  protected abstract standardLogCdf(z: number): number;
  protected abstract standardQuantile(p: number): number;

  get parameters(): readonly number[] {
    return [this.location, this.scale];
  }
  get mean(): number {
    return this.location;
  }
  override cdf(x: number): number {
    return this.standardCdf((x - this.location) / this.scale);
  }
  override survival(x: number): number {
    return this.standardCdf((this.location - x) / this.scale);
  }
  logCdf(x: number): number {
    return this.standardLogCdf((x - this.location) / this.scale);
  }
  logSurvival(x: number): number {
    return this.standardLogCdf((this.location - x) / this.scale);
  }
  quantile(p: number): number {
    return this.location + this.scale * this.standardQuantile(p);
  }
  upperQuantile(q: number): number {
    return this.location - this.scale * this.standardQuantile(q);
  }
}
