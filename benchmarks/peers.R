# The R side of the benchmarks: timing, and the families that R lacks.
suppressMessages(library(fitdistrplus))
options(warn = -1)
set.seed(1)

fastest <- function(work, patience) {
  times <- c()
  while (sum(times) < 0.6 || (length(times) < 3 && sum(times) < 3)) {
    began <- Sys.time()
    setTimeLimit(elapsed = patience)
    sink(nullfile())
    outcome <- try(work(), silent = TRUE)
    sink()
    setTimeLimit()
    spent <- as.numeric(Sys.time() - began, units = "secs")
    if (spent >= patience) return(min(times, patience))
    if (inherits(outcome, "try-error")) return(Inf)
    times <- c(times, spent)
  }
  min(times)
}

dzip <- function(x, rate, zero) zero * (x == 0) + (1 - zero) * dpois(x, rate)
pzip <- function(q, rate, zero) zero + (1 - zero) * ppois(q, rate)
dbb <- function(x, a, b) exp(lchoose(12, x) + lbeta(x + a, 12 - x + b) - lbeta(a, b))
pbb <- function(q, a, b) cumsum(dbb(0:12, a, b))[q + 1]
dlaplace <- function(x, m, s) exp(-abs(x - m) / s) / (2 * s)
plaplace <- function(q, m, s) ifelse(q < m, exp((q - m) / s) / 2, 1 - exp((m - q) / s) / 2)
dstudent <- function(x, df, m, s) dt((x - m) / s, df) / s
pstudent <- function(q, df, m, s) pt((q - m) / s, df)
