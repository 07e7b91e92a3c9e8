import "@dsba/regression/worker";
