// The model with lots of equal size, as peer_models.LotData lays it out. The lot effects, the level
// and the lots' pattern are all integrated out, which leaves two parameters.
data {
  int lots, correlated;
  real lot_size, within, between, log_typical_sd, log_scale, freedom, rough_log_sd;
  vector[2 + correlated] log_priors;
  array[correlated] vector[lots] eigenvalues;
  array[correlated] matrix[3, lots] products;
}
transformed data {
  real packs = lots * lot_size;
}
parameters {
  real<offset=rough_log_sd, multiplier=inv_sqrt(packs)> log_sd;
  real<lower=0, upper=1> share;
}
model {
  real variance = exp(2 * log_sd);
  real of_mean = (1 - share) / lot_size;
  real inside = -(packs - lots) * log1m(share) - within / (variance * (1 - share));
  vector[2 + correlated] twice;  // the log likelihood of each pattern
  twice[1] = (lots - 1) * log(lot_size) - log(lots) - (within + lot_size * between) / variance;
  twice[2] = inside - (lots - 1) * log(share + of_mean) - log(lots)
             - between / (variance * (share + of_mean));
  for (k in 1:correlated) {
    vector[lots] precisions = inv(share * eigenvalues[k] + of_mean);
    vector[3] sums = products[k] * precisions;
    twice[2 + k] = inside + sum(log(precisions)) - log(sums[1])
                   - (sums[3] - square(sums[2]) / sums[1]) / variance;
  }
  log_sd ~ student_t(freedom, log_typical_sd, log_scale);
  target += log_sum_exp(log_priors + twice / 2) - (packs - 1) * log_sd;
}
