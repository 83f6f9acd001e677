"""The primer on Bayes' rule: its cases, figures and page."""


def beside_report(page: bytes) -> bytes:
    """Show a primer's links to report.html. They are hidden in the docs, which have no report."""
    return page.replace(b'<p hidden><a href="report.html">', b'<p><a href="report.html">')
