export { themes } from "./drawing/theme";
export type { Theme } from "./drawing/theme";
export { figureNames, figureSvg } from "./figure";
export type { FigureOptions } from "./options";
export { report } from "./report/report";
export type { ReportOptions } from "./report/report";
export type { FigureName, Subject } from "./subject";
export { meanTexts, sampleSentence } from "./report/tables";
export { estimateTexts } from "./wording";
