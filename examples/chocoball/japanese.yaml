# The same example in Japanese: python3 bootstrap.py example --configfile japanese.yaml
# These keys are merged into config.yaml, where a null removes the English entry.
language: ja
title: チョコボール（2017〜2019年）
note: >-
  計量はYoichi Tokita氏によるもので、ブログ「チョコボール統計」（chocolate-ball.hatenablog.com）のためにMITライセンスで公開されています。ブログと同じく、出現率はキャンペーン1を除いています。唯一の金のエンゼルはその期間に出ました。

products:
  peanut: null
  ピーナツ: {label_weight: 28, aliases: [0]}
  strawberry: null
  いちご: {label_weight: 25, aliases: [1]}
  kinako mochi: null
  きなこもち: {label_weight: 29, aliases: [2]}
  lemon gummy: null
  レモングミ: {label_weight: 29, aliases: [3]}
  amazake: null
  甘酒: {label_weight: 22, aliases: [4]}
  caramel: null
  キャラメル: {label_weight: 28, aliases: [5]}
  custard: null
  カスタード: {label_weight: 22, aliases: [6]}
  popping candy: null
  パチパチ: {label_weight: 26, aliases: [7]}
  ramune: null
  ラムネ: {label_weight: 23, aliases: [8]}
  pumpkin: null
  パンプキン: {label_weight: 22, aliases: [9]}
  milk caramel: null
  ミルクキャラメル: {label_weight: 22, aliases: [11]}
  banana: null
  チョコバナナ: {label_weight: 22, aliases: [12]}
  white peanut: null
  ホワイトピーナツ: {label_weight: 28, aliases: [13]}
  grape ramune: null
  グレープラムネ: {label_weight: 23, aliases: [14]}

rates:
  silver angel: null
  銀のエンゼル: {column: angel, equals: 1, unless: {campaign: 1}, k: 5}
  gold angel: null
  金のエンゼル: {column: angel, equals: 2, unless: {campaign: 1}}
