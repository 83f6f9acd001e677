# 581 real boxes of Morinaga ChocoBall in 14 flavours. The first run downloads them.
title: ChocoBall, 2017 to 2019
note: >-
  The boxes were weighed by Yoichi Tokita for the blog
  chocolate-ball.hatenablog.com, and published under the MIT licence. As in the blog, the rates
  leave out campaign 1, in which the only gold angel was found.

sources:
  choco_data.csv:
    url: https://raw.githubusercontent.com/tok41/TechBookBayesianChocoball/cf043d6c8646791897b37284cb3196dacef157ab/EstimateAngelRate/data/choco_data.csv
    sha256: 0da322c429e37cc3be9d9818d9c7d283cce1cb72d7ac22f96586c2f4f863ad2d

# The file gives each flavour as a number.
products:
  peanut: {label_weight: 28, aliases: [0]}
  strawberry: {label_weight: 25, aliases: [1]}
  kinako mochi: {label_weight: 29, aliases: [2]}
  lemon gummy: {label_weight: 29, aliases: [3]}
  amazake: {label_weight: 22, aliases: [4]}
  caramel: {label_weight: 28, aliases: [5]}
  custard: {label_weight: 22, aliases: [6]}
  popping candy: {label_weight: 26, aliases: [7]}
  ramune: {label_weight: 23, aliases: [8]}
  pumpkin: {label_weight: 22, aliases: [9]}
  milk caramel: {label_weight: 22, aliases: [11]}
  banana: {label_weight: 22, aliases: [12]}
  white peanut: {label_weight: 28, aliases: [13]}
  grape ramune: {label_weight: 23, aliases: [14]}

tolerance: jp

# Five silver angels, or one gold, win the prize. No silver was seen during campaign 1, which
# the author therefore leaves out of the rates; the only gold box falls in it.
rates:
  silver angel: {column: angel, equals: 1, unless: {campaign: 1}, k: 5}
  gold angel: {column: angel, equals: 2, unless: {campaign: 1}}
