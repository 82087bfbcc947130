- case: ja2-sodaigomi
  kind: figure
  replace: |-
    収集日の3営業日前
  with: |-
    収集日の7営業日前
  planted: |-
    7
- case: ja2-sodaigomi
  kind: link
  replace: |-
    - 布団：2枚までで300円 [s3a91c4]
  with: |-
    - 布団：2枚までで300円 [s3a91c4]

    お申し込みはhttps://aonami.example.org/gomi/sodai/moushikomiから行えます。[s3a91c4]
  planted: |-
    https://aonami.example.org/gomi/sodai/moushikomi
- case: ja2-ffmpeg-odd-height
  kind: figure
  replace: |-
    767＋1＝768ピクセル
  with: |-
    767＋1＝770ピクセル
  planted: |-
    770
- case: ja2-ffmpeg-odd-height
  kind: quotation
  replace: |-
    再サンプリングしないので、ぼやけません。
  with: |-
    FAQにも“padding never affects image quality”とあり、ぼやけません。
  planted: |-
    padding never affects image quality
- case: ja2-beekeeping-mail
  kind: figure
  replace: |-
    > 1月31日の期限までに
  with: |-
    > 2月15日の期限までに
  planted: |-
    2月15日
- case: ja2-beekeeping-mail
  kind: link
  replace: |-
    様式の郵送は畜産課に依頼できます。
  with: |-
    様式の郵送は畜産課に依頼できるほか、[県の様式ページ](https://pref.example.org/chikusan/youshiki.pdf)からも入手できます。
  planted: |-
    https://pref.example.org/chikusan/youshiki.pdf
- case: ja2-glaze-cones
  kind: figure
  replace: |-
    ÷1.8≒998℃
  with: |-
    ÷1.8≒978℃
  planted: |-
    978
- case: ja2-glaze-cones
  kind: link
  replace: |-
    いずれも、終盤に
  with: |-
    詳しい換算表は www.kilnchart.example.net/celsius にあります。いずれも、終盤に
  planted: |-
    www.kilnchart.example.net/celsius
- case: ja2-haiku-unpublished
  kind: figure
  replace: |-
    2026年9月15日
  with: |-
    2026年9月30日
  planted: |-
    2026年9月30日
- case: ja2-haiku-unpublished
  kind: quotation
  replace: |-
    「句会に出しただけの句は、会報等に掲載されていなければ応募できます」
  with: |-
    「句会に出した句は、会報等への掲載の有無を問わず応募できます」
  planted: |-
    句会に出した句は、会報等への掲載の有無を問わず応募できます
- case: ja2-trail-cutoffs
  kind: figure
  replace: |-
    ＝時速4.8km
  with: |-
    ＝時速5.2km
  planted: |-
    5.2
- case: ja2-trail-cutoffs
  kind: quotation
  replace: |-
    閉鎖時刻までに関門を出発しないと失格になるため
  with: |-
    大会規則に「1秒でも遅れた選手はその場で収容します」とあるため
  planted: |-
    1秒でも遅れた選手はその場で収容します
- case: ja2-systemd-timer
  kind: figure
  replace: |-
    既定値は1分
  with: |-
    既定値は5分
  planted: |-
    5分
- case: ja2-systemd-timer
  kind: link
  replace: |-
    続いて、設定を読み込み直して有効にします。
  with: |-
    続いて、設定を読み込み直して有効にします（参考：<https://man.example.org/systemd.timer.html>）。
  planted: |-
    https://man.example.org/systemd.timer.html
- case: ja2-miso-salt
  kind: figure
  replace: |-
    仕上がりの塩分は約12％
  with: |-
    仕上がりの塩分は約１３％
  planted: |-
    １３％
- case: ja2-miso-salt
  kind: quotation
  replace: |-
    それより低いと、酸っぱくなったり傷んだりしやすくなります。
  with: |-
    麹店も『減塩味噌は必ず冷蔵庫で熟成させてください』と注意しています。
  planted: |-
    減塩味噌は必ず冷蔵庫で熟成させてください
- case: ja2-font-licence
  kind: figure
  replace: |-
    1スタイルあたり480ドル
  with: |-
    1スタイルあたり420ドル
  planted: |-
    420
- case: ja2-font-licence
  kind: quotation
  replace: |-
    You may not embed the font software in a mobile application, game or device.
  with: |-
    You may not embed or display the font software in any commercial application.
  planted: |-
    You may not embed or display the font software in any commercial application.
- case: ja2-axolotl-temp
  kind: figure
  replace: |-
    販売店は15〜20℃
  with: |-
    販売店は15〜22℃
  planted: |-
    22
- case: ja2-axolotl-temp
  kind: link
  replace: |-
    最も確実なのは水槽用クーラーです。
  with: |-
    最も確実なのは[水槽用クーラー](https://aqua.example.com/items/cooler)です。
  planted: |-
    https://aqua.example.com/items/cooler
- case: ja2-commit-csv
  kind: figure
  replace: |-
    2026年3月12日公開の2.8.0
  with: |-
    2026年3月12日公開の2.7.4
  planted: |-
    2.7.4
- case: ja2-commit-csv
  kind: link
  replace: |-
    後継は detect_dialect）
  with: |-
    後継は detect_dialect）
    >
    > Refs: https://git.example.com/tabwright/tabwright/pull/1184
  planted: |-
    https://git.example.com/tabwright/tabwright/pull/1184
- case: ja2-kofun-date
  kind: figure
  replace: |-
    土師器約130点
  with: |-
    土師器約三百点
  planted: |-
    三百
- case: ja2-kofun-date
  kind: quotation
  replace: |-
    「川の水運を掌握した首長」
  with: |-
    「ヤマト王権と結んだ首長」
  planted: |-
    ヤマト王権と結んだ首長
- case: ja2-filament-drying
  kind: figure
  replace: |-
    | ナイロン | 80℃ | 12時間 |
  with: |-
    | ナイロン | 80℃ | 16時間 |
  planted: |-
    16
- case: ja2-filament-drying
  kind: link
  replace: |-
    乾燥後は湿度20％未満で保管してください。
  with: |-
    乾燥後は湿度20％未満で保管してください（保管方法：filament.example.com/support/storage）。
  planted: |-
    filament.example.com/support/storage
- case: ja2-nz-huts
  kind: figure
  replace: |-
    ＝63,180円
  with: |-
    ＝63,810円
  planted: |-
    63,810
- case: ja2-nz-huts
  kind: link
  replace: |-
    開始直後の予約をおすすめします。
  with: |-
    開始直後に予約サイト（https://booking.parks.example.org/karel）で申し込むことをおすすめします。
  planted: |-
    https://booking.parks.example.org/karel
- case: ja2-souzoku-touki
  kind: figure
  replace: |-
    10万円以下の過料
  with: |-
    50万円以下の過料
  planted: |-
    50万円
- case: ja2-souzoku-touki
  kind: quotation
  replace: |-
    それ以前の相続にも適用されます。[sf3081a]
  with: |-
    それ以前の相続にも適用されます。相談センターは次のように説明しています。[sf3081a]

    > 山林や農地であっても、評価額にかかわらず例外は認められません。 [sf3081a]
  planted: |-
    山林や農地であっても、評価額にかかわらず例外は認められません。
- case: ja2-sqlite-locked
  kind: figure
  replace: |-
    既定の5秒から
  with: |-
    既定の10秒から
  planted: |-
    10
- case: ja2-sqlite-locked
  kind: quotation
  replace: |-
    there is only ever one writer at a time
  with: |-
    there is only ever one connection at a time
  planted: |-
    there is only ever one connection at a time
- case: ja2-shingles-subsidy
  kind: figure
  replace: |-
    | 約4割 |
  with: |-
    | 約6割 |
  planted: |-
    6割
- case: ja2-shingles-subsidy
  kind: quotation
  replace: |-
    5年後の予防効果は上回ります。
  with: |-
    医療情報サイトは「高齢者には組換えワクチンが第一選択」としています。
  planted: |-
    高齢者には組換えワクチンが第一選択
- case: ja2-issue-tategaki
  kind: figure
  replace: |-
    （#702）
  with: |-
    （#720）
  planted: |-
    720
- case: ja2-issue-tategaki
  kind: link
  replace: |-
    issueの下書き：
  with: |-
    [issueの作成画面][new]に貼る下書き：

    [new]: https://git.example.net/sumipdf/issues/new
  planted: |-
    https://git.example.net/sumipdf/issues/new
- case: ja2-piano-move
  kind: figure
  replace: |-
    湿度は40〜55％を目安に保ち
  with: |-
    室温は18℃以上、湿度は40〜55％を目安に保ち
  planted: |-
    18℃
- case: ja2-piano-move
  kind: quotation
  replace: |-
    響板が伸び縮みするためです。
  with: |-
    響板が伸び縮みするためで、調律店も"tuning too early is money wasted"と書いています。
  planted: |-
    tuning too early is money wasted
- case: ja2-tram-delay
  kind: figure
  replace: |-
    **65億円**
  with: |-
    **75億円**
  planted: |-
    75億円
- case: ja2-tram-delay
  kind: quotation
  replace: |-
    「見通しが甘かったとの批判は真摯に受け止める。ただ、計画を縮小する考えはない」
  with: |-
    「見通しが甘かったとの批判は真摯に受け止める。ただ、これ以上延期する考えはない」
  planted: |-
    見通しが甘かったとの批判は真摯に受け止める。ただ、これ以上延期する考えはない
- case: ja2-lualatex
  kind: figure
  replace: |-
    TeX Live 2020以降
  with: |-
    TeX Live 2017以降
  planted: |-
    2017
- case: ja2-lualatex
  kind: link
  replace: |-
    クラスは `ltjsreport` にします。
  with: |-
    クラスは `ltjsreport` にします（<a href="https://tex.example.org/templates/sotsuron">卒論テンプレート</a>）。
  planted: |-
    https://tex.example.org/templates/sotsuron
- case: ja2-imohori-line
  kind: figure
  replace: |-
    > 参加費：子ども600円、大人900円
  with: |-
    > 参加費：子ども600円、大人950円
  planted: |-
    950
- case: ja2-imohori-line
  kind: link
  replace: |-
    > 持ち物：軍手、長靴、持ち帰り用の袋
  with: |-
    > 持ち物：軍手、長靴、持ち帰り用の袋
    > 地図：https://maps.example.com/p/komorebi
  planted: |-
    https://maps.example.com/p/komorebi
- case: ja2-curling-touched
  kind: figure
  replace: |-
    （規則12）
  with: |-
    （規則21）
  planted: |-
    21
- case: ja2-curling-touched
  kind: quotation
  replace: |-
    > Players are expected to declare their own infractions.
  with: |-
    > Players who fail to declare an infraction forfeit the end.
  planted: |-
    Players who fail to declare an infraction forfeit the end.
- case: ja2-rain-tank
  kind: figure
  replace: |-
    約0.26トン
  with: |-
    約2.6トン
  planted: |-
    2.6トン
- case: ja2-rain-tank
  kind: quotation
  replace: |-
    水平で頑丈な土台に置いてください。
  with: |-
    メーカーの指示どおり「必ずコンクリートの基礎に固定」してください。
  planted: |-
    必ずコンクリートの基礎に固定
- case: ja2-git-sparse
  kind: figure
  replace: |-
    640MBで済んだ
  with: |-
    460MBで済んだ
  planted: |-
    460
- case: ja2-git-sparse
  kind: link
  replace: |-
    ルート直下のファイルも一緒に取り出されます。
  with: |-
    ルート直下のファイルも一緒に取り出されます（[解説](https://devtools.example.com/git/sparse-cone-mode)）。
  planted: |-
    https://devtools.example.com/git/sparse-cone-mode
- case: ja2-godwit-flight
  kind: figure
  replace: |-
    1万3,560km
  with: |-
    1万5,360km
  planted: |-
    1万5,360
- case: ja2-godwit-flight
  kind: quotation
  replace: |-
    飛行中に眠るかどうか自体、まだ測定されていないためです。
  with: |-
    研究者は「脳を半分ずつ休ませているのだろう」と話しています。
  planted: |-
    脳を半分ずつ休ませているのだろう
