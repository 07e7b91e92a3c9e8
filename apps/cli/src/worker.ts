import "@dsba/fit/worker";
