import * as library from "@dsba/fit";

console.log(library);
