import { describe, expect, test } from "vitest";
import { importsOf } from "../src/imports";
import { manifestOf, members } from "../src/workspace";

const MODEL = ["random", "sba-core", "wasm-accel", "mcmc", "kernels", "dsba-prior"];
const PACKAGES = [...MODEL, "data", "location-scale", "fit", "regression", "plot"];

/** What the source of each member may use. Its tests may use any member before it. */
const USES: Record<string, readonly string[]> = {
  random: [],
  data: [],
  "sba-core": [],
  "wasm-accel": [],
  mcmc: ["random"],
  kernels: ["random", "sba-core"],
  "dsba-prior": ["random", "sba-core"],
  "location-scale": MODEL,
  fit: [...MODEL, "location-scale"],
  regression: [...MODEL, "location-scale", "fit"],
  plot: ["random", "sba-core", "fit", "regression"],
  cli: PACKAGES,
  docs: [...PACKAGES, "cli"],
  bench: [...PACKAGES, "cli", "docs"],
  release: [],
};

/** Dependencies that are run, or loaded by name, and never imported. */
const NOT_IMPORTED: Partial<Record<string, readonly string[]>> = {
  // Building the command builds every package that the manual's samples run.
  docs: ["@dsba/cli", "typedoc-plugin-markdown", "vue-tsc"],
  // The file that it takes from the docs imports these.
  bench: ["playwright-core", "sirv"],
};

const tools = Object.keys(manifestOf(".").devDependencies ?? {});

describe.for(members)("$name", ({ name: self, folder, dependencies = {}, devDependencies = {}, ...rest }) => {
  const short = self.replace("@dsba/", "");
  const declared = Object.keys({ ...dependencies, ...devDependencies });
  // The release checks' sample project has dependencies of its own.
  const imports = importsOf(folder).filter(
    ({ file, name }) => name !== self && !file.startsWith("apps/release/project/"),
  );
  const imported = imports.map(({ name }) => name);
  const shipped = imports.filter(({ file }) => file.startsWith(`${folder}/src/`)).map(({ name }) => name);

  test("uses only the packages that the layout allows", () => {
    const beyond = (names: readonly string[], allowed: readonly string[]) =>
      names.filter((name) => name.startsWith("@dsba/") && !allowed.includes(name.replace("@dsba/", "")));
    const order = Object.keys(USES);
    expect(beyond([...Object.keys(dependencies), ...shipped], USES[short])).toEqual([]);
    expect(beyond([...declared, ...imported], order.slice(0, order.indexOf(short)))).toEqual([]);
  });

  test("declares what it imports", () => {
    expect(imports.filter(({ name }) => ![...declared, ...tools].includes(name))).toEqual([]);
  });

  test("uses what it declares", () => {
    const used = [...imported, ...(NOT_IMPORTED[short] ?? [])];
    expect(declared.filter((name) => !used.includes(name.replace("@types/", "")))).toEqual([]);
  });

  test.skipIf(rest.private)("makes its users install only what its source imports", () => {
    expect(Object.keys(dependencies).filter((name) => !shipped.includes(name))).toEqual([]);
  });
});

test("only @dsba/random imports @stdlib/random", () => {
  const importers = members.filter(({ folder }) =>
    importsOf(folder).some(({ name }) => name.startsWith("@stdlib/random")),
  );
  expect(importers.map(({ name }) => name)).toEqual(["@dsba/random"]);
});
