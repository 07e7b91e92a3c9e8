import { fit } from "@dsba/fit";
import { regress } from "@dsba/regression";
import { analyse } from "./analyse.mjs";

console.log(await analyse(fit, regress));
