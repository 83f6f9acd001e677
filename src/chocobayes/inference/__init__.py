"""Tools that name no model: emcee, quadrature, an optimiser and diagnostics."""
