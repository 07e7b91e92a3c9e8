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

export("school-shares", meals = apisrs$meals / 100, qualified = apisrs$full / 100)
data(danishuni, package = "fitdistrplus")
export("fire-losses", loss = danishuni$Loss)
with(MASS::cats, export("cats", sex = Sex, body = Bwt, heart = Hwt))
with(survival::veteran, export("veteran", days = time, event = status, karnofsky = karno, cell = celltype))

data(toenail, package = "HSAUR3")
with(toenail, export("toenail",
  subject = patientID, severe = as.integer(outcome == "moderate or severe"),
  terbinafine = as.integer(treatment == "terbinafine"), month = round(time, 2)
))

# Each trial's log risk ratio, with its large-sample standard error.
data(dat.bcg, package = "metadat")
with(dat.bcg, export("bcg",
  effect = round(log(tpos / (tpos + tneg)) - log(cpos / (cpos + cneg)), 4),
  se = round(sqrt(1 / tpos - 1 / (tpos + tneg) + 1 / cpos - 1 / (cpos + cneg)), 4)
))
