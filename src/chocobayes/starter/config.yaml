# Every key is optional. To use one, remove the # in front of it.

# Label weights in grams. A label_weight column in your sheet does the same.
# products:
#   peanut: {label_weight: 28}

# default_product: peanut   # for rows that name no product
# columns:                  # your headers, where they differ from ours
#   net_weight: [BarWt]
# encoding: cp1252          # if your files are not UTF-8; Japanese Excel saves cp932
# date_order: dmy           # how to read 03/04/2026: dmy, mdy or ymd
# tolerance: jp             # eu, jp, or the allowed shortfall in grams

# How often a yes-or-no fact holds, from a column of your own:
# rates:
#   broken: {column: broken, equals: yes}
