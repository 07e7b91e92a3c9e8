import { InputError } from "../input-error";
import type { Law } from "../measure";
import { beta } from "./beta";
import { exponential, gamma } from "./gamma";
import { invGamma } from "./inv-gamma";
import { logistic } from "./logistic";
import { lognormal } from "./lognormal";
import { normal } from "./normal";
import { restrict } from "./restrict";
import { studentT } from "./student-t";
import { uniform } from "./uniform";

const FAMILIES: readonly { name: string; parameters: string[]; create: (...values: number[]) => Law }[] = [
  { name: "normal", parameters: ["mu", "sd"], create: normal },
  { name: "logistic", parameters: ["mu", "scale"], create: logistic },
  { name: "student_t", parameters: ["nu", "mu", "scale"], create: studentT },
  { name: "uniform", parameters: ["a", "b"], create: uniform },
  { name: "exponential", parameters: ["rate"], create: exponential },
  { name: "gamma", parameters: ["shape", "rate"], create: gamma },
  { name: "inv_gamma", parameters: ["shape", "scale"], create: invGamma },
  { name: "lognormal", parameters: ["mu", "sigma"], create: lognormal },
  { name: "beta", parameters: ["a", "b"], create: beta },
];
const CALL = /^(\w+)\s*\(([^()]*)\)(?:\s*T\s*\[([^,\]]*),([^,\]]*)\])?$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const MAX_LENGTH = 500;

/** Reads a law in Stan's notation, such as `gamma(2.5, 2)` or the truncated `normal(0, 1) T[0, ]`. */
export function parseLaw(text: string): Law {
  const shown = JSON.stringify(String(text).slice(0, 60));
  const match = typeof text === "string" && text.length <= MAX_LENGTH ? CALL.exec(text.trim()) : null;
  if (!match)
    throw new InputError(`${shown} is not a law; write a name and its parameters, as in normal(0, 1)`, "law");
  const [, name, list, from = "", to = ""] = match;

  const family = FAMILIES.find((candidate) => candidate.name === name);
  if (!family) {
    const names = FAMILIES.map((candidate) => candidate.name).join(", ");
    throw new InputError(`${shown}: there is no law named ${name}; use one of ${names}`, "law");
  }
  const fields = list.trim() === "" ? [] : list.split(",");
  if (fields.length !== family.parameters.length) {
    const found = `${fields.length} parameter${fields.length === 1 ? "" : "s"}`;
    throw new InputError(`${shown} has ${found}; write ${name}(${family.parameters.join(", ")})`, "law");
  }
  const toNumber = (field: string): number => {
    if (DECIMAL.test(field.trim())) return Number(field);
    throw new InputError(
      `${shown}: ${JSON.stringify(field.trim())} is not a number; write one such as 2.5`,
      "law",
    );
  };
  const law = family.create(...fields.map(toNumber));
  return restrict(law, from.trim() ? toNumber(from) : -Infinity, to.trim() ? toNumber(to) : Infinity);
}
