const options = { seed: 1, threads: 2 };

/** Fits values that are symmetric about 5, and a line whose slope is 2. */
export async function analyse(fit, regress) {
  const x = Array.from({ length: 100 }, (_, i) => Math.sin(i));
  const noise = x.map((_, i) => 0.2 * (Math.cos(i * i) + Math.sin(i * i * i)));
  const y = x.map((value, i) => 1 + 2 * value + noise[i]);
  const density = await fit(
    noise.map((value) => 5 + value),
    { ...options, mean: 5 },
  );
  const line = await regress({ x, y }, { ...options, formula: "y ~ x" });
  return JSON.stringify({
    converged: density.converged && line.converged,
    median: density.quantile([0.5])[0].estimate,
    slope: line.coefficients()[1].estimate,
  });
}
