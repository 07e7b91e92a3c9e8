import { buildDensityModel } from "./density/job";
import { serveChains } from "./sampling/crew";

serveChains(buildDensityModel);
