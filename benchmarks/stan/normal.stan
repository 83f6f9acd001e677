// The independent-packs normal model, by sufficient statistics, with the mean standardised given the sd.
data {
  real n, average, spread;
}
parameters {
  real z;
  real<lower=0, upper=100> sd;
}
transformed parameters {
  real mean;
  {
    real precision = 1 / 100.0 + n / square(sd);
    mean = average + (28 - average) / (100 * precision) + z / sqrt(precision);
  }
}
model {
  z ~ std_normal();
  average ~ normal(28, sqrt(100 + square(sd) / n));
  target += -(n - 1) * log(sd) - n * square(spread / sd) / 2;
}
