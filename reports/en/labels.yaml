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

# In the explorers, which also use the words of the figures. These are plain text, and {} stands for a value.
explorers:
  try_it: Try it
  start_again: Start again
  go_to_maximum: Go to the maximum
  less: "Decrease: {}"
  more: "Increase: {}"
  from_to: "{} to {}"
  does_not_exist: none
  sample_size: Sample size n
  at_the_maximum: Maximum at
  # bulbs
  bulbs_drawn: Bulbs drawn
  bulbs_defective: Defective
  bulbs_estimate: Estimate of p
  bulbs_highest: Likelihood at the estimate
  bulbs_interval: 95% likelihood interval
  bulbs_yours: your data
  bulbs_original: the chapter’s data
  bulbs_plot: The likelihood of p divided by its maximum, with the estimate and its interval marked.
  # two_points
  points_hint: You can drag each ring.
  points_value: Observation {}
  points_density: Density at {}
  points_product: Likelihood (their product)
  points_densities_plot: A normal density, with its height marked at each observation.
  points_contours_plot: Contours of the log-likelihood over the mean and the standard deviation, with your position.
  # surface
  surface_hint: You can drag the surface to turn it.
  surface_turn: Turn
  surface_tilt: Tilt
  surface_depth: Clip this far below the maximum
  surface_top: Highest log-likelihood
  surface_floor: Clipped at
  surface_plot: The log-likelihood as a surface over the mean and the standard deviation.
  # information
  information_observed: Observed information
  information_se: Standard error
  information_profile: 95% interval from the curve
  information_wald: 95% interval from the parabola
  information_errors: λ − estimate, in standard errors
  information_plot: The log-likelihood of a Poisson mean and its quadratic approximation, on a fixed axis.
  information_zoomed_plot: The same two curves, on an axis of standard errors.
  # outliers
  outliers_share: Share of outliers
  outliers_mean: Variance of the mean
  outliers_median: Variance of the median
  outliers_winner: Smaller variance
  outliers_densities_plot: The sampling densities of the mean and the median.
  outliers_variances_plot: The variances of the mean and the median against the share of outliers.
  # caries
  caries_hint: You can drag the ring, or tap the contours.
  caries_expected: expected
  caries_contours_plot: Contours of the log-likelihood over p and the size, with your position.
  caries_counts_plot: The observed counts as bars, and the counts expected at your position as dots.
  # optimisers
  optimisers_method: Method
  optimisers_step: Step
  optimisers_path_plot: The method’s path so far, over contours of the log-likelihood.
  optimisers_progress_plot: How far each method is below the maximum, against the evaluations that it has used.
