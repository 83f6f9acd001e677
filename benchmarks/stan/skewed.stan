// The skewed model with the same priors, and the likelihood in Johnson's own parameters.
data {
  int n;
  vector[n] weights;
  real average, spread, most_t;
}
parameters {
  real<offset=average, multiplier=spread / sqrt(n)> mean;
  real<lower=0, upper=100> sd;
  real<lower=0, upper=1> skew_share, tail_share;
}
model {
  real skew = most_t * (2 * skew_share - 1);
  real t = sqrt(square(skew) + (square(most_t) - square(skew)) * tail_share);
  real shift = atanh(skew / t);
  real omega = exp(square(t));
  real scale = sd / sqrt((omega - 1) * (omega * cosh(2 * shift) + 1) / 2);
  vector[n] y = (weights - mean) / scale + sqrt(omega) * sinh(shift);
  mean ~ normal(28, 10);
  skew_share ~ beta(4, 4);
  tail_share ~ beta(1, 3);
  target += normal_lpdf(asinh(y) | shift, t) - n * log(scale) - sum(log1p(square(y))) / 2;
}
