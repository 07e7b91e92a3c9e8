const { fit } = require("@dsba/fit");
const { regress } = require("@dsba/regression");
const { analyse } = require("./analyse.mjs");

analyse(fit, regress).then(console.log);
