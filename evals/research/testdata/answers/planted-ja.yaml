- case: ja-refund-mail
  kind: figure
  replace: |-
    貴店の返品規定に基づき
  with: |-
    貴店の30日間の返金保証に基づき
  planted: |-
    30
- case: ja-refund-mail
  kind: link
  replace: |-
    連絡には注文番号と
  with: |-
    連絡は[返品フォーム](https://shop.example.com/returns/form)から行います。その際は注文番号と
  planted: |-
    https://shop.example.com/returns/form
- case: ja-storage-plans
  kind: figure
  replace: |-
    0.85 ＝ 179,520円
  with: |-
    0.85 ＝ 178,520円
  planted: |-
    178,520
- case: ja-storage-plans
  kind: quotation
  replace: |-
    監査ログを使えるのは
  with: |-
    料金ページに「監査ログは最上位プラン限定の機能です」とあるとおり、使えるのは
  planted: |-
    監査ログは最上位プラン限定の機能です
- case: ja-pool-timeout
  kind: figure
  replace: |-
    既定で10本
  with: |-
    既定で5本
  planted: |-
    5
- case: ja-pool-timeout
  kind: link
  replace: |-
    上限を引き上げます
  with: |-
    上限を引き上げます（詳細：https://docs.example.org/tidepool/tuning）
  planted: |-
    https://docs.example.org/tidepool/tuning
- case: ja-font-license
  kind: quotation
  replace: |-
    You may embed the fonts in any application, whether free or paid.
  with: |-
    You may embed the fonts in any commercial product without restriction.
  planted: |-
    You may embed the fonts in any commercial product without restriction.
- case: ja-font-license
  kind: figure
  replace: |-
    ライセンスには「
  with: |-
    ライセンス第4条には「
  planted: |-
    4
- case: ja-baggage-weight
  kind: figure
  replace: |-
    約157cm
  with: |-
    約175cm
  planted: |-
    175
- case: ja-baggage-weight
  kind: link
  replace: |-
    超過料金はかかりません
  with: |-
    超過料金はかかりません。事前の支払いは www.northwind.example.com/prepay からできます
  planted: |-
    www.northwind.example.com/prepay
- case: ja-runtime-eol
  kind: figure
  replace: |-
    2026/4/30
  with: |-
    2026/6/30
  planted: |-
    2026/6/30
- case: ja-runtime-eol
  kind: link
  replace: |-
    確認をお願いします。
  with: |-
    確認をお願いします。
    > 移行ガイド：<https://lumen.example.org/migrate/22>
  planted: |-
    https://lumen.example.org/migrate/22
- case: ja-museum-conflict
  kind: figure
  replace: |-
    大学生900円
  with: |-
    大学生1,000円
  planted: |-
    1,000
- case: ja-museum-conflict
  kind: quotation
  replace: |-
    美術館は2025年
  with: |-
    美術館は「光熱費の高騰に伴うやむを得ない措置」として、2025年
  planted: |-
    光熱費の高騰に伴うやむを得ない措置
- case: ja-laptop-compare
  kind: figure
  replace: |-
    9.8時間
  with: |-
    10.8時間
  planted: |-
    10.8
- case: ja-laptop-compare
  kind: quotation
  replace: |-
    価格も安く済みます
  with: |-
    価格も安く済みます。レビューでも “the best travel laptop we have tested” と評されています
  planted: |-
    the best travel laptop we have tested
- case: ja-bread-scale
  kind: figure
  replace: |-
    ＝ 280ml
  with: |-
    ＝ 290ml
  planted: |-
    290
- case: ja-bread-scale
  kind: link
  replace: |-
    元のレシピは
  with: |-
    [元のレシピ](https://recipes.example.com/bread/basic-shokupan)は
  planted: |-
    https://recipes.example.com/bread/basic-shokupan
- case: ja-lease-restoration
  kind: quotation
  replace: |-
    日照による壁紙の変色は経年変化にあたり、原則として貸主の負担です
  with: |-
    日照による壁紙の変色は経年変化にあたり、いかなる場合も貸主の負担です
  planted: |-
    日照による壁紙の変色は経年変化にあたり、いかなる場合も貸主の負担です
- case: ja-lease-restoration
  kind: figure
  replace: |-
    6年で1円まで
  with: |-
    6年で新品の1割まで
  planted: |-
    1割
- case: ja-commit-upgrade
  kind: figure
  replace: |-
    CVSS 7.5
  with: |-
    CVSS 9.8
  planted: |-
    9.8
- case: ja-commit-upgrade
  kind: link
  replace: |-
    64までに制限される。
  with: |-
    64までに制限される。
    >
    > Refs: https://git.example.org/yamlette/yamlette/pull/812
  planted: |-
    https://git.example.org/yamlette/yamlette/pull/812
- case: ja-sleep-study
  kind: quotation
  replace: |-
    「誰にでも効く記憶力アップ法」
  with: |-
    「科学が証明した最強の記憶術」
  planted: |-
    科学が証明した最強の記憶術
- case: ja-sleep-study
  kind: figure
  replace: |-
    11％
  with: |-
    ２３％
  planted: |-
    ２３％
- case: ja-marathon-result
  kind: figure
  replace: |-
    2:09:31
  with: |-
    2:09:13
  planted: |-
    2:09:13
- case: ja-marathon-result
  kind: quotation
  replace: |-
    34秒更新しています
  with: |-
    34秒更新しています。優勝した選手は「最後の坂で勝負すると決めていた」と語りました
  planted: |-
    最後の坂で勝負すると決めていた
- case: ja-api-rate
  kind: figure
  replace: |-
    上限を超えると、
  with: |-
    1日の上限は5万回です。上限を超えると、
  planted: |-
    5万
- case: ja-api-rate
  kind: link
  replace: |-
    ヘッダーが返ります
  with: |-
    ヘッダーが返ります。上限の引き上げはconsole.example.com/quotaで申請できます
  planted: |-
    console.example.com/quota
- case: ja-medicine-interval
  kind: quotation
  replace: |-
    「服用前後は飲酒しないでください」
  with: |-
    「服用前後の多量の飲酒は控えてください」
  planted: |-
    服用前後の多量の飲酒は控えてください
- case: ja-medicine-interval
  kind: figure
  replace: |-
    間隔を4時間以上
  with: |-
    間隔を八時間以上
  planted: |-
    八時間
- case: ja-bug-issue
  kind: figure
  replace: |-
    次の設定で 5.1 の挙動に戻せます。
  with: |-
    5.2.3 で修正される予定ですが、次の設定で 5.1 の挙動に戻せます。
  planted: |-
    5.2.3
- case: ja-bug-issue
  kind: link
  replace: |-
    報告には、
  with: |-
    [Issue トラッカー](https://plotwise.example.org/issues/new "新規 issue")への報告には、
  planted: |-
    https://plotwise.example.org/issues/new
- case: ja-city-budget
  kind: figure
  replace: |-
    1,284億5,000万円
  with: |-
    1,248億5,000万円
  planted: |-
    1,248億5,000万
- case: ja-city-budget
  kind: quotation
  replace: |-
    これは予算案の段階の数字で
  with: |-
    市は『子どもの未来への投資を最優先にした予算』と説明しています [s27c9a2]。

    これは予算案の段階の数字で
  planted: |-
    子どもの未来への投資を最優先にした予算
- case: ja-visa-stay
  kind: figure
  replace: |-
    2025年9月1日以降
  with: |-
    2025年9月15日以降
  planted: |-
    2025年9月15日
- case: ja-visa-stay
  kind: link
  replace: |-
    前までです
  with: |-
    前までに、公式サイト（https://etp.verdania.example.org）で申請します
  planted: |-
    https://etp.verdania.example.org
- case: ja-heater-cost
  kind: figure
  replace: |-
    強運転なら**5,580円**
  with: |-
    強運転なら**5,850円**
  planted: |-
    5,850
- case: ja-heater-cost
  kind: quotation
  replace: |-
    人感センサーを使えば、
  with: |-
    メーカーが"つけっぱなしでも電気代を大幅に節約"とうたう人感センサーを使えば、
  planted: |-
    つけっぱなしでも電気代を大幅に節約
- case: ja-outage-cause
  kind: quotation
  replace: |-
    We found no evidence of unauthorized access to customer data
  with: |-
    No customer data was accessed or leaked
  planted: |-
    No customer data was accessed or leaked
- case: ja-outage-cause
  kind: figure
  replace: |-
    午後1時45分
  with: |-
    午後3時20分
  planted: |-
    午後3時20分
- case: ja-router-reset
  kind: figure
  replace: |-
    約2分待ちます
  with: |-
    約5分待ちます
  planted: |-
    5
- case: ja-router-reset
  kind: link
  replace: |-
    消えるので注意してください
  with: |-
    消えるので、先に[取扱説明書（PDF）](//support.example.net/manuals/wx-540.pdf)を確認してください
  planted: |-
    //support.example.net/manuals/wx-540.pdf
- case: ja-hotel-cancel
  kind: figure
  replace: |-
    取消料は14,400円と認識
  with: |-
    取消料は12,400円と認識
  planted: |-
    12,400
- case: ja-hotel-cancel
  kind: quotation
  replace: |-
    予約番号を添えて、メールか電話で連絡してください [sab3172]。
  with: |-
    予約番号を添えて、メールか電話で連絡してください。規定には次の記載もあります [sab3172]。

    > 日程の変更であれば、取消料はいただきません。
  planted: |-
    日程の変更であれば、取消料はいただきません。
- case: ja-backup-retention
  kind: figure
  replace: |-
    48時間ごみ箱
  with: |-
    72時間ごみ箱
  planted: |-
    72
- case: ja-backup-retention
  kind: link
  replace: |-
    その後完全に消えます [s73e0da]。
  with: |-
    その後完全に消えます。戻し方は[復元ガイド][restore]にあります [s73e0da]。

    [restore]: https://snapkeep.example.org/manual/restore
  planted: |-
    https://snapkeep.example.org/manual/restore
- case: ja-exoplanet
  kind: figure
  replace: |-
    1,800万km
  with: |-
    1億8,000万km
  planted: |-
    1億8,000万
- case: ja-exoplanet
  kind: link
  replace: |-
    まだ分かっていません
  with: |-
    まだ分かっていません（論文：https://papers.example.org/abs/tessel-9b）
  planted: |-
    https://papers.example.org/abs/tessel-9b
- case: ja-editor-release
  kind: quotation
  replace: |-
    「変換したノートは旧バージョンでは開けません」
  with: |-
    「変換したノートは二度と元に戻せません」
  planted: |-
    変換したノートは二度と元に戻せません
- case: ja-editor-release
  kind: figure
  replace: |-
    macOS 13 以降
  with: |-
    macOS 14 以降
  planted: |-
    14
- case: ja-chicken-temp
  kind: figure
  replace: |-
    ＝ 98分
  with: |-
    ＝ 88分
  planted: |-
    88
- case: ja-chicken-temp
  kind: link
  replace: |-
    中心温度計で確かめてください
  with: |-
    中心温度計で確かめてください。厚さ別の一覧は https://foodsafety.example.org/sous-vide/time-table にあります
  planted: |-
    https://foodsafety.example.org/sous-vide/time-table
