import type { StandardLaw } from "@dsba/location-scale";
import type { Random } from "@dsba/random";
import type { ComponentList } from "./component-list";
import { mergeBeside, splitBeside } from "./splitting";

/** The chances of a birth, and as much of a death, and of a slide. The rest are transplants. */
const BIRTH_CHANCE = 0.15;
const SLIDE_CHANCE = 0.3;
/** A newborn's mean weight in observations, and the most that this may be. */
const NEWBORN_OBSERVATIONS = 2;
const HEAVIEST_NEWBORN = 0.03;
/** The sd of a slide or transplant, in standard errors of the component's mean. */
const STRIDE = 1.5;

/**
 * Rearranges a mixture while changing its density little. Where a component arrives two others merge, and where
 * one leaves another splits, so every interval of the array keeps its number of atoms.
 *
 * Each move takes a list with mean 0, changes it, and returns q(back) / q(forth), with the Jacobian in weights,
 * means and log variances. It is 0 for a void move.
 */
export class Moves {
  private readonly newbornWeight: number;
  /** Each component's chance of being chosen, up to a factor. */
  private readonly odds: Float64Array;

  constructor(
    private readonly list: ComponentList,
    private readonly base: StandardLaw,
    private readonly observations: number,
  ) {
    this.newbornWeight = Math.min(NEWBORN_OBSERVATIONS / observations, HEAVIEST_NEWBORN);
    this.odds = new Float64Array(list.weight.length);
  }

  any(random: Random): number {
    const choice = random.uniform();
    if (choice < BIRTH_CHANCE) return this.birth(random);
    if (choice < 2 * BIRTH_CHANCE) return this.death(random);
    return this.relocation(choice < 2 * BIRTH_CHANCE + SLIDE_CHANCE, random);
  }

  /** A light component is drawn from the base law, and the others make room for its weight. */
  private birth(random: Random): number {
    const { list } = this;
    const weight = this.newbornWeight * random.exponential();
    const mean = this.base.quantile(random.uniform());
    const merged = weight < 1 ? mergeBeside(list, mean, random) : 0;
    if (!merged) return 0;
    const variance = this.typicalVariance() * Math.exp(random.normal());
    const density = this.birthDensity(weight, mean, variance);
    list.scaleWeights(1 - weight);
    const l = list.insert(weight, mean, variance);
    const odds = this.oddsOfDeath();
    return (merged * odds[l]) / total(odds) / density;
  }

  private death(random: Random): number {
    const { list } = this;
    const odds = this.oddsOfDeath();
    const l = choose(odds, random);
    const [weight, mean, variance] = [list.weight[l], list.mean[l], list.variance[l]];
    list.remove(l);
    list.scaleWeights(1 / (1 - weight));
    // The birth that undoes this would measure its mean from that of the others.
    const ratio = (this.birthDensity(weight, mean / (1 - weight), variance) * total(odds)) / odds[l];
    return ratio * splitBeside(list, mean, random);
  }

  /**
   * Moves the mean of a component, chosen in proportion to its variance. In a slide it only passes its neighbours;
   * in a transplant they merge and split.
   */
  private relocation(slides: boolean, random: Random): number {
    const { list } = this;
    const widths = total(list.variance);
    const l = choose(list.variance, random);
    const [weight, from, variance] = [list.weight[l], list.mean[l], list.variance[l]];
    const to = from + STRIDE * Math.sqrt(variance / (1 + this.observations * weight)) * random.normal();
    list.remove(l);
    // A slide that passes nothing is left to the trajectories.
    if (slides) return Number(list.insert(weight, to, variance) !== l);
    const merged = mergeBeside(list, to, random);
    const ratio = merged && merged * splitBeside(list, from, random);
    if (!ratio) return 0;
    list.insert(weight, to, variance);
    return (ratio * widths) / total(list.variance);
  }

  /** While the newborn is not in the list: its density, over the Jacobian of scaling the others' weights. */
  private birthDensity(weight: number, mean: number, variance: number): number {
    const { newbornWeight } = this;
    const logJacobian = (this.list.length - 1) * Math.log1p(-weight);
    const deviate = Math.log(variance / this.typicalVariance());
    const exponent = this.base.logDensity(mean) - weight / newbornWeight - (deviate * deviate) / 2;
    return Math.exp(exponent - logJacobian) / (newbornWeight * Math.sqrt(2 * Math.PI));
  }

  /** The harmonic mean. */
  private typicalVariance(): number {
    const { variance, length } = this.list;
    let precisions = 0;
    for (let l = 0; l < length; l++) precisions += 1 / variance[l];
    return length / precisions;
  }

  private oddsOfDeath(): Float64Array {
    const { odds, list, newbornWeight } = this;
    for (let l = 0; l < odds.length; l++) odds[l] = 1 / (list.weight[l] + newbornWeight) ** 2;
    return odds;
  }
}

function total(values: Float64Array): number {
  let sum = 0;
  for (let l = 0; l < values.length; l++) sum += values[l];
  return sum;
}

function choose(odds: Float64Array, random: Random): number {
  let l = 0;
  for (let left = total(odds) * random.uniform() - odds[0]; left > 0 && l + 1 < odds.length;)
    left -= odds[++l];
  return l;
}
