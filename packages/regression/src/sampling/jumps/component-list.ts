/** A mixture's components in the order of their means, with no tree over them. */
export class ComponentList {
  length = 0;
  readonly weight: Float64Array;
  readonly mean: Float64Array;
  readonly variance: Float64Array;

  constructor(capacity: number) {
    [this.weight, this.mean, this.variance] = [0, 1, 2].map(() => new Float64Array(capacity));
  }

  copy(from: ComponentList): void {
    this.length = from.length;
    for (let l = 0; l < from.length; l++) this.put(l, from.weight[l], from.mean[l], from.variance[l]);
  }

  /** How many components lie below `mean`. */
  placeOf(mean: number): number {
    let l = 0;
    while (l < this.length && this.mean[l] < mean) l++;
    return l;
  }

  remove(place: number): void {
    const { weight, mean, variance } = this;
    this.length--;
    for (let l = place; l < this.length; l++) this.put(l, weight[l + 1], mean[l + 1], variance[l + 1]);
  }

  /** Returns the place that the component takes. */
  insert(weight: number, mean: number, variance: number): number {
    let l = this.length++;
    for (; l > 0 && this.mean[l - 1] > mean; l--)
      this.put(l, this.weight[l - 1], this.mean[l - 1], this.variance[l - 1]);
    this.put(l, weight, mean, variance);
    return l;
  }

  scaleWeights(factor: number): void {
    for (let l = 0; l < this.length; l++) this.weight[l] *= factor;
  }

  private put(place: number, weight: number, mean: number, variance: number): void {
    this.weight[place] = weight;
    this.mean[place] = mean;
    this.variance[place] = variance;
  }
}
