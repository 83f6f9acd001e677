# The same example in Japanese: python3 bootstrap.py example --configfile japanese.yaml
# These keys are merged into config.yaml, where `false` removes the English entry.
language: ja
title: チョコボール（2017〜2019年）
note: >-
  計量はYoichi Tokita氏によるもので、ブログ「チョコボール統計」（chocolate-ball.hatenablog.com）のためにMITライセンスで公開されています。ブログと同じく、出現率はキャンペーン1を除いています。唯一の金のエンゼルはその期間に出ました。

products:
  peanut: false
  ピーナツ: {label_weight: 28, aliases: [0]}
  strawberry: false
  いちご: {label_weight: 25, aliases: [1]}
  kinako mochi: false
  きなこもち: {label_weight: 29, aliases: [2]}
  lemon gummy: false
  レモングミ: {label_weight: 29, aliases: [3]}
  amazake: false
  甘酒: {label_weight: 22, aliases: [4]}
  caramel: false
  キャラメル: {label_weight: 28, aliases: [5]}
  custard: false
  カスタード: {label_weight: 22, aliases: [6]}
  popping candy: false
  パチパチ: {label_weight: 26, aliases: [7]}
  ramune: false
  ラムネ: {label_weight: 23, aliases: [8]}
  pumpkin: false
  パンプキン: {label_weight: 22, aliases: [9]}
  milk caramel: false
  ミルクキャラメル: {label_weight: 22, aliases: [11]}
  banana: false
  チョコバナナ: {label_weight: 22, aliases: [12]}
  white peanut: false
  ホワイトピーナツ: {label_weight: 28, aliases: [13]}
  grape ramune: false
  グレープラムネ: {label_weight: 23, aliases: [14]}

rates:
  silver angel: false
  銀のエンゼル: {column: angel, equals: 1, unless: {campaign: 1}, k: 5}
  gold angel: false
  金のエンゼル: {column: angel, equals: 2, unless: {campaign: 1}}
