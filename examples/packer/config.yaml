title: A simulated packing line
note: These weights are simulated, by tools/simulate_packer.py. No real line made them.

default_product: nut bar
products:
  nut bar: {label_weight: 35}

tolerance: eu
packer: {lot_size: 2000, packs_a_year: 500000, cost_per_kg: 6.2}
currency: "€"
compare_by: [head]
