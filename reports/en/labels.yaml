# The words that yudo puts on pages and figures. A label that is left out keeps the wording that comes with yudo.

# Around the text, on the site and in the PDFs.
page:
  language_name: English
  chapters: Chapters
  examples: Worked examples
  studies: Simulation studies
  contents: Contents
  search: Search
  no_matches: Nothing matches.
  skip: Skip to the text
  neighbours: Previous and next page
  pdf: This page as PDF
  course_pdf: All chapters as one PDF
  notebook: Listings as a notebook
  data: Data file
  instructor_edition: Instructor’s edition
  figure: Figure
  table: Table
  equation: Equation
  section: Section
  goals: After this chapter you can
  exercise: Exercise
  solution: Solution
  premise_gone: This part is left out, because the course’s present data do not show what it is about.

# Inside the text. These are Markdown, and {} stands for a value.
text:
  made_from: "Data, with the start of each SHA-256 hash: {}."
  made_with_seed: "Seed: {}."
  made_with: "Made with {}."

# In figures. These are plain text.
figures:
  always_half: always ½
  below_maximum: Log-likelihood − maximum
  children: Children
  climb_from_median: climb from the median
  clipped: Clipped, with a wider range of σ
  clopper_pearson: Clopper–Pearson
  column_distance_ft: Stopping distance (feet)
  column_speed_mph: Speed (miles per hour)
  coverage: Coverage
  data: data
  decayed_teeth: Decayed teeth
  degrees_of_freedom: Degrees of freedom
  density: Density
  divide_by_n: Divide by n
  divide_by_n_minus_1: Divide by n − 1
  estimate: Estimate
  evaluations: Evaluations
  exact: exact
  fitted_line: fitted line
  frequency: Frequency
  highest_peak: highest peak
  information_ratio: Observed ÷ expected information, at the MLE
  likelihood: Likelihood
  limit: limit
  location: Location
  log_likelihood: Log-likelihood
  maximum: maximum
  mean: Mean
  mean_of_estimates: mean of the estimates
  millions_of_draws: Draws, in millions
  mle: maximum likelihood
  moment_estimate: moments
  mse: Mean squared error
  no_maximum: No maximum
  observed: observed
  on_the_boundary: Maximum on the boundary
  outliers: outlier
  path: path
  poisson_limit: Poisson limit
  profile: Profile likelihood
  profile_interval: 95% profile interval
  quadratic: Quadratic approximation
  relative_likelihood: Likelihood ÷ maximum
  resampled_size: Size estimated from a resample
  residuals: residuals
  run: Run (each with its own seed)
  running_mean: running mean
  sample_mean: sample mean
  sample_median: sample median
  sd: Standard deviation
  share: Share
  share_of_outliers: "Share of outliers: {}"
  shortfall: Below the maximum by
  simulated: simulated
  simulated_variance: Simulated variance
  size: Size
  standardised_estimate: Standardised estimate
  start: start
  true_value: True value
  value: Value
  variance: Variance
  variance_ratio: Var(median) ÷ Var(mean)
  wald: Wald
  whole_grid: The whole grid
  # Optimisers
  grid: Grid search
  nelder_mead: Nelder–Mead
  bfgs: BFGS
  lbfgsb: L-BFGS-B
  newton: Newton
  # Families
  bernoulli: Bernoulli
  binomial: binomial
  betabinomial: beta-binomial
  poisson: Poisson
  zip: zero-inflated Poisson
  geometric: geometric
  nbinom: negative binomial
  normal: normal
  lognormal: lognormal
  uniform: uniform
  exponential: exponential
  gamma: gamma
  weibull: Weibull
  beta: beta
  logistic: logistic
  laplace: Laplace
  cauchy: Cauchy
  t: Student’s t
