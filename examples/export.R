# Writes the example files from the R packages that publish them. Run it in this folder: Rscript export.R
export <- function(name, ...) {
  write.csv(data.frame(...), paste0(name, ".csv"), row.names = FALSE, quote = FALSE, na = "")
}

data(api, package = "survey")
export("school-scores", score = apisrs$api00)
export("school-survey", type = apistrat$stype, score = apistrat$api00, weight = round(apistrat$pw, 2))
means <- tapply(apipop$api00, apipop$stype, mean)
export("school-means", type = names(means), mean = round(means, 4))

export("galaxies", velocity = MASS::galaxies)
export("faithful", datasets::faithful)
export("lung", days = survival::lung$time, event = survival::lung$status - 1)
