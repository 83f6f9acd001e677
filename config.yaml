# Every key is optional; docs/configuration.md lists them all.

# Add your own products here, such as   peanut: {label_weight: 28}
products:  # The demo- products are simulated.
  demo-peanut: {label_weight: 28}
  demo-strawberry: {label_weight: 25}
  demo-bar: {label_weight: 50}

rates:
  # `optional` lets you delete the simulated file without touching this entry.
  demo-prize: {column: demo_prize, equals: yes, k: 5, optional: true}
