import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./samples";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

test("each test that the mathematics page cites exists", () => {
  const page = read("apps/docs/reference/mathematics.md");
  const cited = [...page.matchAll(/`([\w-]+)\/([\w-]+)`: “(.+?)”/g)];
  expect(cited.length).toBeGreaterThan(15);
  const missing = cited.filter(
    ([, name, file, title]) => !read(`packages/${name}/test/${file}.test.ts`).includes(title),
  );
  expect(missing.map(([citation]) => citation)).toEqual([]);
});
