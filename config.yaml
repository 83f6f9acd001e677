# Every key is optional; docs/configuration.md lists them all.

# Add your own products here, such as   peanut: {label_weight: 28}
products:
  demo-peanut: {label_weight: 28, note: Simulated data.}
  demo-strawberry: {label_weight: 25, note: Simulated data.}
  demo-bar: {label_weight: 50, note: Simulated data.}

rates:
  # `optional` lets you delete the simulated file without touching this entry.
  demo-prize: {column: demo_prize, equals: yes, k: 5, optional: true}
