/**
 * The split and merge of Richardson and Green (1997), which keep a pair's weight, mean and variance. Here they act
 * beside a given point: one of the two components next to it splits, or one of the three nearest pairs merges.
 * Each returns q(back) / q(forth) with the Jacobian, and 0 if it is void.
 *
 * @module
 */
import type { Random } from "@dsba/random";
import type { ComponentList } from "./component-list";

/** The sd of the log ratio of two halves' variances. */
const VARIANCE_RATIO_SD = 0.8;

export function mergeBeside(list: ComponentList, point: number, random: Random): number {
  const { weight, mean, variance } = list;
  const l = list.placeOf(point) - random.integer(3);
  if (l < 0 || l + 1 >= list.length) return 0;
  const total = weight[l] + weight[l + 1];
  const share = weight[l] / total;
  const gap = mean[l + 1] - mean[l];
  const between = share * (1 - share) * gap * gap;
  const overall = share * variance[l] + (1 - share) * variance[l + 1] + between;
  const deviate = Math.log(variance[l] / variance[l + 1]) / VARIANCE_RATIO_SD;
  weight[l] = total;
  mean[l] += (1 - share) * gap;
  variance[l] = overall;
  list.remove(l + 1);
  return splitOdds(total * gap, share, Math.sqrt(between / overall), deviate);
}

export function splitBeside(list: ComponentList, point: number, random: Random): number {
  const l = list.placeOf(point) - random.integer(2);
  if (l < 0 || l >= list.length) return 0;
  const [total, mean, overall] = [list.weight[l], list.mean[l], list.variance[l]];
  const [share, separation] = [triangular(random), triangular(random)];
  const gap = separation * Math.sqrt(overall / (share * (1 - share)));
  const [lower, upper] = [mean - (1 - share) * gap, mean + share * gap];
  // Only neighbours could merge again.
  if ((l > 0 && lower < list.mean[l - 1]) || (l + 1 < list.length && upper > list.mean[l + 1])) return 0;
  const deviate = random.normal();
  const ratio = Math.exp(VARIANCE_RATIO_SD * deviate);
  const upperVariance = (overall * (1 - separation * separation)) / (share * ratio + 1 - share);
  list.remove(l);
  list.insert(total * share, lower, upperVariance * ratio);
  list.insert(total * (1 - share), upper, upperVariance);
  return 1 / splitOdds(total * gap, share, separation, deviate);
}

/**
 * A split's density over its Jacobian, weight·gap / (separation·(1 − separation²)), and over the chance of the merge
 * that undoes it. The lower half has `share` of the weight, and separation² of the variance lies between the halves.
 */
function splitOdds(weightTimesGap: number, share: number, separation: number, deviate: number): number {
  const ofRatio = Math.exp((-deviate * deviate) / 2) / (VARIANCE_RATIO_SD * Math.sqrt(2 * Math.PI));
  const density = (3 / 2) * triangularDensity(share) * triangularDensity(separation) * ofRatio;
  return (density * separation * (1 - separation * separation)) / weightTimesGap;
}

const triangular = (random: Random) => (random.uniform() + random.uniform()) / 2;
const triangularDensity = (u: number) => 4 * Math.min(u, 1 - u);
