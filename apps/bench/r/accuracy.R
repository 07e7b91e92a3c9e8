source("bayesm.R")

# For each row of `samples`, two density estimates on `grid`.
main <- function(input) {
  lapply(seq_len(nrow(input$samples)), function(row) {
    y <- input$samples[row, ]
    set.seed(row)
    density <- bayesm_density(bayesm_chain(y, 3000, 5), 101:600, y, input$grid)
    band <- apply(density, 2, quantile, c(0.025, 0.975))
    bandwidth <- bw.SJ(y)
    list(
      bayesm = list(estimate = colMeans(density), lower = band[1, ], upper = band[2, ]),
      kde = list(estimate = sapply(input$grid, function(x) mean(dnorm(x, y, bandwidth))))
    )
  })
}
