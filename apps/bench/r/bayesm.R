# One chain of bayesm's finite mixture of 16 normals, on the standardised data.
bayesm_chain <- function(y, iterations, keep) {
  bayesm::rnmixGibbs(
    Data = list(y = matrix((y - mean(y)) / sd(y))),
    Prior = list(ncomp = 16, nu = 4, V = matrix(0.2), A = matrix(0.025), a = rep(1, 16)),
    Mcmc = list(R = iterations, keep = keep, nprint = 0)
  )$nmix
}

# The density at the points `at`, with one row for each of the draws `rows`.
bayesm_density <- function(chain, rows, y, at) {
  # Each component is a mean and the root of a precision.
  parameters <- matrix(unlist(chain$compdraw[rows]), nrow = 2)
  weights <- t(chain$probdraw[rows, ])
  sapply((at - mean(y)) / sd(y), function(x) {
    colSums(weights * parameters[2, ] * dnorm((x - parameters[1, ]) * parameters[2, ])) / sd(y)
  })
}
