# The cases of the primer. Change or add some, then build it with: chocobayes run primer
# A primer.yaml in your own project folder is used in place of this one.

draws:
  - title: Two bags
    story: >-
      Bag A holds 2 red marbles and 1 white. Bag B holds 1 red and 4 white. A friend picks a bag by
      tossing a coin, and you draw one marble without looking in. Which bag is it?
    prior: {A: 1, B: 1} # odds; they need not add up to 1
    contents:
      A: {red: 2, white: 1}
      B: {red: 1, white: 4}
    drawn: [red, white] # each is worked out on its own

  - title: Two urns, one of them favoured
    story: >-
      The second urn is picked twice as often as the first. The first holds 3 red balls in 5, and
      the second 8 in 12. Red is nearly as common in both, so drawing it tells you little, and the
      posterior stays close to the prior.
    prior: {first: 1, second: 2}
    contents:
      first: {red: 3, white: 2}
      second: {red: 8, white: 4}
    drawn: [red]

measured:
  - title: Is this orange a good one?
    story: >-
      One orange in five is good. You measure the size and the weight of one. The figures here are
      invented.
    hypothesis: good
    prior: 0.20
    likelihood: 0.32
    overall: 0.872

coins:
  - title: A coin, toss by toss
    story: This coin may be bent. To begin with, you hold any chance of heads as likely as any other.
    tosses: [heads, heads, tails, heads, tails]

grids:
  - title: The same, without algebra
    story: Most real problems have no neat formula, but a computer can try many explanations in turn.
    heads: 3
    tosses: 10
    points: 101
    show: [0.1, 0.3]

weighing:
  title: Back to the chocolate
  story: Ten boxes go on the scale. Their weights are invented.
  label_weight: 28
  weights: [29.12, 28.74, 29.41, 28.96, 29.58, 29.03, 28.87, 29.26, 29.69, 29.15]
