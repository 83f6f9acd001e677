# Every key is optional. To use one, remove the # in front of it.

# Labels, in grams or with a unit: 1.69 oz, 330 ml. A label column in your sheet does the same.
# If you weigh packs unopened, add the weight of an empty one, such as tare: 4.8
# products:
#   peanut: {label_weight: 28}

# default_product: peanut   # for rows that name no product
# columns:                  # your headers, where they differ from ours
#   net_weight: [BarWt]
# unit: oz                  # of numbers whose header names none
# wide: {packs: [x1, x2]}   # if each row holds several packs
# sheets: [Weight]          # if a workbook has other sheets too
# compare_by: [shop]        # columns whose groups are compared; month, week and year work too
# since: 2026-01-01         # leave out earlier packs
# scale_error: 0            # if your scale is calibrated; one step by default
# encoding: cp1252          # if your files are not UTF-8; Japanese Excel saves cp932
# date_order: dmy           # how to read 03/04/2026: dmy, mdy or ymd
# tolerance: jp             # eu, jp, or the allowed shortfall in grams

# How often a yes-or-no fact holds, from a column of your own:
# rates:
#   broken: {column: broken, equals: yes}
