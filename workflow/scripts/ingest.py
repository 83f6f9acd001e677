"""Read the data folders, and write what each later step needs."""

from chocobayes.packs.intake import take_in
from chocobayes.project import files, layout
from chocobayes.project.plan import Plan, prune
from chocobayes.project.product_file import product_bytes
from chocobayes.reading.listing import Inputs
from chocobayes.text import slug


def main() -> None:
    inputs = Inputs.model_validate_json(layout.INPUTS_STAMP.read_bytes())
    measurements, overview = take_in(inputs)
    products = {slug(product.name): product for product in measurements.products}
    config = inputs.config.for_analysis()
    for name, product in products.items():
        files.write_if_changed(layout.packs(name), product_bytes(product, config))
    plan = Plan(
        slugs=list(products), rates=bool(overview.outcomes), unknown=len(overview.unknown) > 0
    )
    prune(plan)
    files.save(layout.MEASUREMENTS, (measurements.packs, measurements.skipped))
    files.save(layout.OVERVIEW, overview)
    files.write(layout.PLAN, plan.model_dump_json().encode())
