# Rscript call.R SCRIPT INPUT OUTPUT: writes main(INPUT) of SCRIPT to OUTPUT, both as JSON.
arguments <- commandArgs(trailingOnly = TRUE)

# The value of an expression, and the processor time that it took.
timed <- function(expression) {
  used <- system.time(value <- expression)
  list(value = value, seconds = used[["user.self"]] + used[["sys.self"]])
}

source(arguments[1])
jsonlite::write_json(main(jsonlite::fromJSON(arguments[2])), arguments[3],
  auto_unbox = TRUE, digits = NA, na = "null"
)
