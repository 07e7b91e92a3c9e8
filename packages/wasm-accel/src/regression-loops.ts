/** The module's exports for regressions. A record of addresses is passed as its own address. */
export interface RegressionLoops {
  mapForward(
    matrix: number,
    rows: number,
    columns: number,
    input: number,
    constant: number,
    output: number,
  ): void;
  mapBackward(matrix: number, rows: number, columns: number, slope: number, gradient: number): void;
  residualLikelihood(
    normals: number,
    residual: number,
    weight: number,
    slope: number,
    rows: number,
    spread: number,
    withValue: number,
  ): number;
  intervalLikelihood(
    normals: number,
    lower: number,
    upper: number,
    location: number,
    value: number,
    slope: number,
    rows: number,
  ): number;
  groupLikelihood(normals: number, groups: number, counts: number, withEffects: number): number;
}
