import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { isNumber } from "./cell";
import { damaged, DataError, quote, quoteAll } from "./error";
import { type Grid, inBlocks, SAMPLE_ROWS, toCell } from "./grid";
import { checkCount, checkExpansion, checkHeldBytes } from "./limits";

interface Sheet {
  sheet: string;
  data: unknown[][];
}

export async function xlsxGrid(bytes: Uint8Array, wanted?: string | number): Promise<Grid> {
  let sheets: Sheet[];
  let hidden: boolean[];
  try {
    const parts = unpack(bytes);
    const tags = strFromU8(parts["xl/workbook.xml"]).match(/<(\w+:)?sheet\s[^<>]*>/g) ?? [];
    hidden = tags.map((tag) => /state="(very)?hidden"/i.test(tag));
    sheets = await readWorkbook(zipSync(parts, { level: 0 }).buffer as ArrayBuffer);
  } catch (error) {
    throw damaged("xlsx file", error);
  }
  const notes: string[] = [];
  const visible = sheets.filter((_, i) => !hidden[i]);
  const { data } = wanted === undefined ? defaultSheet(visible, notes) : namedSheet(sheets, wanted);
  return {
    notes,
    blocks: inBlocks(data.length, (i) => ({ cells: data[i].map(toCell), number: i + 1 })),
  };
}

/** The workbook's XML parts, checked against the limits before the reader allocates for them. */
function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
  const isXml = ({ name }: { name: string }) => /\.xml(\.rels)?$/.test(name);
  let expanded = 0;
  let isWorkbook = false;
  unzipSync(bytes, {
    filter(part) {
      if (isXml(part)) expanded += Math.max(part.originalSize, part.size);
      isWorkbook ||= part.name === "xl/workbook.xml";
      return false;
    },
  });
  if (!isWorkbook) {
    throw new DataError("the file is a zip archive but not xlsx; unpack it, or save it as xlsx or CSV");
  }
  checkExpansion("xlsx file", bytes.length, expanded);
  checkHeldBytes("xlsx file", expanded);

  const parts = unzipSync(bytes, { filter: isXml });
  let cells = 0;
  for (const [name, part] of Object.entries(parts)) {
    const xml = strFromU8(part);
    if (!xml.includes("sheetData")) continue;
    checkCount("the workbook", "heldCells", (cells += area(xml)));
    const exposed = exposeErrors(xml);
    if (exposed !== xml) parts[name] = strToU8(exposed);
  }
  return parts;
}

/** The reader fills the rectangle out to the farthest value, however few cells the sheet has. */
function area(xml: string): number {
  let lastRow = 0;
  let rows = 0;
  let columns = 0;
  const reference = /\sr\s*=\s*["']([A-Z]*)(\d+)["']([^<>]{0,100}\/>)?/g;
  for (const [, letters, row, empty] of xml.matchAll(reference)) {
    lastRow = Math.max(lastRow, Number(row));
    if (empty || !letters) continue;
    let column = 0;
    for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64;
    columns = Math.max(columns, column);
    rows = Math.max(rows, Number(row));
  }
  // A row, even an empty one, costs about as much memory as eight cells.
  return rows * columns + 8 * lastRow;
}

/** The reader takes #DIV/0! and formulas never calculated for empty cells; this makes them text. */
function exposeErrors(xml: string): string {
  return xml
    .replace(/(<(?:\w+:)?c\s[^<>]*\bt=)["']e["']/g, '$1"str"')
    .replace(
      /<c (r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:\/>|>[^<]*<\/f>)(?:<v ?\/>|<v><\/v>)?<\/c>/g,
      '<c $1 t="str"><v>=formula with no saved value</v></c>',
    );
}

function defaultSheet(sheets: Sheet[], notes: string[]): Sheet {
  const hasNumber = (cells: unknown[]) => cells.map(toCell).some(isNumber);
  const counts = sheets.map(({ data }) => data.slice(0, SAMPLE_ROWS).filter(hasNumber).length);
  // A cover sheet may hold a year or a version; a table holds more.
  const enough = Math.min(3, Math.max(...counts));
  const chosen = sheets[counts.findIndex((count) => count >= enough)] ?? { sheet: "", data: [] };
  const others = sheets.filter((sheet, i) => sheet !== chosen && counts[i] > 0);
  if (others.length > 0) {
    const names = quoteAll(others.map(({ sheet }) => sheet));
    notes.push(`sheet ${quote(chosen.sheet)} was read; pass --sheet for ${names}`);
  }
  return chosen;
}

function namedSheet(sheets: Sheet[], wanted: string | number): Sheet {
  const fold = (name: string) => name.trim().toLowerCase();
  const named = sheets.find(({ sheet }) => typeof wanted === "string" && fold(sheet) === fold(wanted));
  const found = named ?? sheets[Number(wanted) - 1];
  if (found) return found;
  const names = quoteAll(sheets.map(({ sheet }) => sheet));
  throw new DataError(`there is no sheet ${quote(wanted)}; the sheets are ${names}`);
}
