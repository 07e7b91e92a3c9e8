source("ess.R")

linear <- "model {
  for (i in 1:N) { y[i] ~ dnorm(inprod(X[i, ], beta), tau) }
  for (j in 1:P) { beta[j] ~ dnorm(0, 1e-4) }
  tau ~ dgamma(0.01, 0.01)
}"

logit <- "model {
  for (i in 1:N) { y[i] ~ dbern(ilogit(inprod(X[i, ], beta) + b[group[i]])) }
  for (g in 1:max(group)) { b[g] ~ dnorm(0, tau) }
  for (j in 1:P) { beta[j] ~ dnorm(0, 0.01) }
  tau ~ dgamma(0.1, 0.1)
}"

main <- function(input) {
  rjags::load.module("glm", quiet = TRUE)
  grouped <- length(input$group) > 0
  data <- list(X = t(input$design), y = input$y, N = length(input$y), P = nrow(input$design))
  if (grouped) data$group <- input$group
  seeds <- lapply(1:4, function(chain) list(.RNG.name = "base::Mersenne-Twister", .RNG.seed = chain))
  run <- timed({
    code <- textConnection(if (grouped) logit else linear)
    model <- rjags::jags.model(code, data, seeds, n.chains = 4, n.adapt = 0, quiet = TRUE)
    rjags::adapt(model, 0, end.adaptation = TRUE)
    update(model, input$warmup, progress.bar = "none")
    rjags::coda.samples(model, "beta", input$draws, progress.bar = "none")
  })
  draws <- aperm(simplify2array(lapply(run$value, as.matrix)), c(1, 3, 2))
  c(efficiency(draws), seconds = run$seconds)
}
