"""Tools of inference that know no particular model: sampling, quadrature and optimisation."""
