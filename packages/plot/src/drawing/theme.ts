/** A figure's colours, in any CSS notation. */
export interface Theme {
  readonly background: string;
  readonly text: string;
  /** Notes and axes. */
  readonly muted: string;
  readonly grid: string;
  /** A histogram's bars. */
  readonly bars: string;
  /** Point masses, priors and whatever should stand out. */
  readonly accent: string;
  /** The estimate first; then further groups or chains. */
  readonly series: readonly string[];
}

/** The first series follow Okabe and Ito's palette, which colour-blind readers can tell apart. */
export const themes: Readonly<Record<"light" | "dark", Theme>> = {
  light: {
    background: "#ffffff",
    text: "#1c2128",
    muted: "#59636e",
    grid: "#e9ecef",
    bars: "#d0d5db",
    accent: "#c8500a",
    series: ["#0b69b0", "#e08e00", "#009e73", "#c7659b", "#56b4e9", "#d5450e", "#6f52b5", "#6b6b6b"],
  },
  dark: {
    background: "#1b1b1f",
    text: "#e6e8eb",
    muted: "#a0a8b3",
    grid: "#2e3036",
    bars: "#494e57",
    accent: "#ff9a57",
    series: ["#62b3f5", "#f2b33d", "#3ecfa3", "#e895c3", "#b5e2fa", "#ff7a4d", "#ad96eb", "#b0b0b0"],
  },
};

export function seriesColour({ series }: Theme, index: number): string {
  return series[index % series.length];
}

export const BAND_OPACITY = 0.22;
