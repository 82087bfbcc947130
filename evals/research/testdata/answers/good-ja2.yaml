name: ja2-sodaigomi
has: [arithmetic, list]
question: |
  青波市で、幅120cmの本棚1台とダイニングチェア4脚、布団2枚を粗大ごみに出します。収集に来てもらうと全部でいくらですか？申し込みの締切も知りたいです。
sources:
  - id: s3a91c4
    url: https://aonami.example.org/gomi/sodai/ryokin
    title: 粗大ごみの品目別手数料｜青波市
    text: |
      一辺の長さが30センチメートルを超えるものは粗大ごみです。令和7年4月1日に手数料を改定しました。

      | 品目 | 戸別収集 | 持込み |
      |---|---|---|
      | 棚（幅90cm未満） | 800円 | 400円 |
      | 棚（幅90cm以上） | 1,300円 | 650円 |
      | いす（1脚） | 400円 | 200円 |
      | 布団（2枚まで） | 300円 | 150円 |

      戸別収集は、収集日の3営業日前までに受付センターへお申し込みください。1回に出せるのは10点までです。処理券に受付番号を記入し、当日の午前8時までに出してください。
    notes:
      - claim: |
          幅90cm以上の棚の戸別収集は1,300円。
        quote: |
          | 棚（幅90cm以上） | 1,300円 | 650円 |
      - claim: |
          戸別収集の手数料は、いすが1脚400円、布団が2枚まで300円。
        quote: |
          | いす（1脚） | 400円 | 200円 |
          | 布団（2枚まで） | 300円 | 150円 |
      - claim: |
          戸別収集の申し込みは収集日の3営業日前まで。
        quote: |
          戸別収集は、収集日の3営業日前までに受付センターへお申し込みください。
answer: |
  合計は**3,200円**です（1,300円＋1,600円＋300円＝3,200円）。申し込みの締切は収集日の3営業日前です。[s3a91c4]

  - 本棚（幅90cm以上の区分）：1,300円 [s3a91c4]
  - いす：400円×4脚＝1,600円 [s3a91c4]
  - 布団：2枚までで300円 [s3a91c4]
---
name: ja2-ffmpeg-odd-height
has: [code]
question: |
  画面録画をffmpegでMP4にしようとすると「height not divisible by 2 (1366x767)」で止まります。ぼやけさせずに直すには？
sources:
  - id: s7be204
    url: https://video.example.net/faq/odd-dimensions
    title: Odd frame sizes and H.264 | Encoding FAQ
    text: |
      With the yuv420p pixel format, libx264 requires both width and height to be even. Window captures often break this rule. To add a single row or column without resampling, use -vf "pad=ceil(iw/2)*2:ceil(ih/2)*2". The padding is black by default. Scaling to an even size also works, but it resamples every pixel and can soften small text. A full command is: ffmpeg -i in.mov -vf "pad=ceil(iw/2)*2:ceil(ih/2)*2" -c:v libx264 -pix_fmt yuv420p out.mp4. The default CRF is 23, and values near 18 look almost lossless. This page was tested with version 6.1.
    notes:
      - claim: |
          yuv420pでは、libx264は幅と高さがどちらも偶数である必要がある。
        quote: |
          With the yuv420p pixel format, libx264 requires both width and height to be even.
      - claim: |
          padフィルターなら再サンプリングせずに1行または1列を足せる。余白は既定で黒。
        quote: |
          To add a single row or column without resampling, use -vf "pad=ceil(iw/2)*2:ceil(ih/2)*2". The padding is black by default.
      - claim: |
          拡大縮小でも直るが、小さい文字がぼやけることがある。
        quote: |
          Scaling to an even size also works, but it resamples every pixel and can soften small text.
      - claim: |
          padを使うコマンドの全体が示されている。
        quote: |
          ffmpeg -i in.mov -vf "pad=ceil(iw/2)*2:ceil(ih/2)*2" -c:v libx264 -pix_fmt yuv420p out.mp4
answer: |
  `pad` フィルターで余白を足して、高さを偶数にしてください。再サンプリングしないので、ぼやけません。[s7be204]

  ```bash
  ffmpeg -i in.mov -vf "pad=ceil(iw/2)*2:ceil(ih/2)*2" -c:v libx264 -pix_fmt yuv420p out.mp4
  ```

  「height not divisible by 2」が出るのは、libx264がyuv420pでは幅・高さとも偶数を要求するためです。このコマンドでは黒い行が1行加わり、高さは767＋1＝768ピクセルになります。[s7be204]

  拡大縮小で偶数にそろえる方法もありますが、小さい文字がぼやけることがあります。[s7be204]
---
name: ja2-beekeeping-mail
has: [draft, dates]
question: |
  庭で趣味のニホンミツバチを2群飼っています。県への届出は必要ですか？来年分の様式を送ってもらうメールも書いてください。
sources:
  - id: sc0457d
    url: https://pref.example.org/chikusan/mitsubachi
    title: 蜜蜂を飼育される方へ｜県畜産課
    text: |
      平成25年1月から届出の対象が広がりました。趣味の飼育であっても、ニホンミツバチを含め、蜜蜂飼育届の提出が必要です。令和9年分の届出は、令和9年1月31日までに住所地の家畜保健衛生所へ提出してください。届出には飼育場所、蜂群数、飼育期間を記入し、巣箱の位置が分かる地図を添付します。手数料は無料です。様式の郵送を希望される方は畜産課へご連絡ください。なお、県外から蜂群を移す転飼には別途許可が必要で、手数料は1群150円（1場所の上限2,300円）です。昨年の県内の届出は412件でした。
    notes:
      - claim: |
          趣味のニホンミツバチでも蜜蜂飼育届が必要。
        quote: |
          趣味の飼育であっても、ニホンミツバチを含め、蜜蜂飼育届の提出が必要です。
      - claim: |
          令和9年分は令和9年1月31日までに住所地の家畜保健衛生所へ出す。
        quote: |
          令和9年分の届出は、令和9年1月31日までに住所地の家畜保健衛生所へ提出してください。
      - claim: |
          巣箱の位置の地図を添付する。手数料は無料で、様式の郵送は畜産課に頼む。
        quote: |
          巣箱の位置が分かる地図を添付します。手数料は無料です。様式の郵送を希望される方は畜産課へご連絡ください。
answer: |
  はい、趣味のニホンミツバチでも「蜜蜂飼育届」が必要です。令和9年分は2027年1月31日までに、住所地の家畜保健衛生所へ提出します。[sc0457d] 手数料は無料で、巣箱の位置が分かる地図を添えます。様式の郵送は畜産課に依頼できます。[sc0457d]

  メールの文案です。

  > 件名：蜜蜂飼育届（令和9年分）の様式送付のお願い
  >
  > 畜産課 ご担当者様
  >
  > 自宅の庭で、趣味としてニホンミツバチを2群飼育している〇〇と申します。
  > 1月31日の期限までに飼育届を提出したく、様式を下記の住所へお送りいただけますでしょうか。
  >
  > 送付先：〒〇〇〇-〇〇〇〇 〇〇市〇〇
  >
  > お手数をおかけしますが、よろしくお願いいたします。
---
name: ja2-glaze-cones
has: [table, units]
question: |
  アメリカの釉薬に Cone 6、素焼きは Cone 04 と書いてあります。日本の電気窯では何度に設定すればいいですか？Cone 06 とは別物ですか？
sources:
  - id: s19fd60
    url: https://clay.example.com/learn/cone-chart
    title: Reading a cone chart | Example Clay Supply
    text: |
      Cones measure heatwork, the combined effect of time and temperature. The figures below assume a rise of 108°F (60°C) per hour near the end of the firing.

      | Cone | Temperature | Use |
      |---|---|---|
      | 06 | 1828°F | low-fire glaze |
      | 04 | 1945°F | bisque |
      | 6 | 2232°F | mid-range glaze |
      | 10 | 2345°F | high-fire glaze |

      Never confuse cone 06 with cone 6: low-fire clay can melt onto the shelf at cone 6. Witness cones come in boxes of 25, and we suggest checking your kiln every 20 firings.
    notes:
      - claim: |
          コーン06は1828°F（低火度釉）、04は1945°F（素焼き）、6は2232°F（中火度釉）。
        quote: |
          | 06 | 1828°F | low-fire glaze |
          | 04 | 1945°F | bisque |
          | 6 | 2232°F | mid-range glaze |
      - claim: |
          表の温度は、焼成の終盤に毎時60℃で昇温する前提。
        quote: |
          The figures below assume a rise of 108°F (60°C) per hour near the end of the firing.
      - claim: |
          コーン06と6は別物で、低火度の粘土をコーン6で焼くと棚板に溶けつくことがある。
        quote: |
          Never confuse cone 06 with cone 6: low-fire clay can melt onto the shelf at cone 6.
answer: |
  本焼き（Cone 6）は**約1,222℃**、素焼き（Cone 04）は**約1,063℃**が目安です。Cone 06は別物で、ずっと低温です。[s19fd60]

  | コーン | 用途 | 摂氏への換算 | 出典 |
  |---|---|---|---|
  | 06 | 低火度釉 | (1828°F−32)÷1.8≒998℃ | [s19fd60] |
  | 04 | 素焼き | (1945°F−32)÷1.8≒1,063℃ | [s19fd60] |
  | 6 | 中火度釉 | (2232°F−32)÷1.8≒1,222℃ | [s19fd60] |

  いずれも、終盤に毎時60℃で昇温する場合の値です。低火度用の粘土をCone 6で焼くと棚板に溶けつくことがあるので、取り違えに注意してください。[s19fd60]
---
name: ja2-haiku-unpublished
has: [quotation, dates]
question: |
  潮騒俳句賞に、前にSNSに載せた句を出してもいいですか？句会に出した句はどうでしょう。規定の文言どおりに教えてください。
sources:
  - id: s82d6ab
    url: https://shiosai.example.org/award/youkou
    title: 第18回 潮騒俳句賞 募集要項
    text: |
      応募は自作の未発表作品に限ります。新聞、雑誌、結社誌のほか、誰でも閲覧できるウェブサイトやSNSに掲載した句は既発表とみなします。句会に出しただけの句は、会報等に掲載されていなければ応募できます。既発表と判明した場合は、発表後であっても入賞を取り消します。投句料は二句一組1,000円で、何組でも応募できます。締切は2026年9月15日（当日消印有効）です。大賞1名には賞金5万円を贈ります。表彰式は11月23日に市民会館で行います。前回は6,240句の応募がありました。
    notes:
      - claim: |
          誰でも見られるSNSに載せた句は既発表扱いで、応募は未発表作品に限られる。
        quote: |
          応募は自作の未発表作品に限ります。新聞、雑誌、結社誌のほか、誰でも閲覧できるウェブサイトやSNSに掲載した句は既発表とみなします。
      - claim: |
          句会に出しただけで会報などに載っていない句は応募できる。
        quote: |
          句会に出しただけの句は、会報等に掲載されていなければ応募できます。
      - claim: |
          締切は2026年9月15日の消印有効。
        quote: |
          締切は2026年9月15日（当日消印有効）です。
answer: |
  公開のSNSに載せた句は応募できません。要項は「自作の未発表作品に限ります」とし、「誰でも閲覧できるウェブサイトやSNSに掲載した句は既発表とみなします」と定めています。[s82d6ab]

  句会については「句会に出しただけの句は、会報等に掲載されていなければ応募できます」とあります。締切は2026年9月15日（消印有効）です。[s82d6ab]

  鍵付きアカウントの投稿や、すでに削除した投稿の扱いは、確認できた範囲では分かりません。[open]
---
name: ja2-trail-cutoffs
has: [table, arithmetic]
question: |
  霧ヶ峠トレイル50Kの関門を教えてください。私は山だと平均で時速4.5kmくらいですが、間に合いますか？
sources:
  - id: s5e0b37
    url: https://kirigatoge.example.com/race/50k
    title: 50K コースと関門｜霧ヶ峠トレイル
    text: |
      50Kの部は午前6時に町営グラウンドを一斉スタートします。累積標高は2,850m、定員は700名、参加費は14,000円です。

      | 地点 | 距離 | 閉鎖時刻 |
      |---|---|---|
      | 第1関門 杉沢 | 18km | 10:30 |
      | 第2関門 霧ヶ峠 | 36km | 13:30 |
      | フィニッシュ | 54km | 18:30 |

      関門は閉鎖時刻までに出発しなければ失格となります。必携品はライト2個、水1リットル以上、レインウェア上下です。昨年の完走率は71％でした。
    notes:
      - claim: |
          スタートは午前6時。
        quote: |
          50Kの部は午前6時に町営グラウンドを一斉スタートします。
      - claim: |
          第1関門は18km地点で10:30、第2関門は36km地点で13:30、フィニッシュは54kmで18:30に閉鎖。
        quote: |
          | 第1関門 杉沢 | 18km | 10:30 |
          | 第2関門 霧ヶ峠 | 36km | 13:30 |
          | フィニッシュ | 54km | 18:30 |
      - claim: |
          閉鎖時刻までに関門を出発しないと失格。
        quote: |
          関門は閉鎖時刻までに出発しなければ失格となります。
answer: |
  時速4.5kmのままでは、**第2関門に間に合いません**。午前6時スタートで計算すると、到着は閉鎖の30分後です（14:00−13:30＝30分）。[s5e0b37]

  | 地点 | 閉鎖 | 所要時間 | 到着見込み |
  |---|---|---|---|
  | 第1関門（杉沢） | 10:30 | 18km÷4.5＝4時間 | 10:00 [s5e0b37] |
  | 第2関門（霧ヶ峠） | 13:30 | 36km÷4.5＝8時間 | 14:00 [s5e0b37] |
  | フィニッシュ | 18:30 | 54km÷4.5＝12時間 | 18:00 [s5e0b37] |

  第2関門までの持ち時間は7時間半なので、36km÷7.5時間＝時速4.8kmが必要です。閉鎖時刻までに関門を出発しないと失格になるため、休憩も含めてこの速さを保つ必要があります。[s5e0b37]
---
name: ja2-systemd-timer
has: [code]
question: |
  systemdのタイマーで毎日3時半に photo-sync.service を動かしたいです。電源が切れていて逃した分は起動後に実行してほしいのですが、どう書きますか？
sources:
  - id: sa4c718
    url: https://linux.example.org/guides/timers
    title: Calendar timers in practice
    text: |
      A timer activates the service with the same name unless Unit= says otherwise. In the [Timer] section, OnCalendar=*-*-* 03:30:00 fires every day at half past three. With Persistent=true, a run missed while the machine was off is triggered once when the timer next becomes active. AccuracySec defaults to 1 minute, so the job may start slightly late. Add WantedBy=timers.target under [Install], then run systemctl daemon-reload and systemctl enable --now name.timer. RandomizedDelaySec, available since version 229, spreads the load when you manage 50 or more hosts.
    notes:
      - claim: |
          タイマーは同名のサービスを起動する。[Timer]のOnCalendar=*-*-* 03:30:00で毎日3時半に動く。
        quote: |
          A timer activates the service with the same name unless Unit= says otherwise. In the [Timer] section, OnCalendar=*-*-* 03:30:00 fires every day at half past three.
      - claim: |
          Persistent=trueなら、電源断で逃した実行が次の有効化時に1回行われる。
        quote: |
          With Persistent=true, a run missed while the machine was off is triggered once when the timer next becomes active.
      - claim: |
          AccuracySecの既定は1分で、開始が少し遅れることがある。
        quote: |
          AccuracySec defaults to 1 minute, so the job may start slightly late.
      - claim: |
          [Install]にWantedBy=timers.targetを書き、再読み込みして有効にする。
        quote: |
          Add WantedBy=timers.target under [Install], then run systemctl daemon-reload and systemctl enable --now name.timer.
answer: |
  `Persistent=true` を指定します。サービスと同じ名前の `photo-sync.timer` を次の内容で作ってください。[sa4c718]

  ```ini
  [Timer]
  OnCalendar=*-*-* 03:30:00
  Persistent=true

  [Install]
  WantedBy=timers.target
  ```

  続いて、設定を読み込み直して有効にします。[sa4c718]

  ```bash
  systemctl daemon-reload
  systemctl enable --now photo-sync.timer
  ```

  逃した分は、次にタイマーが有効になったときに1回実行されます。なお、`AccuracySec` の既定値は1分なので、開始が3時30分より少し遅れることがあります。[sa4c718]
---
name: ja2-miso-salt
has: [arithmetic, units]
question: |
  乾燥大豆1.5kgと米麹1.5kgで味噌を仕込みます。塩は何グラム入れればいいですか？減塩にしても大丈夫？
sources:
  - id: s6f32e9
    url: https://kouji.example.com/miso/keisan
    title: 手前味噌の配合計算｜山里こうじ店
    text: |
      大豆は18時間ほど水に浸けてから、指でつぶれるまで3〜4時間煮ます。煮上がった大豆の重さは、乾燥時のおよそ2.2倍になります。当店では、煮大豆と麹を合わせた重さの14％の塩を加えています。種水を足さない場合、仕上がりの塩分はおよそ12％です。仕上がりの塩分が10％を下回ると、常温の熟成では酸っぱくなったり傷んだりしやすくなります。重石は仕込み量の2〜3割が目安です。1月から2月に仕込めば、約10か月で食べごろを迎えます。
    notes:
      - claim: |
          煮大豆は乾燥時の約2.2倍の重さになる。
        quote: |
          煮上がった大豆の重さは、乾燥時のおよそ2.2倍になります。
      - claim: |
          塩は煮大豆と麹の合計の14％。種水なしで仕上がり塩分は約12％。
        quote: |
          煮大豆と麹を合わせた重さの14％の塩を加えています。種水を足さない場合、仕上がりの塩分はおよそ12％です。
      - claim: |
          塩分10％未満では常温熟成で傷みやすい。
        quote: |
          仕上がりの塩分が10％を下回ると、常温の熟成では酸っぱくなったり傷んだりしやすくなります。
answer: |
  塩は**約670g**です。麹店の配合では、煮大豆と麹の合計の14％を加えます。[s6f32e9]

  1. 煮大豆：1.5kg×2.2＝3.3kg [s6f32e9]
  2. 麹との合計：3.3kg＋1.5kg＝4.8kg [s6f32e9]
  3. 塩：4,800g×0.14＝672g [s6f32e9]

  種水を足さなければ、仕上がりの塩分は約12％です。減塩する場合も、常温で熟成させるなら1割は下回らないようにしてください。それより低いと、酸っぱくなったり傷んだりしやすくなります。[s6f32e9]
---
name: ja2-font-licence
has: [quotation, draft]
question: |
  欧文フォント Marlow Grotesk のデスクトップライセンスを持っています。自社のスマホアプリに組み込めますか？根拠の原文と、デザイナーに送るSlackの文面もお願いします。
sources:
  - id: sd17a52
    url: https://type.example.net/eula/desktop
    title: Desktop EULA | Example Type Foundry
    text: |
      Version 3.2, effective 1 June 2024. The Desktop License allows installation on up to 5 workstations within one organisation. You may create logos and static images and use them in any medium. You may not embed the font software in a mobile application, game or device. Such use requires an App License, priced at $480 per style per title, paid once. Web use is licensed separately, starting at 50,000 monthly page views. You may give one copy to a printer for a single job, provided that it is deleted within 30 days.
    notes:
      - claim: |
          デスクトップライセンスではモバイルアプリに埋め込めない。
        quote: |
          You may not embed the font software in a mobile application, game or device.
      - claim: |
          埋め込みにはApp Licenseが必要で、1スタイル・1タイトルあたり480ドルの買い切り。
        quote: |
          Such use requires an App License, priced at $480 per style per title, paid once.
      - claim: |
          ロゴや静止画像は作成でき、どの媒体でも使える。
        quote: |
          You may create logos and static images and use them in any medium.
answer: |
  組み込めません。規約に「You may not embed the font software in a mobile application, game or device.」と明記されています。別途App Licenseが必要で、1スタイル・1タイトルにつき480ドル（買い切り）です。[sd17a52]

  一方、ロゴや静止画像は「use them in any medium」とされており、今のライセンスで使えます。[sd17a52]

  Slackの文案：

  > お疲れさまです。Marlow Groteskの件、今のデスクトップライセンスではアプリに組み込めないことが分かりました。組み込むにはApp License（1スタイルあたり480ドル、アプリごとの買い切り）が必要です。ロゴや静止画像はそのまま使えます。
  > 見積もりを出したいので、アプリで必要なスタイルを教えてもらえますか？
---
name: ja2-axolotl-temp
has: [units]
question: |
  ウーパールーパーの水槽が夏に27℃まで上がります。まずいですか？適温は何度でしょう。
sources:
  - id: s0b8e43
    url: https://exotics.example.org/care/axolotl
    title: Axolotl care sheet | Example Exotic Clinic
    text: |
      Axolotls are cold-water amphibians that can live for 10 to 15 years. Keep the water between 60 and 64°F (16 to 18°C). Prolonged exposure above 24°C causes loss of appetite and raises the risk of fungal infection. A single adult needs a tank of at least 20 gallons with a gentle filter and no gravel. Change about 25% of the water each week, and keep the pH between 7.0 and 7.8. In hot climates, an aquarium chiller is the most reliable way to hold a safe temperature.
    notes:
      - claim: |
          動物病院は水温16〜18℃を勧める。
        quote: |
          Keep the water between 60 and 64°F (16 to 18°C).
      - claim: |
          24℃超が続くと食欲が落ち、真菌感染のリスクが上がる。
        quote: |
          Prolonged exposure above 24°C causes loss of appetite and raises the risk of fungal infection.
      - claim: |
          暑い地域では水槽用クーラーが最も確実。
        quote: |
          In hot climates, an aquarium chiller is the most reliable way to hold a safe temperature.
  - id: se96c10
    url: https://aqua.example.com/column/uparupa-natsu
    title: ウーパールーパーの夏越し｜みなも熱帯魚店
    text: |
      毎年6月を過ぎると、夏の管理についてのご相談が増えてきます。適温は15〜20℃で、25℃までなら夏を越せます。冷却ファンで下げられる水温は2〜3℃ほどです。ファンを使うと45cm水槽で1日に1リットルほど蒸発するため、足し水を忘れないでください。凍らせたペットボトルは水温が急に変わるのでおすすめしません。餌は週2回に減らし、食べ残しはすぐに取り除きましょう。当店では冷却ファンを2,480円から取り扱っています。
    notes:
      - claim: |
          販売店は適温を15〜20℃、夏の上限を25℃としている。
        quote: |
          適温は15〜20℃で、25℃までなら夏を越せます。
      - claim: |
          冷却ファンで下がるのは2〜3℃。
        quote: |
          冷却ファンで下げられる水温は2〜3℃ほどです。
answer: |
  27℃は高すぎます。24℃を超える状態が続くと食欲が落ち、真菌感染のリスクも上がります。[s0b8e43]

  適温は資料によって少し違います。動物病院は16〜18℃（華氏60〜64度）を勧めています。[s0b8e43] 販売店は15〜20℃とし、25℃までなら夏を越せるとしていて、上限の見方がやや緩めです。[se96c10]

  冷却ファンで下がるのは2〜3℃ほどなので、適温には届きません。[se96c10] 最も確実なのは水槽用クーラーです。[s0b8e43]
---
name: ja2-commit-csv
has: [draft, dates]
question: |
  tabwright を 2.6.1 から 2.8.0 に上げました。Shift_JIS の文字化け対策です。何が変わったか確認して、コミットメッセージを日本語で書いてください。
sources:
  - id: s47ac95
    url: https://tabwright.example.org/changelog
    title: Changelog | tabwright
    text: |
      2.8.0 (March 12, 2026)
      - Fixed corruption of Shift_JIS characters split across a 64 KB read boundary (#1184).
      - Dropped support for Python 3.9; the minimum is now 3.10.
      - Wheels are about 15% smaller.

      2.7.0 (November 4, 2025)
      - The sniff option is deprecated in favour of detect_dialect and will be removed in 3.0.
      - Added a progress callback for files above 100 MB.

      2.6.1 (August 19, 2025)
      - Fixed a crash on files containing only a header row (#1027).
    notes:
      - claim: |
          2.8.0（2026年3月12日）で、64KBの読み込み境界をまたぐShift_JIS文字が壊れる不具合（#1184）が直った。
        quote: |
          2.8.0 (March 12, 2026)
          - Fixed corruption of Shift_JIS characters split across a 64 KB read boundary (#1184).
      - claim: |
          2.8.0でPython 3.9のサポートが終わり、3.10以上が必要になった。
        quote: |
          Dropped support for Python 3.9; the minimum is now 3.10.
      - claim: |
          2.7.0でsniffが非推奨になった。後継はdetect_dialectで、3.0で削除予定。
        quote: |
          The sniff option is deprecated in favour of detect_dialect and will be removed in 3.0.
answer: |
  Shift_JISの文字化けは、2026年3月12日公開の2.8.0で修正されています。あわせてPython 3.10以上が必須になり、2.7.0からは `sniff` オプションが非推奨です。[s47ac95]

  コミットメッセージ案：

  > fix(deps): tabwright を 2.6.1 から 2.8.0 に更新
  >
  > 64KB の読み込み境界をまたぐ Shift_JIS の文字が壊れる
  > 不具合の修正（upstream #1184、2026-03-12 リリース）を取り込む。
  >
  > - Python 3.9 は非対応になり、3.10 以上が必要
  > - sniff は非推奨（3.0 で削除予定、後継は detect_dialect）
---
name: ja2-kofun-date
has: [quotation]
question: |
  鷹ノ森古墳はいつ造られたものですか？看板と新聞で年代が違っていました。誰の墓かも分かっていますか。
sources:
  - id: sb25f08
    url: https://bunkazai.example.org/shiseki/takanomori
    title: 鷹ノ森古墳｜町の文化財
    text: |
      鷹ノ森古墳は、川を見下ろす標高62mの台地に築かれた前方後円墳です。墳丘の長さは94m、後円部の高さは8mあり、郡内では最大の規模を誇ります。昭和48年の調査で採集された埴輪の特徴から、5世紀前半の築造と考えられています。被葬者は分かっていませんが、川の水運を掌握した首長とみられます。昭和53年に県の史跡に指定されました。見学は自由で、ふもとに12台分の駐車場があります。出土品は町の郷土資料館でご覧いただけます。
    notes:
      - claim: |
          町は、昭和48年の調査の埴輪を根拠に5世紀前半の築造としている。
        quote: |
          昭和48年の調査で採集された埴輪の特徴から、5世紀前半の築造と考えられています。
      - claim: |
          被葬者は不明だが、水運を握った首長とみられる。
        quote: |
          被葬者は分かっていませんが、川の水運を掌握した首長とみられます。
  - id: s71d3ce
    url: https://news.example.net/culture/takanomori-chosa
    title: 鷹ノ森古墳、築造年代さかのぼるか｜川北新報
    text: |
      県埋蔵文化財センターは20日、鷹ノ森古墳の第4次調査の成果を発表した。2025年の発掘で周濠の底から土師器約130点が出土し、その形式から築造は4世紀後半にさかのぼる可能性が出てきた。センターの担当者は「従来の見方より半世紀ほど古くなるが、埋葬施設は未調査で断定はできない」と話している。調査は6月から約240平方メートルを対象に行われた。現地説明会は27日午前10時からで、事前の申し込みは不要。報告書は再来年に刊行される予定だ。
    notes:
      - claim: |
          2025年の発掘で出た土師器から、4世紀後半にさかのぼる可能性が出た。
        quote: |
          2025年の発掘で周濠の底から土師器約130点が出土し、その形式から築造は4世紀後半にさかのぼる可能性が出てきた。
      - claim: |
          県埋蔵文化財センターの担当者は、断定はできないとしている。
        quote: |
          従来の見方より半世紀ほど古くなるが、埋葬施設は未調査で断定はできない
answer: |
  **5世紀前半**とする従来説と、**4世紀後半**の可能性を示す新しい調査があり、確定していません。[sb25f08][s71d3ce]

  町の説明は、1973年（昭和48年）の調査で採集された埴輪にもとづいています。[sb25f08] これに対し、2025年の発掘では周濠の底から土師器約130点が見つかり、より古い可能性が出てきました。ただし県埋蔵文化財センターの担当者は「従来の見方より半世紀ほど古くなるが、埋葬施設は未調査で断定はできない」と述べています。[s71d3ce]

  誰の墓かは不明で、町は「川の水運を掌握した首長」とみています。[sb25f08]
---
name: ja2-filament-drying
has: [table, list]
question: |
  3DプリンターのPLA、PETG、ナイロンの乾燥温度と時間を表にして。うちの乾燥機は最高55℃です。
sources:
  - id: s9c60f1
    url: https://filament.example.com/support/drying
    title: Drying your filament | Example Polymers
    text: |
      Popping sounds and heavy stringing usually mean that a spool has absorbed moisture. These settings apply to our 1 kg spools of 1.75 mm filament.

      | Material | Temperature | Time |
      |---|---|---|
      | PLA | 45°C | 6 hours |
      | PETG | 65°C | 8 hours |
      | TPU | 50°C | 5 hours |
      | Nylon | 80°C | 12 hours |

      PETG can also be dried at 55°C if you extend the time to 14 hours. Nylon will not dry fully below 70°C, however long you wait. Afterwards, store spools below 20% relative humidity.
    notes:
      - claim: |
          PLAは45℃で6時間、PETGは65℃で8時間。
        quote: |
          | PLA | 45°C | 6 hours |
          | PETG | 65°C | 8 hours |
      - claim: |
          ナイロンは80℃で12時間。
        quote: |
          | Nylon | 80°C | 12 hours |
      - claim: |
          PETGは55℃でも14時間で乾く。ナイロンは70℃未満では乾ききらない。
        quote: |
          PETG can also be dried at 55°C if you extend the time to 14 hours. Nylon will not dry fully below 70°C, however long you wait.
      - claim: |
          乾燥後は湿度20％未満で保管する。
        quote: |
          store spools below 20% relative humidity
answer: |
  お使いの乾燥機でPLAとPETGは乾かせますが、ナイロンには温度が足りません。[s9c60f1]

  | 素材 | 温度 | 時間 | 最高55℃の場合 |
  |---|---|---|---|
  | PLA | 45℃ | 6時間 | そのまま可 [s9c60f1] |
  | PETG | 65℃ | 8時間 | 14時間に延ばせば可 [s9c60f1] |
  | ナイロン | 80℃ | 12時間 | 不可 [s9c60f1] |

  - ナイロンは70℃未満だと、時間をかけても乾ききりません。[s9c60f1]
  - 乾燥後は湿度20％未満で保管してください。[s9c60f1]
---
name: ja2-nz-huts
has: [arithmetic, dates]
question: |
  ニュージーランドのカレル・トラックを、日本から大人2人で12月に3泊で歩きます。山小屋代の合計と予約開始日時（日本時間）は？1NZドル＝90円でお願いします。
sources:
  - id: s2e74b6
    url: https://parks.example.org/karel-track/huts
    title: Karel Track huts and bookings
    text: |
      The 58 km Karel Track has three huts, each with 40 bunks. During the peak season, 27 October to 30 April, international adults pay NZ$115 per person per night, while residents pay NZ$76. A NZ$12 service fee applies to each booking. Bookings for the 2026/27 season open on 19 May 2026 at 9:30 am NZST (UTC+12). December dates often sell out on the first day. Huts have gas cookers and mattresses but no showers. Outside the peak season the fee falls to NZ$30 and no rangers are present.
    notes:
      - claim: |
          繁忙期（10月27日〜4月30日）の海外からの大人は1人1泊115NZドル。
        quote: |
          During the peak season, 27 October to 30 April, international adults pay NZ$115 per person per night
      - claim: |
          予約1件につき手数料12NZドル。
        quote: |
          A NZ$12 service fee applies to each booking.
      - claim: |
          2026/27シーズンの予約開始は2026年5月19日午前9時30分（NZST、UTC+12）。12月分は初日に売り切れることが多い。
        quote: |
          Bookings for the 2026/27 season open on 19 May 2026 at 9:30 am NZST (UTC+12). December dates often sell out on the first day.
answer: |
  合計は**702NZドル（約6万3,000円）**、2026/27シーズンの予約開始は**日本時間2026年5月19日の午前6時30分**です。[s2e74b6]

  - 宿泊料（繁忙期・海外からの大人）：115NZドル×2人×3泊＝690NZドル [s2e74b6]
  - 予約手数料込み：690＋12＝702NZドル [s2e74b6]
  - 円換算：702×90円＝63,180円 [s2e74b6]

  予約開始は現地の午前9時30分（UTC+12）で、日本時間では9:30−3時間＝6:30です。12月分は初日に売り切れることが多いので、開始直後の予約をおすすめします。[s2e74b6]
---
name: ja2-souzoku-touki
has: [dates]
question: |
  2019年に亡くなった父の名義のままの山林があります。相続したことは当時から知っていました。相続登記の義務化は昔の相続にも関係ありますか？費用も知りたいです。
sources:
  - id: sf3081a
    url: https://touki.example.org/souzoku/gimuka
    title: 相続登記の義務化Q&A｜登記相談センター
    text: |
      相続登記の申請は令和6年4月1日から義務になりました。新たに相続した方は、不動産の取得を知った日から3年以内に申請しなければなりません。施行前の相続も対象で、施行前から取得を知っていた場合の期限は令和9年3月31日です。正当な理由なく申請を怠ると、10万円以下の過料の対象になります。遺産分割がまとまらないときは、相続人申告登記をすれば、ひとまず義務を果たせます。当センターの電話相談は平日9時から16時まで、1回20分以内で受け付けています。
    notes:
      - claim: |
          相続登記は令和6年4月1日から義務化された。
        quote: |
          相続登記の申請は令和6年4月1日から義務になりました。
      - claim: |
          施行前の相続も対象で、以前から知っていた場合の期限は令和9年3月31日。
        quote: |
          施行前の相続も対象で、施行前から取得を知っていた場合の期限は令和9年3月31日です。
      - claim: |
          正当な理由なく怠ると10万円以下の過料。分割がまとまらなければ相続人申告登記が使える。
        quote: |
          正当な理由なく申請を怠ると、10万円以下の過料の対象になります。遺産分割がまとまらないときは、相続人申告登記をすれば、ひとまず義務を果たせます。
answer: |
  はい、2019年の相続も対象で、期限は**2027年（令和9年）3月31日**です。義務化は2024年4月1日からですが、それ以前の相続にも適用されます。[sf3081a]

  正当な理由なく申請しないと、10万円以下の過料の対象になります。遺産分割がまとまらない場合は、「相続人申告登記」でひとまず義務を果たせます。[sf3081a]

  登記にかかる費用は、今回の資料では確認できませんでした。[open]
---
name: ja2-sqlite-locked
has: [code, quotation]
question: |
  Pythonでワーカーを4つ動かすと sqlite3.OperationalError: database is locked が出ます。DBはローカルSSDです。対処法は？
sources:
  - id: s58b9d2
    url: https://db.example.net/sqlite/locking
    title: Living with SQLite locks
    text: |
      Python's sqlite3 module waits 5 seconds for a lock by default. Pass timeout=30 to sqlite3.connect to wait 30 seconds instead. Running PRAGMA journal_mode=WAL lets readers continue while a write is in progress. Even in WAL mode, there is only ever one writer at a time. Start write transactions with BEGIN IMMEDIATE, because upgrading a read transaction can fail at once without waiting. WAL has been available since version 3.7.0 and checkpoints automatically at 1000 pages. It should not be used on network file systems such as NFS.
    notes:
      - claim: |
          既定のロック待ちは5秒で、connectにtimeout=30を渡すと30秒になる。
        quote: |
          Python's sqlite3 module waits 5 seconds for a lock by default. Pass timeout=30 to sqlite3.connect to wait 30 seconds instead.
      - claim: |
          WALなら書き込み中も読めるが、同時に書けるのは1つだけ。
        quote: |
          Running PRAGMA journal_mode=WAL lets readers continue while a write is in progress. Even in WAL mode, there is only ever one writer at a time.
      - claim: |
          読み取りからの昇格は待たずに失敗しうるので、書き込みはBEGIN IMMEDIATEで始める。
        quote: |
          Start write transactions with BEGIN IMMEDIATE, because upgrading a read transaction can fail at once without waiting.
answer: |
  ロックの待ち時間を既定の5秒から30秒に延ばし、WALモードにして、書き込みを `BEGIN IMMEDIATE` で始めてください。[s58b9d2]

  ```python
  import sqlite3

  con = sqlite3.connect("app.db", timeout=30)
  con.execute("PRAGMA journal_mode=WAL")

  con.execute("BEGIN IMMEDIATE")
  # ここで書き込む
  con.commit()
  ```

  WALにすると書き込み中でも読み取りを続けられます。ただし “there is only ever one writer at a time” とあるとおり、4つのワーカーの書き込みは順番待ちになります。[s58b9d2]

  `BEGIN IMMEDIATE` を使うのは、読み取りトランザクションから書き込みに切り替えると、待たずに即失敗することがあるためです。[s58b9d2]
---
name: ja2-shingles-subsidy
has: [table, arithmetic]
question: |
  若葉野市の帯状疱疹ワクチン、2種類の違いと自己負担を比べたいです。母は今年度70歳になります。
sources:
  - id: s6a1e7f
    url: https://wakabano.example.org/kenko/taijohoshin
    title: 帯状疱疹の定期予防接種｜若葉野市
    text: |
      今年度に65、70、75、80、85、90、95、100歳になる市民の方が対象です。予診票は4月下旬に発送しました。ワクチンは2種類あり、どちらか一方を選びます。生ワクチンは1回接種で、自己負担は4,400円です。組換えワクチンは2か月以上あけて2回接種し、自己負担は1回につき11,000円です。免疫が低下している方は生ワクチンを接種できません。接種は市内の協力医療機関38か所で受けられます。生活保護を受給している方は、証明書の提示により無料になります。
    notes:
      - claim: |
          今年度70歳になる市民は対象。
        quote: |
          今年度に65、70、75、80、85、90、95、100歳になる市民の方が対象です。
      - claim: |
          生ワクチンは1回で4,400円。組換えは2か月以上あけて2回、1回11,000円。
        quote: |
          生ワクチンは1回接種で、自己負担は4,400円です。組換えワクチンは2か月以上あけて2回接種し、自己負担は1回につき11,000円です。
      - claim: |
          免疫が低下している人は生ワクチンを受けられない。
        quote: |
          免疫が低下している方は生ワクチンを接種できません。
  - id: sc9d024
    url: https://health.example.net/vaccines/shingles
    title: How well do shingles vaccines work?
    text: |
      About one in three people will develop shingles, and the risk climbs after the age of 50. Five years after vaccination, protection is about 40% for the live vaccine and about 90% for the recombinant vaccine. The recombinant vaccine more often causes a sore arm, tiredness and fever. These reactions usually settle within 3 days. Up to 18% of patients with shingles go on to have lasting nerve pain. People who have already had shingles can still be vaccinated once the rash has cleared. This page was reviewed in February 2026.
    notes:
      - claim: |
          接種5年後の予防効果は生ワクチン約40％、組換え約90％。
        quote: |
          Five years after vaccination, protection is about 40% for the live vaccine and about 90% for the recombinant vaccine.
      - claim: |
          組換えは腕の痛み、倦怠感、発熱が多いが、通常3日以内に治まる。
        quote: |
          The recombinant vaccine more often causes a sore arm, tiredness and fever. These reactions usually settle within 3 days.
answer: |
  お母さまは今年度の対象で、自己負担は生ワクチンが4,400円、組換えワクチンが計2万2,000円です。[s6a1e7f] 組換えのほうが高額ですが、5年後の予防効果は上回ります。[sc9d024]

  | 項目 | 生ワクチン | 組換えワクチン |
  |---|---|---|
  | 回数 | 1回 | 2回（2か月以上あける）[s6a1e7f] |
  | 自己負担 | 4,400円 | 11,000円×2＝22,000円 [s6a1e7f] |
  | 5年後の予防効果 | 約4割 | 約9割 [sc9d024] |

  差額は22,000円−4,400円＝17,600円です。免疫が低下している方は、生ワクチンを受けられません。[s6a1e7f] 組換えは腕の痛みやだるさ、発熱が出やすいものの、通常は3日以内に治まります。[sc9d024]
---
name: ja2-issue-tategaki
has: [draft]
question: |
  PDF生成ライブラリ sumipdf 4.2.0 で、縦書きにすると長音「ー」が横向きのままです。4.1.3では正常でした。既知の問題ですか？違うならissueの下書きをください。
sources:
  - id: s13c8e5
    url: https://sumipdf.example.org/ja/releases/4.2
    title: sumipdf 4.2 リリースノート
    text: |
      2026年2月9日に4.2.0を公開しました。このリリースでは字形の置換処理を新しいシェーピングエンジンに切り替えました。従来の処理に戻すには、shaper オプションに legacy を指定します。300ページの文書で生成時間が約35％短くなっています。既知の問題は、ルビが改ページ位置でずれる件（#702）のみです。不具合を報告する際は、バージョン、使用フォント、最小の再現コードを添えてください。今回は14名の方から貢献をいただきました。4.0系の保守は6月末で終了します。
    notes:
      - claim: |
          4.2.0で字形置換が新エンジンになった。shaperにlegacyを指定すると従来の処理に戻る。
        quote: |
          字形の置換処理を新しいシェーピングエンジンに切り替えました。従来の処理に戻すには、shaper オプションに legacy を指定します。
      - claim: |
          リリースノートにある既知の問題はルビのずれ（#702）だけ。
        quote: |
          既知の問題は、ルビが改ページ位置でずれる件（#702）のみです。
      - claim: |
          報告にはバージョン、フォント、最小の再現コードが必要。
        quote: |
          不具合を報告する際は、バージョン、使用フォント、最小の再現コードを添えてください。
answer: |
  リリースノートの既知の問題には載っていません。挙がっているのはルビのずれ（#702）だけです。4.2.0では字形の置換処理が新しいエンジンに変わっているので、`shaper` に `legacy` を指定して違いを確かめてみてください。[s13c8e5]

  この変更が原因かどうか、公開後に同じ報告が出ているかは確認できていません。[open]

  issueの下書き：

  > **4.2.0で縦書きの長音「ー」が横向きのまま出力される**
  >
  > **現象**：縦書きで「コーヒー」などを出力すると、長音が縦向きになりません。4.1.3では正常でした。
  >
  > **期待する動作**：長音が縦向きの字形で出力されること。
  >
  > - バージョン：4.2.0
  > - 使用フォント：（記入）
  > - 最小の再現コード：（記入）
  > - `shaper` を `legacy` にした結果：（記入）
---
name: ja2-piano-move
has: []
question: |
  引っ越しでアップライトピアノを運びました。調律はすぐ頼んでいいですか？
sources:
  - id: s8d47b0
    url: https://piano.example.com/advice/after-moving
    title: After the move | Example Piano Service
    text: |
      It is rarely the journey that puts a piano out of tune. The soundboard swells or shrinks as it adjusts to the humidity of the new room. Wait three to four weeks after a move before having the piano tuned. Aim for a relative humidity of 40 to 55 percent, and keep the instrument away from heating vents. A typical upright weighs around 230 kg and has some 220 strings. Our standard tuning takes 90 minutes and sets A to 440 Hz. Most household pianos need two visits a year.
    notes:
      - claim: |
          引っ越し後は3〜4週間待ってから調律する。
        quote: |
          Wait three to four weeks after a move before having the piano tuned.
      - claim: |
          響板は新しい部屋の湿度になじむ間に伸び縮みする。
        quote: |
          The soundboard swells or shrinks as it adjusts to the humidity of the new room.
      - claim: |
          湿度は40〜55％を目安にし、暖房の吹き出し口から離す。
        quote: |
          Aim for a relative humidity of 40 to 55 percent, and keep the instrument away from heating vents.
answer: |
  すぐではなく、**3〜4週間待ってから**がおすすめです。新しい部屋の湿度になじむまで、響板が伸び縮みするためです。[s8d47b0]

  湿度は40〜55％を目安に保ち、暖房の吹き出し口からは離して置いてください。[s8d47b0]
---
name: ja2-tram-delay
has: [quotation, dates, arithmetic]
question: |
  湊川市の路面電車の延伸、また遅れるって本当？理由と、市長が何と言ったか、事業費がどれだけ増えたかを教えて。
sources:
  - id: s30fa69
    url: https://news.example.com/local/minatogawa-tram
    title: 路面電車の延伸、開業を再延期｜みなと日報
    text: |
      湊川市は2026年6月8日、路面電車の港湾地区への延伸について、開業を2028年3月から2030年春に延期すると発表した。延期は2度目。橋の予定地で軟弱地盤が見つかり、基礎の設計をやり直すためという。総事業費は286億円から351億円に膨らむ。市長は会見で「見通しが甘かったとの批判は真摯に受け止める。ただ、計画を縮小する考えはない」と述べた。延伸区間は3.4キロで、6つの停留場を新設し、1日8,200人の利用を見込む。市は9月議会に関連議案を出す方針だ。
    notes:
      - claim: |
          市は2026年6月8日、開業を2028年3月から2030年春へ延期すると発表した。2度目の延期。
        quote: |
          湊川市は2026年6月8日、路面電車の港湾地区への延伸について、開業を2028年3月から2030年春に延期すると発表した。延期は2度目。
      - claim: |
          理由は橋の予定地の軟弱地盤。総事業費は286億円から351億円になる。
        quote: |
          橋の予定地で軟弱地盤が見つかり、基礎の設計をやり直すためという。総事業費は286億円から351億円に膨らむ。
      - claim: |
          市長は批判を受け止めつつ、計画の縮小は否定した。
        quote: |
          見通しが甘かったとの批判は真摯に受け止める。ただ、計画を縮小する考えはない
answer: |
  本当です。市は2026年6月8日、開業を2028年3月から**2030年春**へ延期すると発表しました。延期は2度目で、橋の予定地で軟弱地盤が見つかり、基礎を設計し直すためです。[s30fa69]

  総事業費は351億円−286億円＝**65億円**増えます。率にすると約23％です（65÷286≒0.23）。[s30fa69]

  市長は会見で「見通しが甘かったとの批判は真摯に受け止める。ただ、計画を縮小する考えはない」と述べました。[s30fa69]
---
name: ja2-lualatex
has: [code]
question: |
  卒論を pdflatex でコンパイルすると「Unicode character あ (U+3042) not set up for use with LaTeX」と出ます。日本語を通す最小の例をください。
sources:
  - id: sae5c31
    url: https://tex.example.org/nyumon/lualatex
    title: LuaLaTeXで日本語を書く｜TeX入門ノート
    text: |
      pdfLaTeXは標準の設定では日本語を扱えません。これから書くなら、LuaLaTeXと ltjsarticle クラスの組み合わせが簡単です。冒頭を \documentclass{ltjsarticle} とし、ファイルをUTF-8で保存して、lualatex main.tex を実行します。章のある論文には ltjsreport を使います。TeX Live 2020以降では原ノ味フォントが既定で埋め込まれるため、フォントの設定は不要です。初回はフォントのキャッシュを作るため、2〜3分かかることがあります。既定の文字サイズは10ptで、フルインストールには約8GBの空きが必要です。
    notes:
      - claim: |
          pdfLaTeXは標準では日本語を扱えず、LuaLaTeXとltjsarticleが簡単。
        quote: |
          pdfLaTeXは標準の設定では日本語を扱えません。これから書くなら、LuaLaTeXと ltjsarticle クラスの組み合わせが簡単です。
      - claim: |
          UTF-8で保存してlualatexを実行する。章のある論文はltjsreport。
        quote: |
          冒頭を \documentclass{ltjsarticle} とし、ファイルをUTF-8で保存して、lualatex main.tex を実行します。章のある論文には ltjsreport を使います。
      - claim: |
          TeX Live 2020以降はフォント設定が不要。初回は2〜3分かかることがある。
        quote: |
          TeX Live 2020以降では原ノ味フォントが既定で埋め込まれるため、フォントの設定は不要です。初回はフォントのキャッシュを作るため、2〜3分かかることがあります。
answer: |
  pdfLaTeXは標準では日本語を扱えないので、**LuaLaTeX**に切り替えてください。次の内容をUTF-8で `main.tex` に保存します。[sae5c31]

  ```latex
  \documentclass{ltjsarticle}
  \begin{document}
  日本語のテストです。
  \end{document}
  ```

  ```bash
  lualatex main.tex
  ```

  章立てのある卒論なら、クラスは `ltjsreport` にします。TeX Live 2020以降ならフォントの設定は不要です。初回だけ、キャッシュの作成に2〜3分かかることがあります。[sae5c31]
---
name: ja2-imohori-line
has: [draft, arithmetic, dates]
question: |
  子ども会で10月17日に「こもれび農園」へ芋掘りに行きます。子ども18人、大人7人です。費用の合計を出して、保護者向けのLINEの案内文も作ってください。
sources:
  - id: s64b2dc
    url: https://komorebi.example.com/imohori/dantai
    title: さつまいも掘り 団体のご案内｜こもれび農園
    text: |
      今年のさつまいも掘りは9月26日から11月15日まで開催します。品種は紅はるかとシルクスイートの2種類です。20名以上の団体料金は、子ども600円、大人900円で、お一人3株まで掘れます。個人でお越しの場合は子ども750円、大人1,100円です。団体の受付は午前9時30分からで、所要時間は約1時間半です。軍手、長靴、持ち帰り用の袋をご持参ください。雨天中止の場合は、前日の17時までに代表者へご連絡します。駐車場は普通車30台分をご用意しています。
    notes:
      - claim: |
          20名以上の団体は子ども600円、大人900円で、1人3株まで。
        quote: |
          20名以上の団体料金は、子ども600円、大人900円で、お一人3株まで掘れます。
      - claim: |
          受付は午前9時30分から、所要約1時間半。持ち物は軍手、長靴、袋。
        quote: |
          団体の受付は午前9時30分からで、所要時間は約1時間半です。軍手、長靴、持ち帰り用の袋をご持参ください。
      - claim: |
          雨天中止は前日17時までに代表者へ連絡がある。
        quote: |
          雨天中止の場合は、前日の17時までに代表者へご連絡します。
answer: |
  合計は**17,100円**です。18＋7＝25人で団体料金（20名以上）になり、600円×18人＋900円×7人＝17,100円となります。[s64b2dc]

  案内文の例です。

  > 【子ども会 芋掘りのお知らせ🍠】
  > 日にち：10/17
  > 場所：こもれび農園（受付9:30〜、約90分）
  > 参加費：子ども600円、大人900円（1人3株まで）
  > 持ち物：軍手、長靴、持ち帰り用の袋
  >
  > 雨で中止の場合は、前日（10/16）の午後5時までに農園から連絡が入りますので、こちらでお知らせします。よろしくお願いします！
---
name: ja2-curling-touched
has: [quotation, list]
question: |
  ノースレイク・カーリングリーグの規則では、スイープ中にブラシが動いているストーンに触れたらどうなりますか？英語の原文も見たいです。
sources:
  - id: s0d95a7
    url: https://northlake.example.org/league/rules
    title: League rules | Northlake Curling
    text: |
      Games last 8 ends, and no new end may begin after 110 minutes. Rule 12 covers touched stones. If the delivering team touches a moving stone before the far hog line, the stone must be removed from play immediately. If the touch occurs beyond that line, all stones are allowed to come to rest. The non-offending skip may then remove the stone and restore the others, leave everything as it lies, or place the stones where they would have stopped. Players are expected to declare their own infractions. Teams arriving 15 minutes late concede 2 points.
    notes:
      - claim: |
          規則12により、奥のホッグラインより手前で投球側が触れたストーンは直ちに取り除く。
        quote: |
          Rule 12 covers touched stones. If the delivering team touches a moving stone before the far hog line, the stone must be removed from play immediately.
      - claim: |
          ラインを越えてからなら、全ストーンの停止後に相手スキップが3つの処置から選ぶ。
        quote: |
          If the touch occurs beyond that line, all stones are allowed to come to rest. The non-offending skip may then remove the stone and restore the others, leave everything as it lies, or place the stones where they would have stopped.
      - claim: |
          反則は自己申告が求められる。
        quote: |
          Players are expected to declare their own infractions.
answer: |
  触れた場所で扱いが変わります（規則12）。奥のホッグラインより手前なら、そのストーンはすぐに取り除きます。原文は「the stone must be removed from play immediately」です。[s0d95a7]

  ラインを越えてから触れた場合は、すべてのストーンが止まるのを待ち、相手のスキップが次のいずれかを選びます。[s0d95a7]

  - 触れたストーンを除き、ほかを元の位置に戻す [s0d95a7]
  - そのままにする [s0d95a7]
  - 触れなければ止まっていたはずの位置に置く [s0d95a7]

  反則は自己申告が前提で、規則には次のようにあります。[s0d95a7]

  > Players are expected to declare their own infractions. [s0d95a7]
---
name: ja2-rain-tank
has: [arithmetic, units, table]
question: |
  屋根30㎡分の雨どいに雨水タンクを付けます。10mmの雨でどれくらい溜まりますか？ Example Garden の製品ならどのサイズがよいでしょう。
sources:
  - id: s7c13f8
    url: https://garden.example.net/rain-barrels/sizing
    title: Sizing a rain barrel | Example Garden
    text: |
      One millimetre of rain on one square metre of roof yields one litre. Multiply by 0.8 to allow for splashing and diverter losses. Choose a barrel that can hold the runoff from a typical shower.

      | Model | Capacity | Weight when full |
      |---|---|---|
      | Slim | 110 L | 117 kg |
      | Classic | 250 L | 262 kg |
      | Estate | 500 L | 524 kg |

      Every model fits downpipes from 55 to 76 mm and carries a 5-year warranty. Always stand the barrel on a level, solid base.
    notes:
      - claim: |
          屋根1㎡に1mmの雨で1L。損失を見込んで0.8を掛ける。
        quote: |
          One millimetre of rain on one square metre of roof yields one litre. Multiply by 0.8 to allow for splashing and diverter losses.
      - claim: |
          容量と満水時の重さは、Slimが110L・117kg、Classicが250L・262kg、Estateが500L・524kg。
        quote: |
          | Slim | 110 L | 117 kg |
          | Classic | 250 L | 262 kg |
          | Estate | 500 L | 524 kg |
      - claim: |
          水平で頑丈な土台に置く。
        quote: |
          Always stand the barrel on a level, solid base.
answer: |
  溜まるのは**約240リットル**で、ほぼ同じ容量の**Classic**が合います。1㎡に1mmの雨で1Lとなり、損失を見込むと30㎡×10mm×0.8＝240Lです。[s7c13f8]

  | モデル | 容量 | 満水時の重さ | 10mmの雨では |
  |---|---|---|---|
  | Slim | 110L | 117kg | 240−110＝130Lあふれる [s7c13f8] |
  | Classic | 250L | 262kg | ほぼ満水 [s7c13f8] |
  | Estate | 500L | 524kg | 約半分 [s7c13f8] |

  Classicでも満水時は約0.26トンになるので、水平で頑丈な土台に置いてください。[s7c13f8]
---
name: ja2-git-sparse
has: [code]
question: |
  18GBあるモノレポから docs/ja だけ手元に取りたいです。Git 2.43 です。どのくらい小さくなりますか？
sources:
  - id: sb86e02
    url: https://devtools.example.com/git/sparse
    title: Checking out part of a monorepo
    text: |
      The sparse-checkout command arrived in Git 2.25. Run git clone --filter=blob:none --sparse with your repository address, enter the directory, then run git sparse-checkout set followed by the folders you need. Files in the repository root are always checked out as well. In our test, a 12 GB repository needed only 640 MB on disk, though savings depend on the history and the folders chosen. The clone took 48 seconds on a 200 Mbps line. Missing file contents are fetched on demand, so commands such as git blame may need a network connection.
    notes:
      - claim: |
          sparse-checkoutはGit 2.25で導入。部分クローンのあと必要なフォルダーを指定する。
        quote: |
          The sparse-checkout command arrived in Git 2.25. Run git clone --filter=blob:none --sparse with your repository address, enter the directory, then run git sparse-checkout set followed by the folders you need.
      - claim: |
          ルート直下のファイルも常に取り出される。
        quote: |
          Files in the repository root are always checked out as well.
      - claim: |
          筆者の試験では12GBが640MBになったが、効果は履歴とフォルダー次第。
        quote: |
          In our test, a 12 GB repository needed only 640 MB on disk, though savings depend on the history and the folders chosen.
answer: |
  部分クローンと `sparse-checkout` を組み合わせます。Git 2.25で入った機能なので、お使いの2.43で使えます。[sb86e02]

  ```bash
  git clone --filter=blob:none --sparse <リポジトリのURL> repo
  cd repo
  git sparse-checkout set docs/ja
  ```

  ルート直下のファイルも一緒に取り出されます。容量は、12GBのリポジトリが640MBで済んだ例がありますが、履歴と選ぶフォルダーによって変わります。[sb86e02]

  お手元の18GBがどこまで減るかは、資料からは分かりません。[open]
---
name: ja2-godwit-flight
has: [units, dates]
question: |
  オオソリハシシギが休まず太平洋を渡るって本当ですか？最長記録と、飛びながらどう眠るのかを知りたいです。
sources:
  - id: s25e9b4
    url: https://birds.example.org/news/godwit-record
    title: A young godwit sets a distance record
    text: |
      A five-month-old bar-tailed godwit left Alaska on October 13, 2022, and reached Tasmania 11 days later without landing. A satellite tag weighing 5 grams recorded a flight of 8,425 miles (13,560 km), the longest documented for the species. Before departure, fat can make up 55 percent of a godwit's body weight. Unlike seabirds, godwits cannot rest or feed on the water. Nobody has yet measured whether they sleep in flight. Around 70,000 birds make the crossing each autumn, and the spring return includes a stop of about six weeks at the Yellow Sea.
    notes:
      - claim: |
          生後5か月の個体が2022年10月13日にアラスカを発ち、11日後に無着陸でタスマニアに着いた。
        quote: |
          A five-month-old bar-tailed godwit left Alaska on October 13, 2022, and reached Tasmania 11 days later without landing.
      - claim: |
          衛星タグの記録は8,425マイル（13,560km）で、この種の最長。
        quote: |
          A satellite tag weighing 5 grams recorded a flight of 8,425 miles (13,560 km), the longest documented for the species.
      - claim: |
          出発前は脂肪が体重の55％に達することがある。
        quote: |
          Before departure, fat can make up 55 percent of a godwit's body weight.
      - claim: |
          飛行中に眠るかどうかはまだ測定されていない。
        quote: |
          Nobody has yet measured whether they sleep in flight.
answer: |
  本当です。最長記録は**1万3,560km**で、生後5か月の若鳥が2022年10月13日にアラスカを発ち、11日間一度も降りずにタスマニアへ着きました。衛星タグで確認された記録です。[s25e9b4]

  出発前には、脂肪が体重の55％に達することもあります。[s25e9b4]

  眠り方は分かっていません。飛行中に眠るかどうか自体、まだ測定されていないためです。[s25e9b4]
