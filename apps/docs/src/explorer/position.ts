/** A place on the explorer's axis, as text. A mean of −1e-17 is written 0.000. */
export const positionText = new Intl.NumberFormat("en", {
  minimumFractionDigits: 3,
  signDisplay: "negative",
}).format;
