"""What people weigh packs to learn. Each question is a folder, and `registry` lists them.

A folder's `__init__.py` declares its `Question`. Every other file in it is optional, and is found
by its name:

fit.py
    `fit(product, analysis, config)` answers for one product. It may use the answers of the
    questions listed before it, and its own becomes `analysis.<folder>`.
    `fit_across(study)` answers over all products, and becomes `study.<folder>`.
table.py
    A function of the study for each table, under the table's name. None means no file.
    `summary_columns(analysis)` adds columns to summary.csv.
figure.py
    A function for each figure, under the figure's name. It is given a product's analysis and the
    product, or for a figure across products the study. A large one may have its own NAME_figure.py.
text.py
    `findings(study)` gives the sentences that open the report and the console's answer.
    `remarks(analysis)` gives those that stand beside a product's headline.
    `console_lines(study)` gives what the console says apart from the products.
    `methods(study)` gives topics, each with its text, for the report's methods.
top.html, product.html, project.html, checks.html
    The question's part of the first screen, of each product's section, of the page after the
    products, and of the folded checks. Each is given `study`, `config`, text.py as `say`, and
    `picture(name, description)`. product.html is also given the product's analysis as `a`.
captions/, ja.po
    What `snakemake --report` says of each table and figure, and the Japanese of the folder's text.
"""
