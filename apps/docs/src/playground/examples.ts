/// <reference types="vite/client" />
import faithful from "../../../../examples/faithful.csv?raw";
import galaxies from "../../../../examples/galaxies.csv?raw";
import lung from "../../../../examples/lung.csv?raw";
import scores from "../../../../examples/school-scores.csv?raw";
import survey from "../../../../examples/school-survey.csv?raw";
import type { Settings } from "./settings";

export interface Example {
  readonly label: string;
  readonly name: string;
  readonly text: string;
  /** What the data are, and whose. */
  readonly about: string;
  readonly settings: Partial<Settings>;
}

export const EXAMPLES: readonly Example[] = [
  {
    label: "School scores: a known mean",
    name: "school-scores.csv",
    text: scores,
    about: "200 California schools. The mean of all 6,194 is known. California Department of Education.",
    settings: { mean: "664.7126" },
  },
  {
    label: "Old Faithful: two modes",
    name: "faithful.csv",
    text: faithful,
    about: "272 eruptions of the geyser, in minutes. Azzalini and Bowman (1990).",
    settings: { column: "eruptions" },
  },
  {
    label: "Galaxies: a small sample",
    name: "galaxies.csv",
    text: galaxies,
    about: "82 velocities, in km/s. Postman, Huchra and Geller (1986).",
    settings: {},
  },
  {
    label: "Lung cancer: censored times",
    name: "lung.csv",
    text: lung,
    about: "Days survived by 228 patients, some still alive when last seen. Loprinzi et al. (1994).",
    settings: { column: "days", event: "event", support: "positive" },
  },
  {
    label: "School survey: weights",
    name: "school-survey.csv",
    text: survey,
    about: "A stratified sample of 200 schools, with design weights. California Department of Education.",
    settings: { column: "score", weights: "weight" },
  },
];
