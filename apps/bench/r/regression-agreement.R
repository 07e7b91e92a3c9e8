# The coefficients of the model with normal errors or effects, by maximum likelihood or REML.
main <- function(input) {
  formula <- as.formula(input$formula)
  if (!input$grouped) return(as.list(coef(lm(formula, input$data))))
  fit <- if (input$family == "normal") {
    lme4::lmer(formula, input$data)
  } else {
    lme4::glmer(formula, input$data, family = input$family, nAGQ = 15)
  }
  as.list(lme4::fixef(fit))
}
