"""The headers that need no mapping. Case, spacing, punctuation and units do not matter."""

# These mean one thing only. Where a table has several for one role, a group before a bar outranks
# one after it, and two of one group are put to the user.
STANDARD = {
    "net_weight": "net_weight | net net_wt weight_net",
    "weight": "gross_weight weight | gross gross_wt weight_gross",
    "box_weight": "box_weight tare | tare_weight",
    "label_weight": "label_weight",
    "product": "product taste flavour flavor | product_name",
    "measure_date": "measure_date | date | timestamp date_time",
    "ball_number": "ball_number | pieces",
}

# These may mean something else, so they count only where the cells under them fit, and no standard
# header has the role. Accents do not matter, and an earlier word outranks a later one. The bars set
# apart English, Japanese, German, French and Spanish.
EVERYDAY = {
    "net": "net_mass net_volume | 正味重量 正味 正味量 実測値 実測重量 中身 中身の重さ | "
    "Nettogewicht Netto Gewicht_netto Istgewicht | poids_net masse_nette | peso_neto neto",
    "gross": "gross_mass | 総重量 全体重量 風袋込み重量 | Bruttogewicht Brutto Gewicht_brutto | "
    "poids_brut brut | peso_bruto bruto",
    "mass": "measured_weight actual_weight weights mass wt | 重量 重さ 質量 | Gewicht Masse | "
    "poids_mesuré poids | peso masa",
    "volume": "volume measured_volume vol | 体積 容積 容量 | Volumen | volume | volumen",
    "box_weight": "tare_mass tare_wt | 風袋 風袋重量 箱重量 箱の重さ 空箱重量 | Tara Leergewicht "
    "Verpackungsgewicht | poids_à_vide poids_emballage | tara peso_del_envase peso_envase",
    "product": "item item_name variety | 商品 商品名 製品 製品名 品名 味 フレーバー 種類 | "
    "Produkt Produktname Sorte Geschmack Artikel | produit parfum saveur goût article | producto "
    "sabor artículo",
    "brand": "brand brand_name | ブランド 銘柄 メーカー | Marke | marque | marca",
    "measure_date": "date_weighed day time | 計測日 測定日 計量日 日付 年月日 日時 計測日時 "
    "測定日時 タイムスタンプ 購入日 | Datum Messdatum Wiegedatum Zeitstempel | date_de_pesée "
    "horodateur jour | fecha fecha_y_hora marca_temporal día",
    "time": "time time_of_day timestamp | 時刻 時間 計測時刻 | Uhrzeit Zeit | heure | hora",
    "ball_number": "number piece_count | 個数 粒数 入り数 入数 | Stückzahl Stück Anzahl | pièces "
    "nombre_de_pièces | piezas número_de_piezas",
    "label_weight": "label labelled_weight labeled_weight label_volume nominal nominal_weight "
    "declared_weight stated_weight | 内容量 表示量 表示重量 表記重量 | Nenngewicht Nennfüllmenge "
    "Füllmenge Sollgewicht Etikett | poids_nominal poids_indiqué poids_annoncé étiquette | "
    "peso_nominal peso_declarado etiqueta",
    "unit": "unit units | 単位 | Einheit | unité | unidad",
    "lot": "lot lot_number lot_no lot_id lot_code batch batch_number batch_no subgroup | ロット "
    "ロット番号 製造番号 | Charge Chargennummer Los Losnummer | numéro_de_lot n_de_lot | lote "
    "número_de_lote",
    "adjusted": "adjusted adjustment | 調整 | nachgestellt | réglage | ajustado",
    "price": "price price_paid price_eur price_usd price_gbp price_jpy | 価格 値段 価格円 | Preis "
    "| prix | precio",
    "carton": "carton | カートン | Karton | carton | cartón",
    "best_before": "best_before best_before_date best_by use_by expiry expiry_date | 賞味期限 "
    "消費期限 | MHD Mindesthaltbarkeitsdatum haltbar_bis | DDM DLUO DLC | consumo_preferente "
    "caducidad fecha_de_caducidad",
    # The rest give no role. They tell what to ask, and what not to offer as a weight.
    "count": "count counts n number qty quantity packs bags bars boxes number_of_packs "
    "number_of_bags number_of_bars number_of_boxes no_of_packs no_of_bags | 個数 件数 数量 数 "
    "| Anzahl Stück Stückzahl | nombre quantité | cantidad número",
    "frequency": "frequency freq tally | 度数 頻度 | Häufigkeit | effectif | frecuencia",
    "weigh": "weight weigh weighs | 計量 | wiegt | pèse | pesa",
    "wrapping": "empty wrapper wrapping packaging tare printed stated | 包装 | leer "
    "| emballage | envase",
    "statistic": "cpk ppk cp pp sd stdev std sigma range mean average avg xbar median min max "
    "ucl lcl usl lsl target percent pct ratio score rating age id no index weeks days | "
    "平均 標準偏差 合計 範囲 番号 | Mittelwert Summe Nr | moyenne étendue | promedio rango",
    # Where, when, by whom, for how much or how well one product was made or bought.
    "circumstance": "total sum "
    "shop store retailer supermarket head nozzle lane line machine filler shift "
    "operator buyer who person student scale site factory plant year month week period price cost "
    "temp temperature humidity diff difference deviation ok pass status result | 店 店舗 購入店 "
    "ヘッド ライン 機械 工場 担当者 購入者 測定者 年 月 週 価格 値段 温度 湿度 差 判定 | Laden "
    "Geschäft Filiale Kopf Linie Maschine Schicht Käufer Waage Werk Jahr Monat Woche Preis "
    "Temperatur Abweichung | magasin tête ligne équipe opérateur acheteur balance usine année "
    "mois semaine prix écart | tienda cabezal línea máquina turno operario comprador báscula "
    "fábrica año mes semana precio temperatura desviación",
}
# The meanings that give each role, with the preferred one first. Other roles have just their own.
MEANINGS = {
    "net_weight": ("net",),
    "weight": ("gross", "mass", "volume"),
    "product": ("product", "brand"),
    "lot": ("lot", "carton", "best_before"),
    "count": (),  # only the config can say that a file is a tally
}
