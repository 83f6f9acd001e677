"""Fitting a model: maximum likelihood, emcee and quadrature."""
