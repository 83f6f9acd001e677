"""Priors, likelihoods and the distribution of one pack."""
