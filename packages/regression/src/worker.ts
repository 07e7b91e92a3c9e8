import { serveChains } from "@dsba/fit";
import { buildRegressionModel } from "./sampling/chain-model";

serveChains(buildRegressionModel);
