import { approximate } from "@dsba/sba-core";

console.log(approximate([1, 2, 3, 10], { depth: 1 }).atoms.join(" "));
