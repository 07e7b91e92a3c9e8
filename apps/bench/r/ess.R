# The smallest bulk ESS and the largest R-hat over an array of iterations x chains x points.
efficiency <- function(draws) {
  list(ess = min(apply(draws, 3, posterior::ess_bulk)), rhat = max(apply(draws, 3, posterior::rhat)))
}

# For draws that another program wrote as doubles.
main <- function(input) {
  efficiency(array(readBin(input$file, "double", prod(input$shape)), input$shape))
}
