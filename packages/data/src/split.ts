import Papa from "papaparse";

/** A character that text does not hold, to keep a one-column file's lines whole. */
const NO_DELIMITER = "\0";

interface Split {
  rows: string[][];
  /** The text of a last row whose quoted cell is still open. */
  rest: string;
  /** The position in `rows` of the first row with a misplaced quote. */
  malformed?: number;
}

/** Splits whole lines into cells. The delimiter " " is any run of blanks, and "" is none. */
export function splitLines(lines: string, delimiter: string): Split {
  const text = regularise(lines, delimiter);
  if (delimiter === "" && !text.includes('"')) {
    return {
      rows: text
        .split("\n")
        .slice(0, -1)
        .map((line) => [line]),
      rest: "",
    };
  }
  const parser = new Papa.Parser({ delimiter: delimiter || NO_DELIMITER, newline: "\n" });
  const { data, errors, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
  return { rows: data, rest: text.slice(meta.cursor), malformed: errors[0]?.row };
}

/** Rewrites what the parser would misread: alignment, comments with quotes, padded quotes. */
function regularise(lines: string, delimiter: string): string {
  let text = lines;
  if (delimiter === " " && /\t| {2}|^ | $/m.test(text)) {
    text = text.replace(/("[^"]*")|[ \t]+/g, (_, quoted?: string) => quoted ?? " ").replace(/^ | $/gm, "");
  }
  if (!text.includes('"')) return text;
  if (text.includes("# ")) text = text.replace(/^# .*/gm, (line) => line.replaceAll('"', ""));
  // pandas writes a lone missing value as "", to tell it from a blank line.
  if (delimiter === "") text = text.replace(/^""$/gm, "NA");
  if (delimiter !== " " && text.includes(' "')) {
    const padded = new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, "gm");
    text = text.replace(padded, "$1$2");
  }
  return text;
}
