// The model with lots of equal size, as peer_models.LotData lays it out. The lot effects, the level
// and the lots' pattern are all integrated out, which leaves two nearly independent parameters.
// Variances below are in units of the packs' own.
data {
  int lots, correlated;
  real lot_size, within, between, log_typical_sd, log_scale, freedom, rough_log_sd, rough_log_ratio;
  vector[2 + correlated] log_priors;
  array[correlated] vector[lots] eigenvalues;
  array[correlated] matrix[3, lots] products;
}
transformed data {
  real packs = lots * lot_size;
}
parameters {
  real<offset=rough_log_sd, multiplier=inv_sqrt(packs)> log_pack_sd;
  real<offset=rough_log_ratio, multiplier=2 * inv_sqrt(lots)> log_ratio;
}
model {
  real variance = exp(2 * log_pack_sd);
  real ratio = exp(log_ratio);
  real of_mean = inv(lot_size);
  vector[2 + correlated] twice;  // the log likelihood of each pattern, from the lots' means
  twice[1] = (lots - 1) * log(lot_size) - log(lots) - lot_size * between / variance;
  twice[2] = -(lots - 1) * log(ratio + of_mean) - log(lots)
             - between / (variance * (ratio + of_mean));
  for (k in 1:correlated) {
    vector[lots] precisions = inv(ratio * eigenvalues[k] + of_mean);
    vector[3] sums = products[k] * precisions;
    twice[2 + k] = sum(log(precisions)) - log(sums[1])
                   - (sums[3] - square(sums[2]) / sums[1]) / variance;
  }
  vector[2 + correlated] chances = log_priors + twice / 2;
  real log_sd = log_pack_sd + log1p(ratio) / 2;
  target += log_sum_exp(
    chances[1] + student_t_lpdf(log_pack_sd | freedom, log_typical_sd, log_scale),
    log_sum_exp(chances[2:]) + student_t_lpdf(log_sd | freedom, log_typical_sd, log_scale)
  );
  target += -(packs - 1) * log_pack_sd - within / (2 * variance);
  log_ratio ~ logistic(0, 1);  // so the lots' share of the variance is uniform
}
