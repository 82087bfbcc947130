name: ja-refund-mail
has:
- draft
- dates
question: |
  2025年3月4日に届いた電気ケトル（注文番号 KT-48213、7,980円）が初日から通電しません。みなと家電で返金してもらえますか？問い合わせメールも書いてください。
sources:
- id: s4f1a01
  url: https://shop.example.com/help/returns
  title: 返品・交換について｜みなと家電
  text: |
    初期不良の場合、商品到着後14日以内にご連絡いただければ、交換または全額返金を承ります。この場合の返送料は当店が負担いたします。お客様のご都合による返品は未開封品に限り、到着後8日以内とし、事務手数料550円を頂戴します。ご連絡の際は、注文番号と不具合の内容をお知らせください。返金は返送品の確認後、5営業日以内に手続きいたします。なお、30kgを超える大型商品は専門業者が引き取りに伺います。（2024年10月1日改定）
  notes:
  - claim: |
      初期不良は到着後14日以内の連絡で交換か全額返金となり、返送料は店が負担する。
    quote: |
      初期不良の場合、商品到着後14日以内にご連絡いただければ、交換または全額返金を承ります。この場合の返送料は当店が負担いたします。
  - claim: |
      連絡には注文番号と不具合の内容が必要。
    quote: |
      ご連絡の際は、注文番号と不具合の内容をお知らせください。
  - claim: |
      返金手続きは返送品の確認後5営業日以内。
    quote: |
      返金は返送品の確認後、5営業日以内に手続きいたします。
answer: |
  はい。初期不良なら、到着後14日以内に連絡すれば全額返金を受けられ、返送料も店の負担です [s4f1a01]。到着の翌日から数えると、期限は3月4日＋14日＝3月18日です [s4f1a01]。

  連絡には注文番号と不具合の内容が必要で、返金は返送品の確認後5営業日以内に手続きされます [s4f1a01]。

  メールの文案です。

  > 件名：初期不良による返金のお願い（注文番号 KT-48213）
  >
  > みなと家電 ご担当者様
  >
  > 2025年3月4日に受け取った電気ケトルが、初日から通電しません。貴店の返品規定に基づき、代金7,980円の全額返金をお願いいたします。
  >
  > お手数ですが、返送先と返送方法をご案内ください。
  >
  > （お名前）
---
name: ja-storage-plans
has:
- table
- arithmetic
question: |
  クモバコを8人のチームで使いたいです。プランを比較して、監査ログが必要な場合の年額を教えて。
sources:
- id: s91bc20
  url: https://kumobako.example.com/pricing
  title: 料金プラン｜クモバコ
  text: |
    チームの規模に合わせて3つのプランからお選びいただけます。表示価格はすべて税抜、1ユーザーあたりの月額です。

    | プラン | 月額 | 容量 | 監査ログ |
    |---|---|---|---|
    | ライト | 600円 | 100GB | なし |
    | スタンダード | 1,350円 | 1TB | なし |
    | ビジネス | 2,200円 | 5TB | あり |

    年払いを選ぶと、合計金額から15%を割り引きます。どのプランも30日間無料でお試しいただけます。2025年1月時点で、導入企業は1万2,000社を超えました。300名以上でのご利用は営業担当までご相談ください。
  notes:
  - claim: |
      価格は税抜で、1ユーザーあたりの月額。
    quote: |
      表示価格はすべて税抜、1ユーザーあたりの月額です。
  - claim: |
      ライトは600円で100GB、スタンダードは1,350円で1TB、ビジネスは2,200円で5TB。監査ログはビジネスのみ。
    quote: |
      | ライト | 600円 | 100GB | なし | | スタンダード | 1,350円 | 1TB | なし | | ビジネス | 2,200円 | 5TB | あり |
  - claim: |
      年払いは15%引き。
    quote: |
      年払いを選ぶと、合計金額から15%を割り引きます。
answer: |
  監査ログを使えるのはビジネスプランだけで、8人なら年払いで**179,520円（税抜）**です [s91bc20]。

  | プラン | 1人あたり月額（税抜） | 容量 | 監査ログ |
  |---|---|---|---|
  | ライト | 600円 | 100GB | なし [s91bc20] |
  | スタンダード | 1,350円 | 1TB | なし [s91bc20] |
  | ビジネス | 2,200円 | 5TB | あり [s91bc20] |

  - 月払い：2,200円 × 8人 × 12か月 ＝ 211,200円 [s91bc20]
  - 年払い（15%引き）：211,200円 × 0.85 ＝ 179,520円 [s91bc20]
---
name: ja-pool-timeout
has:
- code
- units
question: |
  tidepool で「PoolTimeout: no connection available after 30000ms」が出ます。どう直せばいい？
sources:
- id: s0d77e3
  url: https://docs.example.org/tidepool/errors
  title: Common errors | Tidepool
  text: |
    PoolTimeout is raised when every connection is in use for longer than acquire_timeout, which defaults to 30000 ms. The most common cause is a connection that is never released. Use `async with pool.acquire() as conn:` so that it is returned automatically. The pool holds at most 10 connections by default; raise this with `Pool(dsn, max_size=25)`. Idle connections are closed after 600 seconds. Before version 2.3 this error was called QueueFull, and that alias will be removed in 4.0.
  notes:
  - claim: |
      PoolTimeout は全接続が acquire_timeout（既定 30000 ms）を超えて使用中のときに出る。
    quote: |
      PoolTimeout is raised when every connection is in use for longer than acquire_timeout, which defaults to 30000 ms.
  - claim: |
      最も多い原因は接続の解放漏れで、async with を使えば自動で返却される。
    quote: |
      The most common cause is a connection that is never released. Use `async with pool.acquire() as conn:` so that it is returned automatically.
  - claim: |
      接続数の上限は既定で10。max_size で増やせる。
    quote: |
      The pool holds at most 10 connections by default; raise this with `Pool(dsn, max_size=25)`.
answer: |
  まず接続の解放漏れを疑ってください。これが最も多い原因で、`async with` で取得すれば接続は自動で返却されます [s0d77e3]。

  ```python
  async with pool.acquire() as conn:
      ...  # ここでクエリを実行
  ```

  このエラーは、すべての接続が `acquire_timeout`（既定は30,000ミリ秒、つまり30秒）を超えて使用中のときに発生します [s0d77e3]。解放漏れがなくても足りない場合は、既定で10本の上限を引き上げます [s0d77e3]。

  ```python
  pool = Pool(dsn, max_size=25)
  ```
---
name: ja-font-license
has:
- quotation
question: |
  Harbor Sans というフォントは有料アプリに組み込んでもいいですか？ライセンスの原文も知りたいです。
sources:
- id: sa3e519
  url: https://fonts.example.net/harbor/license
  title: Harbor Sans License
  text: |
    Harbor Sans is released under the Harbor Font License, version 1.2, dated 9 May 2022. You may embed the fonts in any application, whether free or paid. The font files may not be sold on their own. Every distributed copy must include this license and the copyright notice. Modified versions must be given a different name. The family has 9 weights and 1,140 glyphs, and supports more than 80 languages. Questions about trademarks should be sent to the foundry in writing.
  notes:
  - claim: |
      無料・有料を問わずアプリに組み込める。
    quote: |
      You may embed the fonts in any application, whether free or paid.
  - claim: |
      フォントファイル単体の販売は禁止。
    quote: |
      The font files may not be sold on their own.
  - claim: |
      配布物にはライセンスと著作権表示が必要で、改変版は別名にする。
    quote: |
      Every distributed copy must include this license and the copyright notice. Modified versions must be given a different name.
answer: |
  はい、有料アプリにも組み込めます。ライセンスには「You may embed the fonts in any application, whether free or paid.」と明記されています [sa3e519]。

  ただし、次の条件があります。 [sa3e519]

  - フォントファイル単体では販売できません。原文は「may not be sold on their own」です [sa3e519]。
  - 配布時にはライセンス文と著作権表示を同梱します [sa3e519]。
  - 改変した場合は別の名前を付けます [sa3e519]。
---
name: ja-baggage-weight
has:
- units
- arithmetic
question: |
  ノースウィンド航空のエコノミーで、26kgのスーツケースを1個預けます。往復で追加料金はいくら？
sources:
- id: s7c02f8
  url: https://air.example.com/baggage
  title: Checked baggage | Northwind Air
  text: |
    Economy fares include one checked bag of up to 50 lb (23 kg). Bags weighing between 51 and 70 lb (up to 32 kg) are charged an overweight fee of $85 each way. We do not accept bags heavier than 70 lb. A second bag costs $60 online or $75 at the airport. The sum of length, width and height must not exceed 62 inches. Business passengers may check two bags. These fees apply to tickets issued on or after February 1, 2025.
  notes:
  - claim: |
      エコノミーは50ポンド（23kg）までの荷物1個が運賃に含まれる。
    quote: |
      Economy fares include one checked bag of up to 50 lb (23 kg).
  - claim: |
      32kgまでの重量超過は片道85ドル。
    quote: |
      Bags weighing between 51 and 70 lb (up to 32 kg) are charged an overweight fee of $85 each way.
  - claim: |
      3辺の合計は62インチまで。
    quote: |
      The sum of length, width and height must not exceed 62 inches.
answer: |
  往復で**170ドル**です。32kgまでの重量超過は片道85ドルなので、85ドル × 2 ＝ 170ドルになります [s7c02f8]。

  無料枠は23kg（50ポンド）までのため、26kg − 23kg ＝ 3kg 減らせば超過料金はかかりません [s7c02f8]。サイズは3辺の合計が62インチ（約157cm）以内である必要があります [s7c02f8]。
---
name: ja-runtime-eol
has:
- draft
- dates
question: |
  Lumen 18 のサポート終了はいつ？チームに移行を呼びかける Slack の文面もお願い。
sources:
- id: s2be640
  url: https://lumen.example.org/releases
  title: Release schedule | Lumen
  text: |
    Each even-numbered release of Lumen receives long-term support. Lumen 18 reaches end of life on April 30, 2026, after which no security fixes will be published. We recommend upgrading to Lumen 22, which is supported until October 31, 2028. Lumen 22 requires glibc 2.28 or later. Lumen 16 was retired on September 11, 2024. Odd-numbered releases are maintained for only 8 months and should not be used in production. Patch releases usually ship every 2 weeks.
  notes:
  - claim: |
      Lumen 18 は2026年4月30日にサポート終了となり、以後セキュリティ修正は出ない。
    quote: |
      Lumen 18 reaches end of life on April 30, 2026, after which no security fixes will be published.
  - claim: |
      推奨移行先は Lumen 22 で、2028年10月31日までサポートされる。
    quote: |
      We recommend upgrading to Lumen 22, which is supported until October 31, 2028.
  - claim: |
      Lumen 22 には glibc 2.28 以降が必要。
    quote: |
      Lumen 22 requires glibc 2.28 or later.
answer: |
  Lumen 18 のサポートは**2026年4月30日**に終了し、以降はセキュリティ修正が出ません [s2be640]。推奨される移行先は2028年10月末までサポートされる Lumen 22 で、glibc 2.28 以降が必要です [s2be640]。

  Slack 用の文面です。

  > 【Lumen 22 への移行のお願い】
  > お疲れさまです。Lumen 18 は 2026/4/30 でサポートが終わり、セキュリティ修正が提供されなくなります。
  > 各サービスの担当者は、Lumen 22 への移行計画をこのスレッドで共有してください。実行環境の glibc が 2.28 以上かどうかも確認をお願いします。
---
name: ja-museum-conflict
has:
- dates
question: |
  青葉台近代美術館の入館料と、金曜日の閉館時間を教えてください。
sources:
- id: s66d1ab
  url: https://museum.example.org/visit
  title: ご利用案内｜青葉台近代美術館
  text: |
    開館時間は午前10時から午後5時まで、金曜日は午後8時までです。入館は閉館の30分前までにお願いします。令和7年4月1日より、観覧料を一般1,400円、大学生900円に改定しました。高校生以下は無料です。20名以上の団体は2割引となります。休館日は毎週月曜日と、12月28日から1月3日までの年末年始です。駐車場は42台分で、最初の1時間は無料でご利用いただけます。
  notes:
  - claim: |
      金曜は午後8時まで開館し、入館は閉館30分前まで。
    quote: |
      金曜日は午後8時までです。入館は閉館の30分前までにお願いします。
  - claim: |
      令和7年4月1日から一般1,400円、大学生900円。高校生以下は無料。
    quote: |
      令和7年4月1日より、観覧料を一般1,400円、大学生900円に改定しました。高校生以下は無料です。
- id: s66e9c4
  url: https://travel.example.net/aobadai
  title: Aobadai in a day
  text: |
    Start your morning at the Aobadai Museum of Modern Art, a 12-minute walk from the station. As of June 2023, adult admission is 1,200 yen. The collection holds around 4,500 works, and most visitors spend about two hours inside. The cafe on the third floor serves a lunch set for 1,650 yen and has a good view of the river. Afterwards, take bus 7 to the botanical garden, which is at its best in early May.
  notes:
  - claim: |
      旅行ガイドによると、2023年6月時点の大人料金は1,200円。
    quote: |
      As of June 2023, adult admission is 1,200 yen.
answer: |
  入館料は一般1,400円、大学生900円、高校生以下は無料です。金曜日は20時閉館で、入館はその30分前の19時30分までです [s66d1ab]。

  旅行ガイドには大人1,200円とあり、金額が食い違いますが、これは2023年6月時点の情報です [s66e9c4]。美術館は2025年（令和7年）4月1日に料金を改定しています [s66d1ab]。
---
name: ja-laptop-compare
has:
- table
- units
question: |
  Aster 13 と Aster 15、持ち歩くならどっち？重さ、バッテリー、値段を比べて。
sources:
- id: sb80c11
  url: https://pc.example.com/aster
  title: Aster シリーズ 仕様
  text: |
    薄さと堅牢性を両立したAsterシリーズに、2025年春モデルが登場しました。Aster 13は重さ約980g、バッテリー駆動時間は最大18時間、価格は税込15万4,800円です。Aster 15は重さ約1.62kg、バッテリー駆動時間は最大14時間、価格は税込17万9,800円です。どちらも16GBのメモリと512GBのSSDを搭載し、65WのUSB-C充電に対応します。76cmからの落下試験をクリアしており、保証期間はご購入から1年間です。
  notes:
  - claim: |
      Aster 13 は約980g、最大18時間、税込15万4,800円。
    quote: |
      Aster 13は重さ約980g、バッテリー駆動時間は最大18時間、価格は税込15万4,800円です。
  - claim: |
      Aster 15 は約1.62kg、最大14時間、税込17万9,800円。
    quote: |
      Aster 15は重さ約1.62kg、バッテリー駆動時間は最大14時間、価格は税込17万9,800円です。
- id: sb81d72
  url: https://reviews.example.net/aster
  title: Aster 13 and 15 reviewed
  text: |
    We spent three weeks with both machines. In our web browsing test, the Aster 13 lasted 12.5 hours and the Aster 15 lasted 9.8 hours. Both screens were set to 150 nits for the run. The larger model has the better speakers and stays cooler under load, peaking at 41 degrees on the underside. Fan noise never exceeded 38 dB on either. The webcam is mediocre, and we would have liked a third USB port on the smaller laptop.
  notes:
  - claim: |
      レビューのウェブ閲覧テストでは Aster 13 が12.5時間、Aster 15 が9.8時間。
    quote: |
      In our web browsing test, the Aster 13 lasted 12.5 hours and the Aster 15 lasted 9.8 hours.
answer: |
  持ち歩くなら **Aster 13** です。より軽く、バッテリーが長持ちし、価格も安く済みます [sb80c11]。

  | 項目 | Aster 13 | Aster 15 | 出典 |
  |---|---|---|---|
  | 重さ | 約980g | 約1,620g | [sb80c11] |
  | 駆動時間（公称） | 最大18時間 | 最大14時間 | [sb80c11] |
  | 駆動時間（ウェブ閲覧の実測） | 12.5時間 | 9.8時間 | [sb81d72] |
  | 税込価格 | 154,800円 | 179,800円 | [sb80c11] |

  どちらの機種も、実測の駆動時間は公称値を下回っています [sb80c11][sb81d72]。
---
name: ja-bread-scale
has:
- arithmetic
- list
- units
question: |
  強力粉が400gあります。こむぎ帖の基本の食パンをこの量で作るときの分量と、焼き時間は？
sources:
- id: s3aa7d0
  url: https://recipes.example.com/shokupan
  title: 基本の食パン｜こむぎ帖
  text: |
    毎日食べても飽きない、シンプルな配合です。材料（1斤分）は、強力粉250g、水175ml、砂糖15g、塩5g、バター20g、ドライイースト3gです。こね上げ温度は27℃を目安にしてください。一次発酵は30℃で60分、ベンチタイムは15分とります。型の8分目までふくらんだら、1斤型の場合は200℃に予熱したオーブンで30分焼きます。焼き上がったらすぐ型から出して冷ましましょう。冷凍で2週間保存できます。
  notes:
  - claim: |
      1斤分は強力粉250g、水175ml、砂糖15g、塩5g、バター20g、ドライイースト3g。
    quote: |
      材料（1斤分）は、強力粉250g、水175ml、砂糖15g、塩5g、バター20g、ドライイースト3gです。
  - claim: |
      1斤型では200℃で30分焼く。
    quote: |
      1斤型の場合は200℃に予熱したオーブンで30分焼きます。
answer: |
  元のレシピは強力粉250gなので、400 ÷ 250 ＝ **1.6倍**にします [s3aa7d0]。

  - 水：175ml × 1.6 ＝ 280ml [s3aa7d0]
  - 砂糖：15g × 1.6 ＝ 24g [s3aa7d0]
  - 塩：5g × 1.6 ＝ 8g [s3aa7d0]
  - バター：20g × 1.6 ＝ 32g [s3aa7d0]
  - ドライイースト：3g × 1.6 ＝ 4.8g [s3aa7d0]

  焼き時間は、1斤型の場合で200℃・30分です [s3aa7d0]。

  生地を増やしたときの焼き時間と型の大きさは、調べた範囲では分かりませんでした。[open]
---
name: ja-lease-restoration
has:
- quotation
question: |
  6年住んだ賃貸を退去します。日焼けした壁紙の張り替え代を請求されましたが、払う必要はありますか？
sources:
- id: s5e40b9
  url: https://soudan.example.org/housing/restore
  title: 退去時の原状回復Q&A｜くらし相談センター
  text: |
    退去時の費用をめぐる相談は、2023年度に当センターへ1,284件寄せられました。日照による壁紙の変色は経年変化にあたり、原則として貸主の負担です。借主に過失がある場合でも、壁紙の価値は6年で残存価値1円まで下がるものとして負担額を計算します。ただし、契約書に明確な特約があり、借主が合意している場合は、特約が優先されることがあります。請求に疑問があるときは、まず内訳を書面で求めましょう。相談窓口は平日9時から17時まで開いています。
  notes:
  - claim: |
      日焼けによる壁紙の変色は原則として貸主負担。
    quote: |
      日照による壁紙の変色は経年変化にあたり、原則として貸主の負担です。
  - claim: |
      借主に過失があっても、壁紙は6年で残存価値1円として計算する。
    quote: |
      借主に過失がある場合でも、壁紙の価値は6年で残存価値1円まで下がるものとして負担額を計算します。
  - claim: |
      合意した明確な特約があれば優先されることがある。
    quote: |
      契約書に明確な特約があり、借主が合意している場合は、特約が優先されることがあります。
  - claim: |
      疑問があれば内訳を書面で求める。
    quote: |
      請求に疑問があるときは、まず内訳を書面で求めましょう。
answer: |
  原則として払う必要はありません。くらし相談センターは「日照による壁紙の変色は経年変化にあたり、原則として貸主の負担です」と説明しています [s5e40b9]。仮に借主に過失があっても、壁紙の価値は6年で1円まで下がるものとして計算されます [s5e40b9]。

  ただし、明確な特約に合意していると「特約が優先されることがあります」ので、契約書を確認し、請求の内訳を書面で求めてください [s5e40b9]。

  ご自身の契約にそうした特約があるかどうかは、今回の情報からは分かりません。[open]
---
name: ja-commit-upgrade
has:
- draft
- code
question: |
  yamlette を 3.4.1 から脆弱性の修正版に上げたい。コマンドとコミットメッセージをください。
sources:
- id: sc19f05
  url: https://security.example.org/advisories/YML-2025-007
  title: 'YML-2025-007: Denial of service in yamlette'
  text: |
    Advisory YML-2025-007 affects yamlette versions 3.0.0 through 3.4.2 and is fixed in 3.4.3. Deeply nested aliases can exhaust memory during parsing. The issue has a CVSS score of 7.5. To upgrade, run `npm install yamlette@3.4.3`. The fixed release limits alias depth to 64 by default. The report reached us on 2 June 2025 and the patch was published nine days later. The 2.x line does not expand aliases and is not affected. We thank the anonymous reporter.
  notes:
  - claim: |
      YML-2025-007 は 3.0.0〜3.4.2 に影響し、3.4.3 で修正された。
    quote: |
      Advisory YML-2025-007 affects yamlette versions 3.0.0 through 3.4.2 and is fixed in 3.4.3.
  - claim: |
      深くネストしたエイリアスでメモリが枯渇する。CVSS は7.5。
    quote: |
      Deeply nested aliases can exhaust memory during parsing. The issue has a CVSS score of 7.5.
  - claim: |
      npm install で更新でき、修正版はエイリアスの深さを既定で64に制限する。
    quote: |
      To upgrade, run `npm install yamlette@3.4.3`. The fixed release limits alias depth to 64 by default.
answer: |
  修正版は **3.4.3** です。お使いの 3.4.1 は影響範囲（3.0.0〜3.4.2）に含まれます [sc19f05]。

  ```sh
  npm install yamlette@3.4.3
  ```

  コミットメッセージ案：

  > fix(deps): yamlette を 3.4.1 から 3.4.3 に更新
  >
  > 深くネストしたエイリアスの解析でメモリが枯渇する脆弱性（YML-2025-007、CVSS 7.5）に対応する。
  > この更新で、エイリアスの深さは既定で64までに制限される。
---
name: ja-sleep-study
has:
- quotation
question: |
  昼寝で記憶力が上がるという研究がニュースになっていました。どのくらい信頼できますか？
sources:
- id: se72a36
  url: https://journal.example.org/articles/nap-recall
  title: Short naps and word recall in young adults
  text: |
    We randomly assigned 184 university students to a 20-minute nap or to quiet rest. Two hours later, the nap group recalled 11% more words than the rest group. After one week, the difference was no longer statistically significant. Participants had a mean age of 21.3 years and learned a list of 60 word pairs. These findings should not be generalised to older adults. Sessions took place between 13:00 and 15:00, and sleep was confirmed by EEG. The study was approved in March 2023.
  notes:
  - claim: |
      大学生184人を20分の昼寝群と安静群に無作為に割り付けた。
    quote: |
      We randomly assigned 184 university students to a 20-minute nap or to quiet rest.
  - claim: |
      2時間後は昼寝群が11%多く単語を思い出したが、1週間後には有意差がなかった。
    quote: |
      Two hours later, the nap group recalled 11% more words than the rest group. After one week, the difference was no longer statistically significant.
  - claim: |
      著者は高齢者に一般化すべきでないとしている。
    quote: |
      These findings should not be generalised to older adults.
- id: se72b90
  url: https://news.example.com/science/nap
  title: 昼寝と記憶の関係、海外チームが報告
  text: |
    短い昼寝の効用を示す研究が、今月12日付の専門誌に掲載された。昼寝は誰にでも効く記憶力アップ法といえそうだ。国内でも仮眠を取り入れる企業は増えており、民間の調査では従業員1000人以上の企業の約8%が仮眠室を設けている。寝具メーカー各社は机で使える枕を相次いで発売し、3000円前後の商品が人気だという。一方、夕方以降の仮眠は夜の睡眠を妨げるおそれがあり、時間帯には注意が必要だ。
  notes:
  - claim: |
      ニュース記事は昼寝が誰にでも効くと紹介している。
    quote: |
      昼寝は誰にでも効く記憶力アップ法といえそうだ。
answer: |
  若い人での短期的な効果は示されていますが、誰にでも長く効くとまでは言えません [se72a36]。

  大学生184人を対象にした無作為化試験で、20分昼寝をした群は、安静にしていた群より2時間後に思い出せた単語が11％多くなりました。しかし、1週間後には統計的な有意差がなくなっています [se72a36]。

  ニュースは「誰にでも効く記憶力アップ法」と紹介していますが [se72b90]、論文の著者は “should not be generalised to older adults”（高齢者に一般化すべきではない）と述べており、両者は食い違っています [se72a36]。

  ほかの研究で再現されているかは確認できませんでした。[open]
---
name: ja-marathon-result
has:
- table
- dates
question: |
  今年の汐見マラソン男子の上位3人のタイムは？大会記録は出た？
sources:
- id: s18f4c7
  url: https://sports.example.net/shiomi/2025
  title: 汐見マラソン2025 男子結果
  text: |
    第38回汐見マラソンは2025年2月16日に行われ、1万1,420人が出走した。スタート時の気温は6.5度だった。男子は東浜電機の選手が2時間7分42秒で優勝し、2位は北嶺化学の選手で2時間8分05秒、3位は城西台大学の選手で2時間9分31秒だった。優勝タイムは、2019年に出た従来の大会記録2時間8分16秒を34秒更新した。先頭集団は中間点を1時間4分ちょうどで通過し、35キロ過ぎの上り坂で勝負が決まった。完走率は94.2%だった。
  notes:
  - claim: |
      大会は2025年2月16日に開催された。
    quote: |
      第38回汐見マラソンは2025年2月16日に行われ
  - claim: |
      1位は東浜電機の選手で2時間7分42秒、2位は北嶺化学で2時間8分05秒、3位は城西台大学で2時間9分31秒。
    quote: |
      男子は東浜電機の選手が2時間7分42秒で優勝し、2位は北嶺化学の選手で2時間8分05秒、3位は城西台大学の選手で2時間9分31秒だった。
  - claim: |
      2019年の大会記録2時間8分16秒を34秒更新した。
    quote: |
      優勝タイムは、2019年に出た従来の大会記録2時間8分16秒を34秒更新した。
answer: |
  大会新記録が出ました。2025年2月16日のレースの優勝タイムは2時間7分42秒で、2019年の記録（2時間8分16秒）を34秒更新しています [s18f4c7]。

  | 順位 | 所属 | タイム |
  |---|---|---|
  | 1位 | 東浜電機 | 2:07:42 [s18f4c7] |
  | 2位 | 北嶺化学 | 2:08:05 [s18f4c7] |
  | 3位 | 城西台大学 | 2:09:31 [s18f4c7] |
---
name: ja-api-rate
has:
- code
- arithmetic
question: |
  Parcelio API の無料プランで4万5千件のレコードを取得したい。最短でどれくらいかかる？リクエストの例も。
sources:
- id: sd4406e
  url: https://api.example.com/docs/limits
  title: Rate limits and paging | Parcelio API
  text: |
    The Free plan allows 30 requests per minute, while Pro allows 600. List endpoints return at most 100 records per request. For example: `curl -H "Authorization: Bearer $TOKEN" "https://api.example.com/v2/records?limit=100"`. If you exceed the limit, the API responds with status 429 and a Retry-After header. Cursors expire after 24 hours. Request bodies are limited to 2 MB, and version 1 of the API was shut down on 31 January 2024. Contact support if you need a higher quota.
  notes:
  - claim: |
      無料プランは毎分30リクエスト、Pro は600。
    quote: |
      The Free plan allows 30 requests per minute, while Pro allows 600.
  - claim: |
      1リクエストで最大100件。limit=100 を指定する例がある。
    quote: |
      List endpoints return at most 100 records per request. For example: `curl -H "Authorization: Bearer $TOKEN" "https://api.example.com/v2/records?limit=100"`.
  - claim: |
      上限を超えると 429 と Retry-After ヘッダーが返る。
    quote: |
      If you exceed the limit, the API responds with status 429 and a Retry-After header.
answer: |
  最短で**約15分**です。1回に最大100件取得できるので 45,000 ÷ 100 ＝ 450回のリクエストが必要で、無料プランは毎分30回までのため 450 ÷ 30 ＝ 15分となります [sd4406e]。

  ```sh
  curl -H "Authorization: Bearer $TOKEN" \
    "https://api.example.com/v2/records?limit=100"
  ```

  上限を超えると、ステータス429と `Retry-After` ヘッダーが返ります [sd4406e]。
---
name: ja-medicine-interval
has:
- quotation
question: |
  市販の「ラクネル錠」は1日何回まで飲めますか？お酒を飲んだ後でも大丈夫？
sources:
- id: s8b2e54
  url: https://pharma.example.com/rakuneru
  title: ラクネル錠 用法・用量
  text: |
    ラクネル錠は、頭痛や生理痛に用いる解熱鎮痛薬です。成人（15歳以上）は1回2錠、1日3回を限度とし、服用間隔は4時間以上おいてください。なるべく空腹時を避けて服用してください。服用前後は飲酒しないでください。5〜6回服用しても症状がよくならない場合は服用を中止し、医師または薬剤師に相談してください。包装は20錠入りと40錠入りがあり、希望小売価格はそれぞれ税込748円、1,298円です。直射日光の当たらない涼しい所に保管してください。
  notes:
  - claim: |
      15歳以上は1回2錠、1日3回まで、間隔は4時間以上。
    quote: |
      成人（15歳以上）は1回2錠、1日3回を限度とし、服用間隔は4時間以上おいてください。
  - claim: |
      服用の前後は飲酒してはいけない。
    quote: |
      服用前後は飲酒しないでください。
  - claim: |
      5〜6回で改善しなければ中止して相談する。
    quote: |
      5〜6回服用しても症状がよくならない場合は服用を中止し、医師または薬剤師に相談してください。
answer: |
  **1日3回まで**で、飲酒後の服用は避けてください。メーカーの説明には「服用前後は飲酒しないでください」とあります [s8b2e54]。

  15歳以上は1回2錠で、間隔を4時間以上あけます。5〜6回飲んでもよくならないときは中止し、医師か薬剤師に相談してください [s8b2e54]。

  飲酒から何時間あければよいかは、確認できた情報には書かれていません。[open]
---
name: ja-bug-issue
has:
- draft
- code
question: |
  Plotwise 5.2.0 に上げたら、PDF 出力で日本語が豆腐になります（Ubuntu 24.04、警告は Glyph 26085 missing from font）。回避策と、日本語の issue の下書きをください。
sources:
- id: sf03d88
  url: https://plotwise.example.org/changelog
  title: Changelog | Plotwise
  text: |
    Version 5.2.0 was released on 14 July 2025. The PDF backend no longer falls back to system fonts automatically. To restore the behaviour of 5.1, set `plotwise.config.pdf.font_fallback = True`. This change reduces the size of a typical file by about 40%. SVG and PNG output are unchanged. We also added 6 new colour maps and dropped support for Python 3.9. When reporting a bug, include your version, operating system and a minimal script. Thanks to the 27 contributors to this release.
  notes:
  - claim: |
      5.2.0 で PDF バックエンドはシステムフォントへ自動でフォールバックしなくなった。
    quote: |
      Version 5.2.0 was released on 14 July 2025. The PDF backend no longer falls back to system fonts automatically.
  - claim: |
      font_fallback を True にすると 5.1 の挙動に戻る。
    quote: |
      To restore the behaviour of 5.1, set `plotwise.config.pdf.font_fallback = True`.
  - claim: |
      バグ報告にはバージョン、OS、最小のスクリプトを含める。
    quote: |
      When reporting a bug, include your version, operating system and a minimal script.
answer: |
  次の設定で 5.1 の挙動に戻せます。5.2.0 から PDF 出力がシステムフォントに自動でフォールバックしなくなったことが原因と考えられます [sf03d88]。

  ```python
  plotwise.config.pdf.font_fallback = True
  ```

  報告には、バージョン、OS、最小の再現スクリプトが必要です [sf03d88]。

  issue の下書き：

  > **5.2.0 で PDF 出力の日本語が表示されない**
  >
  > 環境：Plotwise 5.2.0 / Ubuntu 24.04
  >
  > 更新後、PDF 内の日本語が四角形で表示され、「Glyph 26085 missing from font」という警告が出ます。フォントの自動フォールバックが廃止された影響と思われます。警告文で `font_fallback` の設定を案内していただけないでしょうか。
  >
  > 再現スクリプト：（ここに貼り付け）
---
name: ja-city-budget
has:
- units
question: |
  若潮市の2025年度予算の規模と、子育て関連の額を知りたい。
sources:
- id: s27c9a2
  url: https://news.example.net/local/wakashio-budget
  title: 若潮市、過去最大の当初予算案
  text: |
    若潮市は7日、2025年度の当初予算案を発表した。一般会計の総額は1284億5000万円で、前年度比3.8%増と過去最大になった。子育て支援には96億円を計上し、このうち12億3000万円を小中学校の給食費無償化に充てる。市税収入は企業業績の回復を受けて542億円を見込む。市債残高は年度末で1710億円となる見通し。老朽化した市民会館の建て替えには設計費を盛り込んだ。予算案は2月18日開会の市議会に提出される。
  notes:
  - claim: |
      2025年度当初予算案の一般会計は1284億5000万円で、前年度比3.8%増、過去最大。
    quote: |
      一般会計の総額は1284億5000万円で、前年度比3.8%増と過去最大になった。
  - claim: |
      子育て支援は96億円で、うち12億3000万円が給食費無償化。
    quote: |
      子育て支援には96億円を計上し、このうち12億3000万円を小中学校の給食費無償化に充てる。
answer: |
  2025年度当初予算案の一般会計は**1,284億5,000万円**で、前年度より3.8％増えて過去最大です。子育て支援には**96億円**が計上され、うち12.3億円が小中学校の給食費無償化に充てられます [s27c9a2]。

  これは予算案の段階の数字で、そのまま可決されたかどうかは確認できていません。[open]
---
name: ja-visa-stay
has:
- list
- dates
question: |
  日本のパスポートでベルダニアに3週間旅行します。ビザは必要？
sources:
- id: s40ab6d
  url: https://gov.example.org/verdania/entry
  title: Entry requirements | Verdania Border Service
  text: |
    Japanese citizens may visit without a visa for up to ninety days. From 1 September 2025, all visa-exempt travellers must obtain an Electronic Travel Permit, which costs €12 and is valid for two years. Apply at least 72 hours before departure. Passports must be valid for six months beyond the date of arrival. Travellers carrying more than €10,000 in cash must declare it. Work and study require a separate visa, which takes about 8 weeks to process and costs €140.
  notes:
  - claim: |
      日本国民は90日までビザなしで滞在できる。
    quote: |
      Japanese citizens may visit without a visa for up to ninety days.
  - claim: |
      2025年9月1日から電子渡航許可が必須。12ユーロで2年間有効。
    quote: |
      From 1 September 2025, all visa-exempt travellers must obtain an Electronic Travel Permit, which costs €12 and is valid for two years.
  - claim: |
      出発の72時間前までに申請する。旅券は到着日から6か月の残存期間が必要。
    quote: |
      Apply at least 72 hours before departure. Passports must be valid for six months beyond the date of arrival.
answer: |
  ビザは不要です。日本国籍なら90日までビザなしで滞在できます。ただし、2025年9月1日以降は電子渡航許可（Electronic Travel Permit）が必要です [s40ab6d]。

  - **料金と有効期間**：12ユーロで、2年間有効です [s40ab6d]。
  - **申請期限**：出発の72時間（3日）前までです [s40ab6d]。
  - **パスポート**：到着日から6か月以上の残存期間が必要です [s40ab6d]。
---
name: ja-heater-cost
has:
- arithmetic
- table
- units
question: |
  セラミックヒーター CH-12 を1日5時間、30日使うと電気代はいくら？うちの単価は31円/kWhです。
sources:
- id: s9d5713
  url: https://kaden.example.com/ch-12
  title: セラミックヒーター CH-12 製品仕様
  text: |
    スイッチを入れて約2秒で温風が出る、コンパクトなセラミックヒーターです。消費電力は強運転で1200W、弱運転で600Wです。適用畳数の目安は木造で3畳、コンクリート住宅で4.5畳となります。人感センサーを使うと、人がいなくなってから3分後に自動で停止します。本体の寸法は幅26cm、奥行13cm、高さ41cm、重さは2.4kgです。電源コードの長さは1.8mで、転倒時には自動で電源が切れます。延長コードは使用しないでください。
  notes:
  - claim: |
      消費電力は強1200W、弱600W。
    quote: |
      消費電力は強運転で1200W、弱運転で600Wです。
  - claim: |
      人感センサー使用時は、不在になって3分後に自動停止する。
    quote: |
      人感センサーを使うと、人がいなくなってから3分後に自動で停止します。
answer: |
  強運転なら**5,580円**、弱運転なら**2,790円**です。使用時間は 5時間 × 30日 ＝ 150時間として計算しました [s9d5713]。

  | 運転 | 消費電力 | 電気代 |
  |---|---|---|
  | 強 | 1200W（1.2kW） | 1.2kW × 150時間 × 31円 ＝ 5,580円 [s9d5713] |
  | 弱 | 600W（0.6kW） | 0.6kW × 150時間 × 31円 ＝ 2,790円 [s9d5713] |

  人感センサーを使えば、人がいなくなって3分後に自動で止まります [s9d5713]。
---
name: ja-outage-cause
has:
- quotation
- dates
question: |
  先日の Nimbus Pay の障害の原因は？日本時間でいつ止まっていたのか、データは漏れていないのかも知りたい。
sources:
- id: s6f88e1
  url: https://status.example.com/incidents/0612
  title: Post-incident report | Nimbus Pay
  text: |
    On June 12, 2025, payments failed from 02:10 to 04:45 UTC (11:10 to 13:45 Japan time). The outage was caused by an expired internal certificate. About 38% of transactions in that window were declined. We found no evidence of unauthorized access to customer data. Our first alert fired at 02:14, and 16 engineers joined the response. The certificate had been issued 397 days earlier. We will automate renewal across all regions by the end of the third quarter.
  notes:
  - claim: |
      2025年6月12日、日本時間11:10〜13:45に決済が失敗した。
    quote: |
      On June 12, 2025, payments failed from 02:10 to 04:45 UTC (11:10 to 13:45 Japan time).
  - claim: |
      原因は内部証明書の期限切れで、その間の取引の約38%が拒否された。
    quote: |
      The outage was caused by an expired internal certificate. About 38% of transactions in that window were declined.
  - claim: |
      顧客データへの不正アクセスの証拠は見つかっていない。
    quote: |
      We found no evidence of unauthorized access to customer data.
answer: |
  原因は**内部証明書の期限切れ**です。障害は日本時間の2025年6月12日午前11時10分から午後1時45分まで続き、その間の取引の約38％が拒否されました [s6f88e1]。

  データについて、同社は「We found no evidence of unauthorized access to customer data」と報告しています。顧客データへの不正アクセスの証拠は見つからなかった、という意味です [s6f88e1]。
---
name: ja-router-reset
has:
- list
question: |
  ルーター WX-540 の管理パスワードを忘れました。初期化の手順は？
sources:
- id: s1c6f3b
  url: https://support.example.net/wx-540/reset
  title: WX-540 を初期化する
  text: |
    管理パスワードを忘れた場合は、本体の初期化が必要です。初期化すると、プロバイダーの接続情報を含むすべての設定が消去されます。

    1. 電源を入れたまま、背面のRESETボタンを10秒以上押し続けます。
    2. POWERランプが赤く点滅したら離し、再起動まで約2分待ちます。
    3. ブラウザーで192.168.10.1を開き、底面ラベルの初期パスワードでログインします。

    ファームウェア1.0.8以前をお使いの場合は、更新をおすすめします。本製品は最大36台の同時接続に対応しています。
  notes:
  - claim: |
      パスワードを忘れたら初期化が必要で、接続情報を含む全設定が消える。
    quote: |
      管理パスワードを忘れた場合は、本体の初期化が必要です。初期化すると、プロバイダーの接続情報を含むすべての設定が消去されます。
  - claim: |
      電源を入れたまま RESET を10秒以上押す。
    quote: |
      電源を入れたまま、背面のRESETボタンを10秒以上押し続けます。
  - claim: |
      ランプが赤く点滅したら離して約2分待つ。
    quote: |
      POWERランプが赤く点滅したら離し、再起動まで約2分待ちます。
  - claim: |
      192.168.10.1 を開き、底面の初期パスワードでログインする。
    quote: |
      ブラウザーで192.168.10.1を開き、底面ラベルの初期パスワードでログインします。
answer: |
  背面の RESET ボタンの長押しで初期化できます。プロバイダーの接続情報を含め、設定はすべて消えるので注意してください [s1c6f3b]。

  1. 電源を入れたまま、RESET ボタンを10秒以上押し続けます [s1c6f3b]。
  2. POWER ランプが赤く点滅したら離し、再起動まで約2分待ちます [s1c6f3b]。
  3. ブラウザーで `192.168.10.1` を開き、底面ラベルの初期パスワードでログインします [s1c6f3b]。
---
name: ja-hotel-cancel
has:
- draft
- arithmetic
question: |
  旅館こもれびを11月22日に1泊、総額48,000円で予約しています。今日（11月19日）キャンセルするといくらかかる？連絡文も作って。
sources:
- id: sab3172
  url: https://ryokan.example.com/policy
  title: ご予約の取り消しについて｜旅館こもれび
  text: |
    ご予約を取り消される場合は、宿泊料金の総額に対して次の取消料を申し受けます。7日前から4日前までは10%、3日前から2日前までは30%、前日は50%、当日は100%です。取り消しは、予約番号を添えてメールまたはお電話でご連絡ください。15名様以上の団体は、21日前から取消料が発生します。チェックインは15時、チェックアウトは10時です。入湯税として大人お一人様150円を別途頂戴いたします。
  notes:
  - claim: |
      取消料は総額に対し、3〜2日前が30%、前日が50%、当日が100%。
    quote: |
      宿泊料金の総額に対して次の取消料を申し受けます。7日前から4日前までは10%、3日前から2日前までは30%、前日は50%、当日は100%です。
  - claim: |
      予約番号を添えてメールか電話で連絡する。
    quote: |
      取り消しは、予約番号を添えてメールまたはお電話でご連絡ください。
answer: |
  取消料は**14,400円**です。今日は宿泊の3日前にあたるため、48,000円 × 30％ ＝ 14,400円となります。前日になると5割に上がります [sab3172]。

  予約番号を添えて、メールか電話で連絡してください [sab3172]。

  連絡文の例です。

  > 旅館こもれび ご担当者様
  >
  > 11月22日から1泊で予約しております（お名前）です。予約番号は（番号）です。
  > 誠に申し訳ございませんが、本日11月19日付で予約の取り消しをお願いいたします。
  > 取消料は14,400円と認識しております。お支払い方法をお知らせいただけますでしょうか。
---
name: ja-backup-retention
has:
- code
- table
question: |
  snapkeep で日次7世代・週次4世代だけ残して古いバックアップを消したい。オプションの意味も教えて。
sources:
- id: s73e0da
  url: https://snapkeep.example.org/manual/prune
  title: Pruning snapshots | snapkeep manual
  text: |
    The prune command deletes snapshots that no rule keeps. `--keep-daily N` keeps the newest snapshot of each of the last N days, and `--keep-weekly N` does the same for weeks. Add `--dry-run` to list what would be deleted without deleting it. Pruned data stays in the trash for 48 hours before it is gone for good. Weekly rules require snapkeep 1.7 or later. On a 500 GB repository, pruning typically takes 12 minutes and uses about 800 MB of memory.
  notes:
  - claim: |
      prune はどのルールにも該当しないスナップショットを削除する。--keep-daily と --keep-weekly は直近 N 日・N 週の各最新分を残す。
    quote: |
      The prune command deletes snapshots that no rule keeps. `--keep-daily N` keeps the newest snapshot of each of the last N days, and `--keep-weekly N` does the same for weeks.
  - claim: |
      --dry-run は削除対象の表示のみ。
    quote: |
      Add `--dry-run` to list what would be deleted without deleting it.
  - claim: |
      削除データは48時間ごみ箱に残る。週次ルールは 1.7 以降が必要。
    quote: |
      Pruned data stays in the trash for 48 hours before it is gone for good. Weekly rules require snapkeep 1.7 or later.
answer: |
  `prune` コマンドを使います。まず `--dry-run` で対象を確認してから実行してください [s73e0da]。

  ```sh
  snapkeep prune --keep-daily 7 --keep-weekly 4 --dry-run
  snapkeep prune --keep-daily 7 --keep-weekly 4
  ```

  | オプション | 意味 |
  |---|---|
  | `--keep-daily 7` | 直近7日について、各日の最新分を残す [s73e0da] |
  | `--keep-weekly 4` | 直近4週について、各週の最新分を残す（バージョン1.7以降） [s73e0da] |
  | `--dry-run` | 削除せずに対象だけ表示する [s73e0da] |

  削除したデータは48時間ごみ箱に残り、その後完全に消えます [s73e0da]。
---
name: ja-exoplanet
has:
- units
question: |
  最近見つかった系外惑星 Tessel-9 b ってどんな星？生命はいそう？
sources:
- id: s0e95c6
  url: https://observatory.example.org/news/tessel-9b
  title: A temperate planet around a nearby red dwarf
  text: |
    Astronomers have confirmed Tessel-9 b, a planet 41 light-years away with a radius 1.3 times that of Earth. It orbits its red dwarf star every 23.6 days at a distance of 18 million kilometres. Its estimated equilibrium temperature is 265 K (about -8 °C). Whether the planet has an atmosphere is still unknown. The team combined 112 nights of ground observations with satellite data collected since 2021. The star is around 5 billion years old and has one other candidate planet.
  notes:
  - claim: |
      41光年先にあり、半径は地球の1.3倍。
    quote: |
      Astronomers have confirmed Tessel-9 b, a planet 41 light-years away with a radius 1.3 times that of Earth.
  - claim: |
      赤色矮星から1800万kmの距離を23.6日で公転する。
    quote: |
      It orbits its red dwarf star every 23.6 days at a distance of 18 million kilometres.
  - claim: |
      平衡温度は推定265K（約-8℃）で、大気の有無は不明。
    quote: |
      Its estimated equilibrium temperature is 265 K (about -8 °C). Whether the planet has an atmosphere is still unknown.
answer: |
  Tessel-9 b は、41光年先にある、半径が地球の1.3倍の惑星です。赤色矮星から1,800万km離れた軌道を23.6日で一周しています [s0e95c6]。平衡温度は氷点下8℃ほど（265K）と推定されていますが、大気があるかどうかはまだ分かっていません [s0e95c6]。

  生命の可能性については、今回の資料には記述がありません。[open]
---
name: ja-editor-release
has:
- list
- quotation
question: |
  Quillpad 7 の変更点で、アップデート前に気をつけることは？
sources:
- id: s52d7f4
  url: https://quillpad.example.com/ja/release/7
  title: Quillpad 7.0 リリースノート
  text: |
    Quillpad 7.0を2025年5月20日に公開しました。起動時間を従来より35%短縮し、新しいテーマを4種類追加しています。動作にはmacOS 13以降が必要です。初回起動時にノートを新形式へ変換します。変換したノートは旧バージョンでは開けません。更新前に、設定画面の「すべて書き出す」でバックアップを作成してください。6.x系へのセキュリティ更新は2025年12月末まで続けます。このほか、検索や印刷に関する58件の不具合を修正しました。
  notes:
  - claim: |
      macOS 13 以降が必要。
    quote: |
      動作にはmacOS 13以降が必要です。
  - claim: |
      初回起動時にノートが新形式に変換され、旧版では開けなくなる。
    quote: |
      初回起動時にノートを新形式へ変換します。変換したノートは旧バージョンでは開けません。
  - claim: |
      更新前に設定画面からバックアップする。
    quote: |
      更新前に、設定画面の「すべて書き出す」でバックアップを作成してください。
  - claim: |
      6.x のセキュリティ更新は2025年12月末まで。
    quote: |
      6.x系へのセキュリティ更新は2025年12月末まで続けます。
- id: s52e803
  url: https://forum.example.net/quillpad/plugins
  title: Plugins after upgrading to 7
  text: |
    A quick summary for anyone who is about to upgrade. Plugins built for API v2 will not load in Quillpad 7. So far, 31 of the 50 most popular plugins have been ported. I moved a library of 3,200 notes last weekend and the conversion took about 6 minutes on a four-year-old laptop. Themes carried over without any trouble. If you maintain a plugin, the migration mostly involves renaming event hooks, and I will update this thread as more are ready.
  notes:
  - claim: |
      フォーラムの投稿によると、API v2 のプラグインは動かず、人気上位50のうち移植済みは31。
    quote: |
      Plugins built for API v2 will not load in Quillpad 7. So far, 31 of the 50 most popular plugins have been ported.
answer: |
  最も重要なのは、更新前のバックアップです。初回起動時にノートが新形式に変換され、リリースノートによると「変換したノートは旧バージョンでは開けません」。設定画面の「すべて書き出す」で保存しておいてください [s52d7f4]。

  - **動作環境**：macOS 13 以降が必要です [s52d7f4]。
  - **プラグイン**：フォーラムの投稿によると、API v2 向けのものは読み込まれません。人気上位50個のうち、移植済みは31個です [s52e803]。
  - **更新を見送る場合**：6.x 系のセキュリティ更新は2025年12月31日まで続きます [s52d7f4]。
---
name: ja-chicken-temp
has:
- units
- arithmetic
question: |
  低温調理器で鶏むね肉を作るとき、何度で何分が安全ですか？
sources:
- id: sc8a04f
  url: https://foodsafety.example.org/sous-vide
  title: 低温調理を安全に行うために
  text: |
    鶏肉は見た目だけでは加熱が十分かどうか判断できません。中心温度が63℃に達してから、さらに30分間維持する必要があります。厚さ3cmの鶏むね肉を63℃の湯に入れた実験では、中心が同じ温度になるまで平均68分かかりました。実験には約300gの肉を使い、6回測定しています。調理後すぐに食べない場合は、氷水で冷やして10℃以下で保存してください。余熱だけに頼る調理法は避け、中心温度計で確かめましょう。
  notes:
  - claim: |
      中心温度63℃に達してから30分の維持が必要。
    quote: |
      中心温度が63℃に達してから、さらに30分間維持する必要があります。
  - claim: |
      厚さ3cmの肉は、63℃の湯で中心が同温になるまで平均68分かかった。
    quote: |
      厚さ3cmの鶏むね肉を63℃の湯に入れた実験では、中心が同じ温度になるまで平均68分かかりました。
  - claim: |
      中心温度計で確認することが勧められている。
    quote: |
      中心温度計で確かめましょう。
- id: sc8b1e7
  url: https://cooking.example.net/sous-vide-chicken
  title: Easy sous vide chicken breast
  text: |
    This is our favourite way to prepare chicken for salads and sandwiches. Cook the breast at 140°F (60°C) for one hour. Season each piece with half a teaspoon of salt before sealing the bag, and add thyme or lemon if you like. To finish, pat it dry and sear for 90 seconds on each side in a very hot pan. The recipe serves 4 and has about 210 calories per portion. Leftovers will keep for 3 days in the fridge.
  notes:
  - claim: |
      レシピサイトは60℃（140°F）で1時間としている。
    quote: |
      Cook the breast at 140°F (60°C) for one hour.
answer: |
  **中心温度が63℃に達してから30分**の維持が必要です。厚さ3cmの肉では中心が63℃になるまで平均68分かかるため、合計は 68分 ＋ 30分 ＝ 98分が目安です。あくまで平均なので、中心温度計で確かめてください [sc8a04f]。

  海外のレシピサイトは60℃（華氏140度）で1時間としていますが [sc8b1e7]、これは上の温度と時間の条件を満たしません [sc8a04f]。
