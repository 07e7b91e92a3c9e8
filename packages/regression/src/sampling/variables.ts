/** The names that a draws table uses for other things, and that no coefficient may take. */
const TAKEN = /^(?:\.chain|\.iteration|\.draw|mean|logLikelihood|residualSd|\w+\[\d+\])$/;

/** A coefficient's name among the monitored quantities and in a draws table. */
export const variableName = (coefficient: string): string =>
  TAKEN.test(coefficient) ? `\`${coefficient}\`` : coefficient;
