source("bayesm.R")
source("ess.R")

# Each sampler runs one chain, and returns its seconds and its draws of the density at `at`, without warm-up.
bayesm <- function(input, chain) {
  run <- timed(bayesm_chain(input$y, input$iterations, 1))
  kept <- (input$iterations %/% 10 + 1):input$iterations
  list(seconds = run$seconds, density = bayesm_density(run$value, kept, input$y, input$at))
}

jags <- function(input, chain) {
  data <- c(input$prior, list(y = input$y, N = length(input$y), at = input$at, K = 2^input$depth))
  start <- list(
    .RNG.name = "base::Mersenne-Twister", .RNG.seed = 10 * input$seed + chain,
    u = c(NA, runif(2 * data$K - 2, 0.3, 0.7)), tau = rep(4 / var(input$y), data$K)
  )
  warmup <- input$iterations %/% 4
  model <- rjags::jags.model("parsimonious.jags", data, start, n.adapt = 0, quiet = TRUE)
  run <- timed({
    rjags::adapt(model, warmup, end.adaptation = TRUE, progress.bar = "none")
    rjags::coda.samples(model, "density", input$iterations - warmup, progress.bar = "none")
  })
  list(seconds = run$seconds, density = as.matrix(run$value))
}

main <- function(input) {
  set.seed(input$seed)
  chains <- lapply(1:4, function(chain) get(input$sampler)(input, chain))
  draws <- aperm(simplify2array(lapply(chains, `[[`, "density")), c(1, 3, 2))
  c(efficiency(draws), seconds = sum(sapply(chains, `[[`, "seconds")))
}
