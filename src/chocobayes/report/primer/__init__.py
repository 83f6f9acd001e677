"""The primer on Bayes' rule: its cases, figures and page."""
