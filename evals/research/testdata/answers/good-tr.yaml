name: tr-ari-surubu
has: [arithmetic, units]
question: |
  14 kovanım var, kışa girmeden şurup vereceğim. Oran ne olmalı, toplam kaç kilo şeker almalıyım?
sources:
  - id: s3b7e10
    url: https://aricilik.example.org/sonbahar-beslemesi
    title: "Sonbahar beslemesi | Yayla Arıcılar Birliği"
    text: |
      Bal hasadından sonra koloniler mutlaka tartılmalıdır. On çerçeveli bir kovanın kışa en az 15 kg stokla girmesi istenir. İlkbaharda 1:1 teşvik şurubu verilirken sonbaharda ağırlıkça 2 ölçü şekere 1 ölçü su kullanılır. Stoku orta düzeyde olan bir koloni için sezon boyunca 6 kg toz şeker hesaplayın. Şurubu akşam saatlerinde, 2 litrelik yemliklerle verin; gündüz yapılan besleme yağmacılığa yol açar. Birliğimizin 2024 anketine katılan 312 üyede kış kaybı ortalama %17 olmuştur.
    notes:
      - claim: |
          Sonbahar şurubu ağırlıkça 2 ölçü şeker, 1 ölçü suyla yapılır.
        quote: |
          sonbaharda ağırlıkça 2 ölçü şekere 1 ölçü su kullanılır
      - claim: |
          Stoku orta düzeydeki koloni için 6 kg şeker hesaplanır.
        quote: |
          Stoku orta düzeyde olan bir koloni için sezon boyunca 6 kg toz şeker hesaplayın.
  - id: sc41d92
    url: https://bees.example.com/guides/feeding
    title: "Feeding bees for winter"
    text: |
      Heavy syrup is easier for bees to cap because there is less water to drive off. Warm the water and stir until the liquid runs clear, but never boil the syrup, as overheated sugar forms compounds that are toxic to bees. Stop liquid feeding once daytime temperatures stay below 50°F. After that, place a 2 lb block of fondant over the cluster and check it every 3 weeks until the first willow pollen comes in.
    notes:
      - claim: |
          Şurup kaynatılmamalı; aşırı ısınan şekerde arılar için zehirli bileşikler oluşur.
        quote: |
          never boil the syrup, as overheated sugar forms compounds that are toxic to bees
      - claim: |
          Gündüz sıcaklığı 50 °F altında kalınca sıvı besleme kesilir.
        quote: |
          Stop liquid feeding once daytime temperatures stay below 50°F.
answer: |
  Şurubu ağırlıkça **2:1** (şeker:su) hazırlayın; kovanlarınızın stoku orta düzeydeyse **84 kg şeker** gerekir [s3b7e10].

  - Şeker: 14 kovan × 6 kg = 84 kg [s3b7e10]
  - Su: 84 ÷ 2 = 42 kg, yani yaklaşık 42 litre [s3b7e10]

  Şurubu kaynatmayın; aşırı ısınan şekerde arılar için zehirli bileşikler oluşur. Gündüz sıcaklığı 50 °F’nin (10 °C) altında seyretmeye başlayınca sıvı beslemeyi kesin [sc41d92].
---
name: tr-csv-kodlama
has: [code]
question: |
  Muhasebeden gelen CSV'yi pandas ile açarken UnicodeDecodeError: 'utf-8' codec can't decode byte 0xfd in position 118: invalid start byte alıyorum. Tutarlar da 1.250,75 biçiminde. Nasıl okurum?
sources:
  - id: s90aa3f
    url: https://forum.example.net/konu/turkce-csv
    title: "Türkçe karakterli CSV açılmıyor"
    text: |
      Bu soru forumda 2019'dan beri sık soruluyor. Türkçe Windows'ta eski muhasebe programları dosyayı Windows-1254 ile kaydeder; bu kodlamada 0xFD baytı noktasız ı harfidir. Python tarafında encoding="cp1254" vermeniz yeterli. latin-1 seçerseniz hata kaybolur ama ı yerine ý, ş yerine þ görürsünüz. Türkçe bölge ayarlarında sütun ayırıcı genellikle noktalı virgüldür. Ben 48.000 satırlık bir cari dökümünü Python 3.11 ile bu şekilde sorunsuz okudum. Yanıtı 27 kişi yararlı buldu.
    notes:
      - claim: |
          Eski programlar Windows-1254 kullanır; 0xFD burada ı harfidir, Python'da cp1254 seçilir.
        quote: |
          dosyayı Windows-1254 ile kaydeder; bu kodlamada 0xFD baytı noktasız ı harfidir. Python tarafında encoding="cp1254" vermeniz yeterli.
      - claim: |
          latin-1 hatayı giderir ama harfleri bozar.
        quote: |
          latin-1 seçerseniz hata kaybolur ama ı yerine ý, ş yerine þ görürsünüz.
      - claim: |
          Ayırıcı genellikle noktalı virgüldür.
        quote: |
          Türkçe bölge ayarlarında sütun ayırıcı genellikle noktalı virgüldür.
  - id: s1e58c7
    url: https://docs.example.org/dataframes/reading-csv
    title: "Reading regional CSV files"
    text: |
      The read_csv function assumes UTF-8 input and a comma between fields. Use sep to choose another delimiter. For European style numbers, pass decimal="," and thousands="." so that the column is parsed as numeric rather than text. Since version 1.3 the encoding_errors option controls what happens to undecodable bytes. Files larger than 500 MB are best read in pieces by setting chunksize, for example to 100000 rows at a time.
    notes:
      - claim: |
          read_csv'de decimal ve thousands parametreleri Avrupa biçimli sayıları sayı olarak okutur.
        quote: |
          pass decimal="," and thousands="." so that the column is parsed as numeric rather than text
      - claim: |
          read_csv varsayılan olarak UTF-8 bekler; ayırıcı sep ile seçilir.
        quote: |
          The read_csv function assumes UTF-8 input and a comma between fields. Use sep to choose another delimiter.
answer: |
  Dosyayı `cp1254` kodlamasıyla açın. Büyük olasılıkla Windows-1254 ile kaydedilmiş; hatadaki `0xfd` baytı bu kodlamada noktasız ı harfidir [s90aa3f].

  ```python
  import pandas as pd

  df = pd.read_csv("dosya.csv", encoding="cp1254", sep=";", decimal=",", thousands=".")
  ```

  `decimal` ve `thousands`, 1.250,75 gibi tutarların metin değil sayı olarak okunmasını sağlar [s1e58c7]. Türkçe bölge ayarlarında ayırıcı genellikle noktalı virgüldür [s90aa3f].

  `latin-1` kullanmayın: hata kaybolur ama “ı yerine ý, ş yerine þ” görürsünüz [s90aa3f].
---
name: tr-apartman-toplanti
has: [draft, dates]
question: |
  24 daireli apartmanın yöneticisiyim. Olağanüstü toplantıyı 18.04.2026 saat 14.00'te sığınakta yapacağız, çoğunluk olmazsa 26.04.2026'da aynı saatte. Gündem çatı yalıtımı. Süreler uygun mu? Çağrı metnini de yazar mısın?
sources:
  - id: s7d02b4
    url: https://hukuk.example.org/kat-malikleri-toplantisi
    title: "Kat malikleri kurulu nasıl toplanır?"
    text: |
      634 sayılı Kat Mülkiyeti Kanunu'na göre olağanüstü toplantı çağrısı, toplantıdan en az on beş gün önce bütün maliklere imza karşılığında veya taahhütlü mektupla, sebebi belirtilerek yapılır. İlk toplantı ile ikincisi arasındaki süre yedi günden az, on beş günden fazla olamaz. Kurul, maliklerin sayı ve arsa payı bakımından yarısından fazlasıyla toplanır. İkinci toplantıda karar, katılanların salt çoğunluğuyla alınır. Karara aykırı oy kullanan malik bir ay içinde iptal davası açabilir. Yazı 9 Ocak 2025'te güncellenmiştir.
    notes:
      - claim: |
          Çağrı en az 15 gün önce, imza karşılığı veya taahhütlü mektupla, sebep belirtilerek yapılır.
        quote: |
          toplantıdan en az on beş gün önce bütün maliklere imza karşılığında veya taahhütlü mektupla, sebebi belirtilerek yapılır
      - claim: |
          İki toplantı arasında 7 ile 15 gün olmalıdır.
        quote: |
          İlk toplantı ile ikincisi arasındaki süre yedi günden az, on beş günden fazla olamaz.
      - claim: |
          İlk toplantıda sayı ve arsa payının yarısından fazlası aranır; ikincide katılanların salt çoğunluğu karar verir.
        quote: |
          Kurul, maliklerin sayı ve arsa payı bakımından yarısından fazlasıyla toplanır. İkinci toplantıda karar, katılanların salt çoğunluğuyla alınır.
answer: |
  Evet, tarihler uygun: iki toplantı arasında 26 − 18 = 8 gün var ve bu süre 7 ile 15 gün arasında olmalı. Çağrıyı en az 15 gün önce, yani en geç 3 Nisan 2026’da (18 − 15 = 3), imza karşılığında veya taahhütlü mektupla iletin [s7d02b4].

  Çağrı metni:

  > **Olağanüstü Kat Malikleri Kurulu Toplantısına Çağrı**
  >
  > Sayın Kat Maliki,
  >
  > Çatı yalıtımını görüşmek üzere 18 Nisan 2026 günü saat 14.00’te apartmanımızın sığınağında toplanılacaktır.
  >
  > Sayı ve arsa payı bakımından çoğunluk sağlanamazsa ikinci toplantı 26 Nisan 2026 günü aynı yer ve saatte yapılacak, kararlar katılanların salt çoğunluğuyla alınacaktır.
  >
  > Katılımınızı rica ederim.
  >
  > [Ad Soyad]
  > Apartman Yöneticisi
---
name: tr-ada-feribotu
has: [table, arithmetic]
question: |
  Otomobille Martıada'ya geçeceğiz: sürücü dahil 3 yetişkin ve 5 yaşında bir çocuk. Gidiş dönüş ne tutar?
sources:
  - id: sa65f28
    url: https://feribot.example.com/martiada/tarife
    title: "Martıada hattı ücret tarifesi"
    text: |
      1 Haziran 2025'ten itibaren geçerli tarifemiz aşağıdadır. Bütün ücretler gidiş dönüştür ve anakara iskelesinde tahsil edilir.

      | Tür | Ücret |
      |---|---|
      | Otomobil (sürücü dahil) | 1.850 TL |
      | Motosiklet | 640 TL |
      | Yetişkin yolcu | 190 TL |
      | Öğrenci | 130 TL |

      0-6 yaş arası çocuklar ücretsiz taşınır. İnternetten yer ayırtan araçlardan 75 TL rezervasyon bedeli alınır. Sefer süresi 35 dakikadır. Rüzgâr 7 boforu aştığında seferler iptal edilebilir.
    notes:
      - claim: |
          Ücretler gidiş dönüştür.
        quote: |
          Bütün ücretler gidiş dönüştür
      - claim: |
          Otomobil sürücü dahil 1.850 TL, yetişkin yolcu 190 TL'dir.
        quote: |
          | Otomobil (sürücü dahil) | 1.850 TL | | Motosiklet | 640 TL | | Yetişkin yolcu | 190 TL |
      - claim: |
          0-6 yaş ücretsizdir.
        quote: |
          0-6 yaş arası çocuklar ücretsiz taşınır.
      - claim: |
          İnternet rezervasyonu 75 TL'dir.
        quote: |
          İnternetten yer ayırtan araçlardan 75 TL rezervasyon bedeli alınır.
answer: |
  Gidiş dönüş toplam **2.230 TL** tutar [sa65f28].

  | Kalem | Tutar | Kaynak |
  |---|---|---|
  | Otomobil ve sürücü | 1.850 TL | [sa65f28] |
  | Diğer iki yetişkin | 2 × 190 TL = 380 TL | [sa65f28] |
  | Çocuk (0–6 yaş) | Ücretsiz | [sa65f28] |
  | **Toplam** | 1.850 + 380 = **2.230 TL** | [sa65f28] |

  İnternetten yer ayırtırsanız rezervasyon bedeli de eklenir: 2.230 + 75 = 2.305 TL [sa65f28].
---
name: tr-ebru-boya
has: [list]
question: |
  Ebruda boyalarım yüzeyde açılmadan dibe çöküyor. Neyi yanlış yapıyorum?
sources:
  - id: s2c9e61
    url: https://atolye.example.net/ebru/sorunlar
    title: "Ebru teknesinde sık görülen sorunlar"
    text: |
      Yeni başlayanların en sık şikâyeti boyanın batmasıdır. Çöken boyanın ödü azdır; kavanoza 3-4 damla öd ekleyip yeniden deneyin. Bekleyen teknenin yüzeyi kaymak tutar, bu yüzden her atıştan önce yüzeyi gazete kâğıdıyla çekin. İyi ezilmemiş toprak boya da ağır gelir ve batar; mermer üzerinde en az 45 dakika ezilmesi gerekir. Atölyemizde 35 x 50 cm tekne ve 80 gramlık kâğıt kullanıyoruz. Başlangıç kursumuz 12 hafta sürer ve gruplar 6 kişiliktir.
    notes:
      - claim: |
          Çöken boyada öd azdır; 3-4 damla eklenir.
        quote: |
          Çöken boyanın ödü azdır; kavanoza 3-4 damla öd ekleyip yeniden deneyin.
      - claim: |
          Yüzey kaymak tuttuğu için her atıştan önce gazeteyle çekilir.
        quote: |
          Bekleyen teknenin yüzeyi kaymak tutar, bu yüzden her atıştan önce yüzeyi gazete kâğıdıyla çekin.
      - claim: |
          İyi ezilmeyen boya batar; en az 45 dakika ezilmelidir.
        quote: |
          İyi ezilmemiş toprak boya da ağır gelir ve batar; mermer üzerinde en az 45 dakika ezilmesi gerekir.
  - id: sf08b35
    url: https://marbling.example.org/troubleshooting
    title: "Paper marbling troubleshooting"
    text: |
      Most marbling faults come from the bath rather than the brush. Colours sink when they are colder than the size, so leave both in the same room for 12 hours before you start. Air bubbles leave white spots on the sheet and can be popped with a dry pin. A carrageenan bath keeps for about 3 days in summer and up to 7 days in a cool cellar. Discard it as soon as it smells sour.
    notes:
      - claim: |
          Boya tekne sıvısından soğuksa batar; ikisi 12 saat aynı odada bekletilir.
        quote: |
          Colours sink when they are colder than the size, so leave both in the same room for 12 hours before you start.
answer: |
  Önce ödü kontrol edin: boya çöküyorsa ödü azdır. Kavanoza 3–4 damla ekleyip yeniden deneyin [s2c9e61].

  Düzelmezse şunlara bakın:

  1. **Yüzey:** Bekleyen tekne kaymak tutar; her atıştan önce gazete kâğıdıyla çekin [s2c9e61].
  2. **Ezme:** İyi ezilmemiş toprak boya batar; mermerde en az 45 dakika ezin [s2c9e61].
  3. **Sıcaklık:** Tekne sıvısından soğuk olan boya da çöker; ikisini 12 saat aynı odada bekletin [sf08b35].
---
name: tr-java-locale-commit
has: [draft, code]
question: |
  Java'da "TITLE".toLowerCase() Türkçe sunucuda "tıtle" döndürüyor ve HeaderParser bozuluyor (kayıt #482). Düzeltmesi nedir? Türkçe bir commit mesajı da yaz.
sources:
  - id: s5a13dc
    url: https://java.example.org/notes/locale-casing
    title: "Locale-sensitive case conversion"
    text: |
      Called without arguments, toLowerCase() uses the default locale of the JVM. Under a Turkish locale, capital I maps to the dotless letter U+0131. For protocol keys, header names and other machine-read text, call toLowerCase(Locale.ROOT) instead. The constant has been available since Java 6. To reproduce the fault on any machine, start the JVM with -Duser.language=tr. A scan of 240 open source projects in 2022 found the unsafe form in 61 of them.
    notes:
      - claim: |
          Argümansız toLowerCase() varsayılan yerel ayarı kullanır; Türkçede I, U+0131 (ı) olur.
        quote: |
          Called without arguments, toLowerCase() uses the default locale of the JVM. Under a Turkish locale, capital I maps to the dotless letter U+0131.
      - claim: |
          Başlık adları gibi metinlerde Locale.ROOT kullanılmalıdır.
        quote: |
          For protocol keys, header names and other machine-read text, call toLowerCase(Locale.ROOT) instead.
      - claim: |
          Locale.ROOT Java 6'dan beri vardır.
        quote: |
          The constant has been available since Java 6.
      - claim: |
          Hata -Duser.language=tr ile yeniden üretilebilir.
        quote: |
          To reproduce the fault on any machine, start the JVM with -Duser.language=tr.
answer: |
  Dönüşümü Java 6’dan beri bulunan `Locale.ROOT` ile yapın. Argümansız çağrı JVM’nin varsayılan yerel ayarını kullanır; Türkçede de `I`, noktasız `ı` (U+0131) olur [s5a13dc].

  ```java
  String anahtar = baslik.toLowerCase(Locale.ROOT);
  ```

  Düzeltmeyi sınamak için JVM’yi `-Duser.language=tr` ile başlatın [s5a13dc].

  Commit mesajı:

  > HeaderParser: küçük harfe çevirirken Locale.ROOT kullan
  >
  > Türkçe yerel ayarda "TITLE" değeri "tıtle" oluyor ve başlık ayrıştırma bozuluyordu. Dönüşüm artık sunucunun dilinden bağımsız.
  >
  > İlgili kayıt: #482
---
name: tr-yagli-gures
has: [quotation]
question: |
  Çamlıova Yağlı Güreşleri'nde başpehlivanlık finali ne kadar sürüyor? Yenişemezlerse talimat tam olarak ne diyor?
sources:
  - id: s68c4f0
    url: https://gures.example.org/camliova/talimat
    title: "Çamlıova Yağlı Güreşleri müsabaka talimatı"
    text: |
      Madde 11 - Süreler. Deste boylarında güreş süresi 20, orta boylarda 25 dakikadır. Başpehlivanlık finalinde normal süre 40 dakikadır. Bu sürede yenişme olmazsa 10 dakikalık puanlama güreşine geçilir. Puanlama güreşinde ilk puanı alan pehlivan galip ilan edilir. Bu bölümde de puan çıkmazsa daha az ihtar almış olan kazanır. Madde 12 - İtiraz. İtirazlar sonucun ilanından sonraki 15 dakika içinde, 5.000 TL teminatla birlikte kule hakemine yazılı olarak yapılır.
    notes:
      - claim: |
          Final 40 dakikadır; yenişme olmazsa 10 dakikalık puanlama yapılır.
        quote: |
          Başpehlivanlık finalinde normal süre 40 dakikadır. Bu sürede yenişme olmazsa 10 dakikalık puanlama güreşine geçilir.
      - claim: |
          Puanlamada ilk puanı alan kazanır.
        quote: |
          Puanlama güreşinde ilk puanı alan pehlivan galip ilan edilir.
      - claim: |
          Puan çıkmazsa az ihtar alan kazanır.
        quote: |
          Bu bölümde de puan çıkmazsa daha az ihtar almış olan kazanır.
answer: |
  Finalin normal süresi **40 dakika**; yenişme olmazsa 10 dakikalık puanlama güreşine geçiliyor [s68c4f0].

  Talimatın ifadesi şöyle: “Puanlama güreşinde ilk puanı alan pehlivan galip ilan edilir.” Yine puan çıkmazsa “daha az ihtar almış olan kazanır” [s68c4f0].

  İhtar sayıları da eşitse ne olacağı notlarda yer almıyor. [open]
---
name: tr-hoyuk-tarihleme
has: [quotation, dates]
question: |
  Karasögüt Höyüğü'ndeki yuvarlak yapı hangi döneme ait? Gerçekten tapınak mı?
sources:
  - id: sb27a49
    url: https://archaeology.example.org/reports/karasogut-2024
    title: "Karasögüt: interim report on the 2024 season"
    text: |
      The ninth season ran from July 8 to September 20 with a team of 34. Work centred on the round building in Trench D, which measures 11.5 m across. Six charcoal samples from its floor date it to 8,700–8,450 BC. Hearths and grinding stones show that food was prepared inside. We regard it as a communal building, and there is no firm evidence of ritual use. Some 2,100 flint pieces await study.
    notes:
      - claim: |
          Tabandan alınan altı kömür örneği yapıyı MÖ 8700–8450'ye tarihliyor.
        quote: |
          Six charcoal samples from its floor date it to 8,700–8,450 BC.
      - claim: |
          Ocaklar ve öğütme taşları içeride yemek hazırlandığını gösteriyor.
        quote: |
          Hearths and grinding stones show that food was prepared inside.
      - claim: |
          Kazı ekibi yapıyı ortak kullanım binası sayıyor; ritüele dair kesin kanıt yok.
        quote: |
          We regard it as a communal building, and there is no firm evidence of ritual use.
  - id: s04de83
    url: https://haber.example.com/kultur/karasogut
    title: "Karasögüt turizme açılıyor"
    text: |
      İl merkezine 42 kilometre uzaklıktaki Karasögüt Höyüğü gelecek yıl ziyarete açılıyor. İl turizm müdürlüğünün 14 Ekim 2024 tarihli açıklamasında yuvarlak yapı, bölgenin 12 bin yıllık ilk tapınağı olarak tanıtıldı. Alanda 600 metrelik yürüyüş yolu ile karşılama merkezi yapılacak. Projeye 38 milyon lira ödenek ayrıldığı, ilk yıl 150 bin ziyaretçi beklendiği bildirildi. Köy sakinleri ise önce yolun asfaltlanmasını ve içme suyu hattının yenilenmesini istiyor.
    notes:
      - claim: |
          İl turizm müdürlüğü 14 Ekim 2024'te yapıyı 12 bin yıllık tapınak diye tanıttı.
        quote: |
          İl turizm müdürlüğünün 14 Ekim 2024 tarihli açıklamasında yuvarlak yapı, bölgenin 12 bin yıllık ilk tapınağı olarak tanıtıldı.
answer: |
  Kazı raporu yapıyı altı kömür örneğine dayanarak **MÖ 8700–8450** arasına tarihliyor; tapınak olduğu ise kanıtlanmış değil [sb27a49].

  Ekip burayı ortak kullanım binası sayıyor ve “there is no firm evidence of ritual use” diyor; yani ritüel amaçlı kullanıma dair kesin kanıt yok. Ocaklar ve öğütme taşları içeride yemek hazırlandığını gösteriyor [sb27a49].

  İl turizm müdürlüğü ise 14 Ekim 2024’te yapıyı “bölgenin 12 bin yıllık ilk tapınağı” diye tanıttı [s04de83]. Bu tanıtım hem yaş hem işlev bakımından raporla uyuşmuyor [sb27a49] [s04de83].
---
name: tr-dalgic-pompa
has: [table, units]
question: |
  Bahçedeki kuyu için toplam basma yüksekliğim 55 metre. Derin DP-4 mü DP-6 mı almalıyım? Evde sadece monofaze var.
sources:
  - id: se93b17
    url: https://pumps.example.com/derin/dp-series
    title: "Derin DP borehole pumps"
    text: |
      The DP range fits boreholes of 110 mm or wider and ships with 20 m of cable.

      | Model | Motor | Max head | Flow at 55 m |
      |---|---|---|---|
      | DP-4 | 0.75 kW | 62 m | 0.9 m³/h |
      | DP-6 | 1.1 kW | 94 m | 3.2 m³/h |

      Both models run on 230 V single-phase supply. For long life, keep the working head below 80% of the maximum. Sand content must not exceed 50 g/m³. The warranty lasts 24 months.
    notes:
      - claim: |
          DP-4: 0,75 kW, en çok 62 m, 55 m'de 0,9 m³/sa.
        quote: |
          | DP-4 | 0.75 kW | 62 m | 0.9 m³/h |
      - claim: |
          DP-6: 1,1 kW, en çok 94 m, 55 m'de 3,2 m³/sa.
        quote: |
          | DP-6 | 1.1 kW | 94 m | 3.2 m³/h |
      - claim: |
          İkisi de 230 V monofazedir.
        quote: |
          Both models run on 230 V single-phase supply.
      - claim: |
          Çalışma yüksekliği azami değerin %80'inin altında tutulmalıdır.
        quote: |
          keep the working head below 80% of the maximum
answer: |
  **DP-6’yı alın.** İki model de 230 V monofazeyle çalışıyor, ancak uzun ömür için çalışma yüksekliğinin azami değerin %80’inin altında kalması öneriliyor ve 55 metrede bunu yalnızca DP-6 sağlıyor [se93b17].

  | Model | Motor | Azami yükseklik | Önerilen sınır | 55 m’de debi |
  |---|---|---|---|---|
  | DP-4 | 0,75 kW (750 W) | 62 m | 62 × 0,8 = 49,6 m | 0,9 m³/sa [se93b17] |
  | DP-6 | 1,1 kW (1.100 W) | 94 m | 94 × 0,8 = 75,2 m | 3,2 m³/sa [se93b17] |
---
name: tr-systemd-zamanlayici
has: [code]
question: |
  rapor.service hafta içi her gün İstanbul saatiyle 07.30'da çalışsın istiyorum. Sunucu UTC'de. Makine o saatte kapalıysa açılınca çalışsın. Timer nasıl yazılır?
sources:
  - id: s47f6ae
    url: https://linux.example.net/handbook/timers
    title: "Calendar timers | Admin handbook"
    text: |
      A timer in /etc/systemd/system activates the service of the same name. Since systemd 235, OnCalendar accepts a time zone suffix, as in OnCalendar=Mon..Fri 09:00 Europe/Berlin. With Persistent=true, a run missed while the machine was off is started at the next boot. By default a timer may fire up to 1 minute late; AccuracySec changes that. Add WantedBy=timers.target under [Install], then run systemctl daemon-reload and systemctl enable --now on the timer. This chapter was last tested on version 255.
    notes:
      - claim: |
          /etc/systemd/system içindeki timer aynı adlı servisi başlatır; systemd 235'ten beri OnCalendar saat dilimi alır.
        quote: |
          A timer in /etc/systemd/system activates the service of the same name. Since systemd 235, OnCalendar accepts a time zone suffix, as in OnCalendar=Mon..Fri 09:00 Europe/Berlin.
      - claim: |
          Persistent=true kaçırılan çalışmayı açılışta başlatır.
        quote: |
          With Persistent=true, a run missed while the machine was off is started at the next boot.
      - claim: |
          Timer varsayılan olarak 1 dakikaya kadar gecikebilir.
        quote: |
          By default a timer may fire up to 1 minute late
      - claim: |
          WantedBy=timers.target eklenir, daemon-reload ve enable --now çalıştırılır.
        quote: |
          Add WantedBy=timers.target under [Install], then run systemctl daemon-reload and systemctl enable --now on the timer.
answer: |
  Saat dilimini doğrudan `OnCalendar` satırına yazın; bunun için systemd 235 veya üstü gerekir. `/etc/systemd/system/rapor.timer` dosyası şöyle olmalı [s47f6ae]:

  ```ini
  [Timer]
  OnCalendar=Mon..Fri 07:30 Europe/Istanbul
  Persistent=true

  [Install]
  WantedBy=timers.target
  ```

  Ardından etkinleştirin [s47f6ae]:

  ```bash
  sudo systemctl daemon-reload
  sudo systemctl enable --now rapor.timer
  ```

  `Persistent=true`, makine kapalıyken kaçırılan çalışmayı sonraki açılışta başlatır. Varsayılan ayarla tetikleme 1 dakikaya kadar gecikebilir [s47f6ae].
---
name: tr-yazma-eser
has: [draft, arithmetic]
question: |
  Yüksek lisans tezim için Sarnıç Yazma Eser Kütüphanesi'nden 2217 numaralı yazmanın 64 pozunu isteyeceğim. Ücreti ne olur? Talep e-postasını hazırlar mısın?
sources:
  - id: sd1580c
    url: https://sarnic.example.org/hizmetler/dijital-kopya
    title: "Dijital kopya hizmeti | Sarnıç Yazma Eser Kütüphanesi"
    text: |
      Koleksiyonumuzdaki 18.400 yazmanın büyük bölümü taranmıştır. Araştırma amaçlı dijital kopya ücreti poz başına 12,50 TL'dir. Öğrenci belgesini ekleyen lisansüstü öğrencilere %40 indirim uygulanır. Tıpkıbasım ve ticari yayınlar için poz ücreti 220 TL'dir. Taleplerde demirbaş numarası, varak aralığı ve kullanım amacı belirtilmelidir. Görüntüler ödemeden sonra 7 iş günü içinde 300 dpi çözünürlükte gönderilir. Okuma salonumuz pazartesi dışında her gün 09.00-17.00 arasında araştırmacılara açıktır.
    notes:
      - claim: |
          Araştırma kopyası poz başına 12,50 TL; belgeli lisansüstü öğrenciye %40 indirim var.
        quote: |
          Araştırma amaçlı dijital kopya ücreti poz başına 12,50 TL'dir. Öğrenci belgesini ekleyen lisansüstü öğrencilere %40 indirim uygulanır.
      - claim: |
          Talepte demirbaş numarası, varak aralığı ve amaç yazılmalıdır.
        quote: |
          Taleplerde demirbaş numarası, varak aralığı ve kullanım amacı belirtilmelidir.
      - claim: |
          Görüntüler ödemeden sonra 7 iş gününde gönderilir.
        quote: |
          Görüntüler ödemeden sonra 7 iş günü içinde 300 dpi çözünürlükte gönderilir.
answer: |
  Öğrenci belgenizi eklerseniz **480 TL** ödersiniz: 64 × 12,50 TL = 800 TL; %40 indirimle 800 × 0,60 = 480 TL. Talepte demirbaş numarası, varak aralığı ve kullanım amacı bulunmalı. Görüntüler ödemeden sonra 7 iş günü içinde gönderiliyor [sd1580c].

  E-posta taslağı:

  > **Konu:** Dijital kopya talebi (demirbaş no. 2217)
  >
  > Sayın Yetkili,
  >
  > Yüksek lisans tezimde kullanmak üzere, 2217 numaralı yazmanın [varak aralığı] varaklarına ait 64 pozun dijital kopyasını talep ediyorum.
  >
  > Öğrenci belgem ektedir. Lisansüstü öğrenci indirimiyle 480 TL olarak hesapladığım tutarı teyit edip ödeme bilgilerini iletmenizi rica ederim.
  >
  > Saygılarımla,
  > [Ad Soyad]
---
name: tr-kedi-titrasyon
has: [list, dates]
question: |
  Kedimi Türkiye'den Hollanda'ya götüreceğim. Çipi var, ilk kuduz aşısı 5 Ocak 2026'da yapıldı, kanı 10 Şubat 2026'da alındı. En erken ne zaman gidebiliriz, masrafı ne olur?
sources:
  - id: s8e37d5
    url: https://pets.example.org/eu-entry/unlisted
    title: "Bringing a cat into the EU from an unlisted country"
    text: |
      Cats arriving from Türkiye need a rabies antibody test. Blood must be drawn at least 30 days after vaccination, and the result must be 0.5 IU/ml or higher. The animal may enter three months after the date of the blood sample. An official vet must issue the health certificate no more than 10 days before arrival. The microchip should meet ISO 11784. Owners with more than 5 animals normally fall under the commercial rules. Page reviewed 2 December 2025.
    notes:
      - claim: |
          Kan aşıdan en az 30 gün sonra alınmalı, sonuç en az 0,5 IU/ml olmalıdır.
        quote: |
          Blood must be drawn at least 30 days after vaccination, and the result must be 0.5 IU/ml or higher.
      - claim: |
          Türkiye'den gelen kedi kan alımından üç ay sonra AB'ye girebilir.
        quote: |
          The animal may enter three months after the date of the blood sample.
      - claim: |
          Resmî veteriner sertifikayı varıştan en çok 10 gün önce düzenler.
        quote: |
          An official vet must issue the health certificate no more than 10 days before arrival.
answer: |
  Test sonucu yeterliyse en erken **10 Mayıs 2026**’da giriş yapabilirsiniz: 10 Şubat 2026 + 3 ay bekleme [s8e37d5].

  - Kan, aşıdan en az 30 gün sonra alınmış olmalı; 5 Ocak ve 10 Şubat tarihleri bu koşulu sağlıyor [s8e37d5].
  - Kuduz antikor düzeyi en az 0,5 IU/ml çıkmalı [s8e37d5].
  - Sağlık sertifikasını resmî veteriner, varıştan en fazla 10 gün önce düzenlemeli [s8e37d5].

  Notlarda test ve sertifika masraflarına ilişkin bilgi yok. [open]
---
name: tr-zeytinyagi-asit
has: [table]
question: |
  Kendi zeytinimden sıktırdığım yağın asitliği %1,3 çıktı. Hangi sınıfa giriyor, sınıfların sınırları neler?
sources:
  - id: s39c0fb
    url: https://zeytin.example.net/bilgi/siniflar
    title: "Natürel zeytinyağı sınıfları"
    text: |
      Serbest asitlik, oleik asit cinsinden yüzde olarak ölçülür ve tadarak anlaşılmaz. Natürel sızma zeytinyağında asitlik en çok %0,8, natürel birincide en çok %2,0 olabilir. Asitliği %2,0'ın üzerinde olan yağ ham zeytinyağıdır ve rafine edilmeden satılamaz. Kesin sınıf için peroksit değerine ve duyusal analize de bakılır. Zeytini hasattan sonra 24 saat içinde sıktırmak asitliği düşük tutar. Kooperatifimiz 2025 sezonunda 1.460 ton zeytin işlemiş, ortalama 5,2 kilo zeytinden bir litre yağ almıştır.
    notes:
      - claim: |
          Sızmada sınır %0,8, natürel birincide %2,0'dır.
        quote: |
          Natürel sızma zeytinyağında asitlik en çok %0,8, natürel birincide en çok %2,0 olabilir.
      - claim: |
          %2,0 üzeri ham zeytinyağıdır, rafine edilmeden satılamaz.
        quote: |
          Asitliği %2,0'ın üzerinde olan yağ ham zeytinyağıdır ve rafine edilmeden satılamaz.
      - claim: |
          Kesin sınıf peroksit ve duyusal analize de bağlıdır.
        quote: |
          Kesin sınıf için peroksit değerine ve duyusal analize de bakılır.
      - claim: |
          24 saat içinde sıktırmak asitliği düşük tutar.
        quote: |
          Zeytini hasattan sonra 24 saat içinde sıktırmak asitliği düşük tutar.
answer: |
  %1,3 asitlikle yağınız **natürel birinci** aralığında. Kesin sınıf için peroksit değerine ve duyusal analize de bakılıyor [s39c0fb].

  | Sınıf | Serbest asitlik |
  |---|---|
  | Natürel sızma | En çok %0,8 [s39c0fb] |
  | Natürel birinci | En çok %2 [s39c0fb] |
  | Ham (rafine edilmeden satılamaz) | %2’nin üzerinde [s39c0fb] |

  Gelecek sezon asitliği düşük tutmak için zeytini hasattan sonra 24 saat içinde sıktırın [s39c0fb].
---
name: tr-altyazi-kaydirma
has: [code, units]
question: |
  SRT altyazım film boyunca sesten 2500 milisaniye önde gidiyor. ffmpeg ile nasıl düzeltirim?
sources:
  - id: s6b84e2
    url: https://video.example.com/howto/shift-subtitles
    title: "Shifting subtitles with ffmpeg"
    text: |
      A constant offset is easy to fix without touching the video. Run ffmpeg -itsoffset 4 -i in.srt -c copy out.srt to show every cue four seconds later. The value is in seconds, may be fractional, and must come before -i. If the gap grows as the film plays, the cause is usually a frame rate mismatch, such as 23.976 against 25 fps, and an offset will not help. These examples were tested with ffmpeg 6.1 on a 112 minute film.
    notes:
      - claim: |
          -itsoffset ile pozitif değer altyazıyı geciktirir.
        quote: |
          Run ffmpeg -itsoffset 4 -i in.srt -c copy out.srt to show every cue four seconds later.
      - claim: |
          Değer saniye cinsindendir, kesirli olabilir ve -i'den önce gelir.
        quote: |
          The value is in seconds, may be fractional, and must come before -i.
      - claim: |
          Fark büyüyorsa neden genellikle kare hızı uyuşmazlığıdır (23,976 ve 25 fps gibi); kaydırma işe yaramaz.
        quote: |
          If the gap grows as the film plays, the cause is usually a frame rate mismatch, such as 23.976 against 25 fps, and an offset will not help.
answer: |
  Altyazıyı `-itsoffset` ile 2,5 saniye geciktirin; değer saniye cinsindendir ve `-i` seçeneğinden önce yazılmalıdır [s6b84e2].

  ```bash
  ffmpeg -itsoffset 2.5 -i altyazi.srt -c copy duzeltilmis.srt
  ```

  Fark film ilerledikçe büyüyorsa kaydırma işe yaramaz; bunun nedeni genellikle kare hızı uyuşmazlığıdır (örneğin 23,976 ile 25 fps) [s6b84e2].
---
name: tr-petg-kurutma
has: [units]
question: |
  PETG filament basarken çıtırdıyor ve ipliklenme yapıyor. Kaç derecede, ne kadar kurutmalıyım?
sources:
  - id: sac7159
    url: https://filament.example.com/support/petg-drying
    title: "Drying PETG | Loomfil support"
    text: |
      Popping at the nozzle and heavy stringing are signs of damp filament. Dry PETG at 149°F for 6 hours in a filament dryer. Our 1 kg spools are wound to a tolerance of 0.02 mm and sealed with desiccant at the factory. After drying, store the spool in a closed box below 20% relative humidity. Recommended print settings are 240°C at the nozzle and 80°C on the bed, with the fan at half speed.
    notes:
      - claim: |
          Çıtırtı ve ipliklenme nem belirtisidir.
        quote: |
          Popping at the nozzle and heavy stringing are signs of damp filament.
      - claim: |
          Üretici Loomfil 149 °F'de 6 saat kurutmayı öneriyor.
        quote: |
          Dry PETG at 149°F for 6 hours in a filament dryer.
      - claim: |
          Sonrasında %20 bağıl nemin altında kapalı kutuda saklanmalı.
        quote: |
          store the spool in a closed box below 20% relative humidity
  - id: s15f2d6
    url: https://baski.example.net/blog/filament-kurutma
    title: "Filament kurutma denemelerim"
    text: |
      Geçen kış bodrumda unuttuğum 9 makarayı tek tek kurutup tarttım. PETG için 55 °C'de 8 saat öneriyorum, çünkü daha yüksek sıcaklıkta ucuz plastik makaralar eğrildi. En nemli makara işlem sonunda 7 gram hafifledi. Mutfak fırınını denemeyin; benimkinin termostatı ayarladığım değerden 18 derece sapıyordu. PLA için 45 derece yeterli oldu. Gelecek yazıda naylon ve TPU sonuçlarını, kullandığım kurutucunun elektrik tüketimiyle birlikte paylaşacağım.
    notes:
      - claim: |
          Bir blog yazarı, ucuz makaralar daha sıcakta eğrildiği için 55 °C'de 8 saat öneriyor.
        quote: |
          PETG için 55 °C'de 8 saat öneriyorum, çünkü daha yüksek sıcaklıkta ucuz plastik makaralar eğrildi.
answer: |
  Üretici Loomfil, **65 °C’de (149 °F) 6 saat** kurutmayı öneriyor; çıtırtı ve ipliklenme nem belirtisi [sac7159].

  Kaynaklar bu konuda ayrışıyor: bir blog yazarı, ucuz plastik makaralar daha yüksek sıcaklıkta eğrildiği için 55 °C’de 8 saati tavsiye ediyor [s15f2d6].

  Kuruttuktan sonra makarayı bağıl nemi %20’nin altında olan kapalı bir kutuda saklayın [sac7159].
---
name: tr-font-lisansi
has: [quotation]
question: |
  Kervan Sans'ın masaüstü lisansını aldım. Müşterimin logosunda ve mobil uygulamasında kullanabilir miyim? Lisansın kendi ifadesini görmek istiyorum.
sources:
  - id: sf3a680
    url: https://type.example.com/kervan/eula
    title: "Kervan Sans desktop licence"
    text: |
      Version 3.2, effective March 1, 2025. This licence covers installation on up to 5 workstations. You may use the fonts to create logos and wordmarks, provided the text is converted to outlines. Embedding the font files in an application is not permitted under this licence. An app licence costs $340 per title and does not expire. You may not pass the font files to clients or contractors. Web licences start at $60 for 50,000 monthly page views.
    notes:
      - claim: |
          Yazı eğriye çevrilirse logo yapılabilir.
        quote: |
          You may use the fonts to create logos and wordmarks, provided the text is converted to outlines.
      - claim: |
          Masaüstü lisansı uygulamaya gömmeye izin vermez.
        quote: |
          Embedding the font files in an application is not permitted under this licence.
      - claim: |
          Uygulama lisansı uygulama başına 340 dolar ve süresizdir.
        quote: |
          An app licence costs $340 per title and does not expire.
      - claim: |
          Font dosyaları müşteriye verilemez.
        quote: |
          You may not pass the font files to clients or contractors.
answer: |
  **Logoda kullanabilirsiniz, ama uygulamaya gömemezsiniz** [sf3a680].

  Logo için yazıyı eğriye çevirmeniz şart: “You may use the fonts to create logos and wordmarks, provided the text is converted to outlines.” [sf3a680]

  Uygulama konusunda lisans şöyle diyor:

  > Embedding the font files in an application is not permitted under this licence. [sf3a680]

  Bunun için uygulama başına 340 dolarlık, süresiz ayrı bir lisans gerekiyor. Font dosyalarını müşterinize de veremezsiniz [sf3a680].
---
name: tr-barkod-surum
has: [draft, quotation, dates]
question: |
  Etiketçi kütüphanesini 4.6.2'den 5.0.1'e yükselttik, 12 haneli girdide artık ValueError: EAN-13 requires 13 digits hatası geliyor. Bilerek mi değiştirilmiş? Ekibin deposuna açacağım issue'yu yazar mısın?
sources:
  - id: s72e9b8
    url: https://etiketci.example.org/changelog
    title: "Changelog | Etiketçi"
    text: |
      5.0.1 (2025-11-19)
      - Fixed blurred bars on 203 dpi thermal printers.

      5.0.0 (2025-11-04)
      - Breaking: the check digit is no longer appended automatically. Pass add_checksum=True to restore the old behaviour.
      - Dropped support for Python 3.8.
      - SVG output is about 30% smaller.

      The 4.x series will receive security fixes until June 30, 2026. Thanks to the 17 contributors who helped test the release candidates over the summer.
    notes:
      - claim: |
          4 Kasım 2025 tarihli 5.0.0'dan itibaren kontrol hanesi otomatik eklenmiyor.
        quote: |
          5.0.0 (2025-11-04) - Breaking: the check digit is no longer appended automatically.
      - claim: |
          add_checksum=True eski davranışı geri getirir.
        quote: |
          Pass add_checksum=True to restore the old behaviour.
      - claim: |
          4.x serisi 30 Haziran 2026'ya kadar güvenlik yaması alacak.
        quote: |
          The 4.x series will receive security fixes until June 30, 2026.
answer: |
  Evet, bilinçli bir değişiklik. 4 Kasım 2025 tarihli 5.0.0 sürümünün notlarında "the check digit is no longer appended automatically" yazıyor; yani kontrol hanesi artık kendiliğinden eklenmiyor. Eski davranış `add_checksum=True` ile geri geliyor [s72e9b8].

  Issue taslağı:

  > **Etiketçi 5.0.1 sonrası 12 haneli barkodlar üretilemiyor**
  >
  > **Sorun:** 4.6.2’den 5.0.1’e geçtiğimizden beri 12 haneli girdilerde `ValueError: EAN-13 requires 13 digits` hatası alıyoruz.
  >
  > **Neden:** 5.0.0 ile kontrol hanesinin otomatik eklenmesi kaldırılmış.
  >
  > **Yapılacaklar:**
  > - [ ] İlgili çağrılara `add_checksum=True` ekle
  > - [ ] Aynı girdilerle yeniden dene
  >
  > Eski sürüme dönmek ancak geçici bir çözüm olur: 4.x serisinin güvenlik yamaları 30.06.2026’da bitiyor.
---
name: tr-balkon-seramik
has: [arithmetic, units, list]
question: |
  4,5 m × 2,4 m balkona Efes Gri 30x60 seramiği çapraz döşeteceğim. Kaç kutu almalıyım, kaça gelir?
sources:
  - id: s0d6c34
    url: https://yapimarket.example.com/urun/efes-gri
    title: "Efes Gri 30x60 sırlı porselen"
    text: |
      Dona dayanıklı, mat yüzeyli sırlı porselen karo. Balkon, teras ve ıslak hacimlerde kullanıma uygundur. Kalınlığı 9 mm, kaymazlık sınıfı R11'dir. Bir kutuda 8 adet karo bulunur ve 1,44 m² alan kaplar. Kutu fiyatı KDV dahil 689,90 TL'dir; kutu bölünerek satılmaz. Düz döşemede %10, çapraz döşemede %15 fire payı eklemenizi öneririz. Kutu ağırlığı 29 kg'dır. Ton farkı olmaması için bütün kutuları aynı partiden alın.
    notes:
      - claim: |
          Bir kutu 1,44 m² kaplar.
        quote: |
          Bir kutuda 8 adet karo bulunur ve 1,44 m² alan kaplar.
      - claim: |
          Kutu KDV dahil 689,90 TL'dir ve bölünmez.
        quote: |
          Kutu fiyatı KDV dahil 689,90 TL'dir; kutu bölünerek satılmaz.
      - claim: |
          Çapraz döşemede %15 fire önerilir.
        quote: |
          Düz döşemede %10, çapraz döşemede %15 fire payı eklemenizi öneririz.
answer: |
  **9 kutu** almalısınız; KDV dahil **6.209,10 TL** tutar [s0d6c34].

  - Alan 4,5 × 2,4 = 10,8 m²; çapraz döşeme için %15 fireyle 10,8 × 1,15 = 12,42 m² [s0d6c34]
  - Kutu sayısı 12,42 ÷ 1,44 ≈ 8,63; kutu bölünmediği için 9’a yuvarlanır [s0d6c34]
  - Tutar 9 × 689,90 TL = 6.209,10 TL [s0d6c34]

  Notlarda yapıştırıcı, derz ve işçilik fiyatı yok. [open]
---
name: tr-leylek-sayimi
has: [table, dates]
question: |
  Kartaltepe gözlem noktasındaki sonbahar leylek sayımları son yıllarda nasıl değişti? Düşüş varsa sebebi ne?
sources:
  - id: s9f41a7
    url: https://birds.example.org/counts/kartaltepe
    title: "Kartaltepe autumn migration count"
    text: |
      Volunteers have counted soaring birds from the ridge every autumn since 2011. White stork totals were 214,300 in 2022, 238,750 in 2023 and 176,900 in 2024. The peak days were August 21, August 19 and August 27 respectively. Fog closed the watchpoint for 11 days in 2024, so the lower total should not be read as a population decline. Observers also logged 41,200 honey buzzards and 5,830 black storks last season. New volunteers are always welcome.
    notes:
      - claim: |
          Leylek toplamı 2022'de 214.300, 2023'te 238.750, 2024'te 176.900.
        quote: |
          White stork totals were 214,300 in 2022, 238,750 in 2023 and 176,900 in 2024.
      - claim: |
          En yoğun günler sırasıyla 21, 19 ve 27 Ağustos.
        quote: |
          The peak days were August 21, August 19 and August 27 respectively.
      - claim: |
          2024'te sis noktayı 11 gün kapattı; düşük toplam popülasyon azalması sayılmamalı.
        quote: |
          Fog closed the watchpoint for 11 days in 2024, so the lower total should not be read as a population decline.
answer: |
  Sayı 2023’te arttı, 2024’te ise yaklaşık 177 bine geriledi. Ancak o yıl gözlem noktası sis yüzünden 11 gün kapalı kaldı; sayım ekibine göre düşük toplam, popülasyonun azaldığı şeklinde yorumlanmamalı [s9f41a7].

  | Yıl | Leylek sayısı | En yoğun gün | Kaynak |
  |---|---:|---|---|
  | 2022 | 214.300 | 21 Ağustos | [s9f41a7] |
  | 2023 | 238.750 | 19 Ağustos | [s9f41a7] |
  | 2024 | 176.900 | 27 Ağustos | [s9f41a7] |

  Sisli günlerde kaç kuşun sayılamadığı ve 2024 sonrasının sonuçları notlarda yok. [open]
---
name: tr-kene-takibi
has: [list, quotation, units]
question: |
  Tokat'ta tarlada babamın bacağına kene yapışmış. Ne yapmalıyız, kaç gün takip etmek gerekir?
sources:
  - id: s53bd0e
    url: https://saglik.example.org/kene
    title: "Kene tutunmasında yapılacaklar"
    text: |
      Kırım Kongo Kanamalı Ateşi vakaları en çok nisan ile eylül arasında görülür. Keneyi vakit kaybetmeden, çıplak elle dokunmadan, deriye en yakın yerinden cımbızla tutup çıkarın. Çıkaramıyorsanız en yakın sağlık kuruluşuna gidin. Kenenin üzerine kolonya, gaz yağı dökmeyin, sigara basmayın. Kişi 10 gün boyunca izlenmeli; ateş, halsizlik, kas ağrısı, kusma veya ishal olursa hemen hastaneye başvurmalıdır. Hastalık ülkemizde ilk kez 2002'de dikkat çekmiştir. Tarlada açık renkli, uzun giysiler tercih edin.
    notes:
      - claim: |
          Kene hemen, çıplak elle dokunmadan cımbızla çıkarılır; çıkmıyorsa sağlık kuruluşuna gidilir.
        quote: |
          Keneyi vakit kaybetmeden, çıplak elle dokunmadan, deriye en yakın yerinden cımbızla tutup çıkarın. Çıkaramıyorsanız en yakın sağlık kuruluşuna gidin.
      - claim: |
          Üzerine madde dökülmez, sigara basılmaz.
        quote: |
          Kenenin üzerine kolonya, gaz yağı dökmeyin, sigara basmayın.
      - claim: |
          10 gün izlenir; belirti olursa hemen hastaneye gidilir.
        quote: |
          Kişi 10 gün boyunca izlenmeli; ateş, halsizlik, kas ağrısı, kusma veya ishal olursa hemen hastaneye başvurmalıdır.
  - id: se6027c
    url: https://travelhealth.example.net/ticks
    title: "After a tick bite"
    text: |
      Ticks are found in fields, scrub and grazing land, and their bite is usually painless. After removal, wash the bite with soap and water. In areas with Crimean-Congo fever, check your temperature twice a day for 14 days and seek urgent care at 100.4°F or above. Note the date and the place where you were bitten. Repellents containing 20% to 30% DEET protect exposed skin for several hours, and trousers should be tucked into socks.
    notes:
      - claim: |
          Çıkardıktan sonra yer sabunlu suyla yıkanır.
        quote: |
          After removal, wash the bite with soap and water.
      - claim: |
          KKKA bölgelerinde 14 gün, günde iki kez ateş ölçülür; 100,4 °F ve üzerinde acil başvurulur.
        quote: |
          check your temperature twice a day for 14 days and seek urgent care at 100.4°F or above
answer: |
  **Keneyi hemen çıkarın; çıkaramıyorsanız en yakın sağlık kuruluşuna gidin** [s53bd0e].

  1. Çıplak elle dokunmadan, deriye en yakın yerinden cımbızla tutup çıkarın [s53bd0e].
  2. Şu uyarıya uyun: «Kenenin üzerine kolonya, gaz yağı dökmeyin, sigara basmayın.» [s53bd0e]
  3. Isırılan yeri sabunlu suyla yıkayın [se6027c].
  4. Günde iki kez ateşini ölçün; 38 °C (100,4 °F) ve üzerinde acile gidin [se6027c].
  5. Ateş, halsizlik, kas ağrısı, kusma veya ishal olursa beklemeden hastaneye başvurun [s53bd0e].

  Takip süresinde kaynaklar ayrışıyor: biri 10 gün [s53bd0e], diğeri 14 gün diyor [se6027c]. İki hafta izlemeniz her iki öneriyi de karşılar [s53bd0e] [se6027c].
---
name: tr-patika-mesaji
has: [draft, dates, units]
question: |
  12 Temmuz'da kulüple Ardıçlı Kanyonu'nu yürüyecektik, kapalı diye duydum. Doğru mu? Doğruysa gruba atacağım kısa bir WhatsApp mesajı yaz, alternatif de öner.
sources:
  - id: s2a95c3
    url: https://milliparklar.example.org/duyuru/ardicli
    title: "Ardıçlı Kanyonu giriş yasağı"
    text: |
      Artan orman yangını riski nedeniyle Ardıçlı Kanyonu parkuru 15.06.2026 ile 30.09.2026 tarihleri arasında ziyarete kapatılmıştır. Yasağa uymayanlara kişi başı 3.705 TL idari para cezası uygulanır. Fener Burnu sahil patikası yasak kapsamı dışındadır. Geçen yaz il genelinde çıkan 58 yangında 920 hektar alan zarar görmüştür. Duman gören vatandaşlarımızın 112'yi aramaları, yol kenarlarında ateş yakmamaları ve araçlarını orman yollarına park etmemeleri önemle rica olunur.
    notes:
      - claim: |
          Kanyon yangın riski nedeniyle 15.06.2026–30.09.2026 arasında kapalı.
        quote: |
          Artan orman yangını riski nedeniyle Ardıçlı Kanyonu parkuru 15.06.2026 ile 30.09.2026 tarihleri arasında ziyarete kapatılmıştır.
      - claim: |
          Ceza kişi başı 3.705 TL.
        quote: |
          Yasağa uymayanlara kişi başı 3.705 TL idari para cezası uygulanır.
      - claim: |
          Fener Burnu patikası yasak dışında.
        quote: |
          Fener Burnu sahil patikası yasak kapsamı dışındadır.
  - id: sb8c71f
    url: https://trails.example.com/fener-burnu
    title: "Fener Burnu coastal path"
    text: |
      This easy loop follows low cliffs to a lighthouse built in 1883. The route is 7.5 miles long and takes about 4 hours. There is no drinking water on the way, so carry at least 3 litres per person. The car park at the trailhead holds 25 vehicles and fills early on weekends. Red and white waymarks are repainted each spring. Walkers rate the path 4.6 out of 5, mostly for its swimming coves.
    notes:
      - claim: |
          Fener Burnu rotası 7,5 mil, yaklaşık 4 saat.
        quote: |
          The route is 7.5 miles long and takes about 4 hours.
      - claim: |
          Yolda su yok; kişi başı en az 3 litre taşınmalı.
        quote: |
          There is no drinking water on the way, so carry at least 3 litres per person.
answer: |
  Doğru: kanyon yangın riski nedeniyle 15 Haziran–30 Eylül 2026 arasında kapalı. Fener Burnu sahil patikası ise yasağın dışında [s2a95c3]. Bu rota 7,5 mil (yaklaşık 12 km) ve 4 saat kadar sürüyor; yolda içme suyu yok [sb8c71f].

  Mesaj:

  > Arkadaşlar merhaba, Ardıçlı Kanyonu yangın riski yüzünden 30 Eylül’e kadar kapalı, girenlere kişi başı 3.705 TL ceza var. 12 Temmuz’da onun yerine Fener Burnu sahil patikasını yürüyelim mi? Yaklaşık 12 km, 4 saat. Yolda su yok, herkes en az 3 litre getirsin. Gelecekler “varım” yazsın 🙂
---
name: tr-tursu-salamura
has: [arithmetic, units]
question: |
  Salatalık turşusu için 3,5 litre su kullanacağım. Kaç gram tuz koymalıyım, ne zaman hazır olur?
sources:
  - id: s4c1e98
    url: https://mutfak.example.net/salatalik-tursusu
    title: "Kütür kütür salatalık turşusu"
    text: |
      Turşuluk salatalığın 2 numara, sert ve lekesiz olanını seçin. Salamura için her litre suya 60 gram iyotsuz kaya tuzu katın. Salatalıkları birkaç yerinden delip 8 diş sarımsak ve bir avuç nohutla kavanoza sıkıca dizin. Üstüne ağırlık koyun, çünkü suyun dışında kalan sebze küflenir. Turşu 18-22 derecede, güneş görmeyen bir yerde 21 günde olgunlaşır. Açtıktan sonra buzdolabında 4 ay saklayabilirsiniz. Hazırlık yaklaşık 25 dakika sürer.
    notes:
      - claim: |
          Litre başına 60 g iyotsuz kaya tuzu kullanılır.
        quote: |
          Salamura için her litre suya 60 gram iyotsuz kaya tuzu katın.
      - claim: |
          18-22 derecede, güneşsiz yerde 21 günde olur.
        quote: |
          Turşu 18-22 derecede, güneş görmeyen bir yerde 21 günde olgunlaşır.
      - claim: |
          Su dışında kalan sebze küflenir; ağırlık konmalı.
        quote: |
          Üstüne ağırlık koyun, çünkü suyun dışında kalan sebze küflenir.
answer: |
  **210 gram** iyotsuz kaya tuzu koyun: 3,5 L × 60 g/L = 210 g [s4c1e98].

  Turşu 18–22 °C’de, güneş görmeyen bir yerde üç haftada (21 gün) hazır olur. Suyun dışında kalan salatalıklar küfleneceği için üstüne ağırlık koyun [s4c1e98].
---
name: tr-desifre-planlari
has: [table, arithmetic]
question: |
  Sözlü tarih projemizde ayda 26 saat ses kaydı deşifre edeceğiz. Scribewell'in hangi planı daha ucuza gelir? Türkçede doğruluğu nasıl?
sources:
  - id: s86fa21
    url: https://scribewell.example.com/pricing
    title: "Pricing | Scribewell"
    text: |
      Pick a plan and change it whenever you like. Prices exclude VAT.

      - Flex: no monthly fee, $2.40 per audio hour.
      - Studio: $29 a month with 20 hours included, then $1.75 per extra hour.
      - Archive: $79 a month with 80 hours included.

      Every plan supports 46 languages, including Turkish, and labels up to 10 speakers. Uploads are limited to 2 GB per file. New accounts get a 45 minute free trial with no card required.
    notes:
      - claim: |
          Flex'te aylık ücret yok, saati 2,40 dolar.
        quote: |
          Flex: no monthly fee, $2.40 per audio hour.
      - claim: |
          Studio ayda 29 dolar, 20 saat dahil, ek saat 1,75 dolar; Archive 79 dolar, 80 saat dahil.
        quote: |
          Studio: $29 a month with 20 hours included, then $1.75 per extra hour. - Archive: $79 a month with 80 hours included.
      - claim: |
          Fiyatlara KDV dahil değil.
        quote: |
          Prices exclude VAT.
      - claim: |
          Bütün planlar Türkçeyi destekliyor.
        quote: |
          Every plan supports 46 languages, including Turkish
answer: |
  Ayda 26 saat için en ucuzu **Studio: 39,50 $** (KDV hariç) [s86fa21].

  | Plan | Tarife | Aylık maliyetiniz |
  |---|---|---|
  | Flex | Saati 2,40 $ | 26 × 2,40 = 62,40 $ [s86fa21] |
  | Studio | 29 $ (20 saat dahil), ek saat 1,75 $ | 29 + (26 − 20) × 1,75 = 39,50 $ [s86fa21] |
  | Archive | 79 $ (80 saat dahil) | 79 $ [s86fa21] |

  Bütün planlar Türkçeyi destekliyor [s86fa21].

  Türkçedeki doğruluk oranı hakkında notlarda bilgi yok. [open]
---
name: tr-nginx-yukleme
has: [code]
question: |
  Öğrenciler 38 MB'lık ödev dosyasını yüklerken "413 Request Entity Too Large" görüyor. nginx arkasında PHP-FPM var. Nereyi değiştirmeliyim?
sources:
  - id: sc7305d
    url: https://sysadmin.example.org/nginx/413
    title: "Fixing error 413 in nginx"
    text: |
      nginx answers 413 when a request body exceeds client_max_body_size, which defaults to 1 MB. Raise it in the server block, for example client_max_body_size 50m; and leave some room above your largest file. Then check and reload with nginx -t && nginx -s reload. A value of 0 turns the check off, which is unwise on a public site. Slow clients may also hit the 60 second body timeout. The advice applies to versions 1.18 through 1.27.
    notes:
      - claim: |
          413, varsayılanı 1 MB olan client_max_body_size aşılınca döner.
        quote: |
          nginx answers 413 when a request body exceeds client_max_body_size, which defaults to 1 MB.
      - claim: |
          Değer server bloğunda örneğin 50m yapılır, sonra nginx sınanıp yeniden yüklenir.
        quote: |
          Raise it in the server block, for example client_max_body_size 50m; and leave some room above your largest file. Then check and reload with nginx -t && nginx -s reload.
  - id: s1b6f47
    url: https://barindirma.example.net/yardim/php-yukleme
    title: "PHP yükleme sınırını artırma"
    text: |
      Web sunucusundaki sınırı artırmak tek başına yetmez. php.ini içinde upload_max_filesize varsayılan olarak 2 MB, post_max_size ise 8 MB'tır. İkincisini ilkinden büyük tutun; örneğin 45M ve 50M. Değişiklikten sonra PHP-FPM servisini yeniden başlatın. Tek istekte en fazla 20 dosya gönderilebilir. Paylaşımlı paketlerimizde üst sınır 256 MB olup PHP 8.1 ve sonraki sürümlerde bu ayarlar kontrol panelinden de değiştirilebilir. Sorun sürerse destek kaydı açın.
    notes:
      - claim: |
          PHP'de varsayılanlar upload_max_filesize için 2 MB, post_max_size için 8 MB.
        quote: |
          php.ini içinde upload_max_filesize varsayılan olarak 2 MB, post_max_size ise 8 MB'tır.
      - claim: |
          post_max_size daha büyük tutulur (45M ve 50M gibi), PHP-FPM yeniden başlatılır.
        quote: |
          İkincisini ilkinden büyük tutun; örneğin 45M ve 50M. Değişiklikten sonra PHP-FPM servisini yeniden başlatın.
answer: |
  Hem nginx’in hem PHP’nin sınırını yükseltin [sc7305d] [s1b6f47].

  413 hatası, nginx’in varsayılan 1 MB’lık gövde sınırından kaynaklanıyor. `server` bloğuna şunu ekleyin [sc7305d]:

  ```nginx
  client_max_body_size 50m;
  ```

  PHP’nin varsayılanları da (dosya için 2 MB, istek için 8 MB) 38 MB’a yetmez. `php.ini` içinde şunları ayarlayın [s1b6f47]:

  ```ini
  upload_max_filesize = 45M
  post_max_size = 50M
  ```

  Son olarak PHP-FPM’yi yeniden başlatın [s1b6f47] ve nginx’i sınayıp yeniden yükleyin [sc7305d]:

  ```bash
  nginx -t && nginx -s reload
  ```
---
name: tr-tramvay-acilis
has: [quotation, dates]
question: |
  Yeşilkent'te Gar–Üniversite tramvayı ne zaman açılacak? Belediye gecikme için ne dedi?
sources:
  - id: sde4862
    url: https://yesilkent.example.org/haberler/tramvay
    title: "Tramvayda son durum | Yeşilkent Belediyesi"
    text: |
      Ulaşım Dairesi Başkanlığı 03.02.2026 tarihinde şu açıklamayı yaptı: Gar-Üniversite hattında yolcu taşımacılığı 14 Eylül 2026'da başlayacaktır. Daha önce Mart 2026 olarak duyurulan açılış, kazıda ortaya çıkan tarihî su kanalı nedeniyle ertelenmiştir. Takvimi değil, kentin mirasını korumayı seçtik. Toplam 9,4 kilometrelik hatta 13 durak bulunacak, günde 65 bin yolcu taşınacaktır. Ray döşeme işlerinin yüzde 87'si tamamlanmıştır. Çalışmalar süresince gösterdikleri sabır için esnafımıza teşekkür ederiz.
    notes:
      - claim: |
          Belediye 03.02.2026'da hattın 14 Eylül 2026'da açılacağını duyurdu.
        quote: |
          Ulaşım Dairesi Başkanlığı 03.02.2026 tarihinde şu açıklamayı yaptı: Gar-Üniversite hattında yolcu taşımacılığı 14 Eylül 2026'da başlayacaktır.
      - claim: |
          Mart 2026 açılışı tarihî su kanalı yüzünden ertelendi; belediye mirası korumayı seçtiğini söylüyor.
        quote: |
          Daha önce Mart 2026 olarak duyurulan açılış, kazıda ortaya çıkan tarihî su kanalı nedeniyle ertelenmiştir. Takvimi değil, kentin mirasını korumayı seçtik.
  - id: s7a0b96
    url: https://railnews.example.com/2026/yesilkent-trams
    title: "Yeşilkent tram deliveries slip"
    text: |
      The builder of Yeşilkent's new trams told investors on February 17 that only 5 of the 16 vehicles have been delivered. The rest are due in November, and the company said full service is unlikely before early 2027. It blamed a shortage of traction converters. Each 32 metre car carries 270 passengers and has a top speed of 70 km/h. The contract, signed in 2023, is worth €41 million including spare parts and driver training.
    notes:
      - claim: |
          Üretici 17 Şubat'ta 16 araçtan yalnızca 5'inin teslim edildiğini bildirdi.
        quote: |
          told investors on February 17 that only 5 of the 16 vehicles have been delivered
      - claim: |
          Kalanlar kasımda gelecek; üreticiye göre 2027 başından önce tam hizmet olası değil.
        quote: |
          The rest are due in November, and the company said full service is unlikely before early 2027.
answer: |
  Belediyeye göre hat **14 Eylül 2026**’da açılacak [sde4862].

  3 Şubat 2026 tarihli açıklamada, mart ayındaki açılışın “kazıda ortaya çıkan tarihî su kanalı nedeniyle” ertelendiği belirtiliyor ve “Takvimi değil, kentin mirasını korumayı seçtik” deniyor [sde4862].

  Araç üreticisi ise daha geç bir takvime işaret ediyor: 17 Şubat itibarıyla 16 araçtan yalnızca 5’i teslim edilmişti, kalanlar kasımda gelecek. Şirket, 2027 başından önce tam hizmeti olası görmüyor [s7a0b96].

  Eylülde az sayıda araçla kısmi sefer yapılıp yapılmayacağı notlardan anlaşılmıyor. [open]
---
name: tr-piyano-akordu
has: []
question: |
  Duvar piyanomu yeni eve taşıdım. Hemen akort ettireyim mi, bekleyeyim mi?
sources:
  - id: s60e7ca
    url: https://piyano.example.com/bakim/tasinma
    title: "Taşınma sonrası piyano bakımı"
    text: |
      Piyanonun akordunu bozan şey çoğu zaman yolculuk değil, ortamın değişmesidir. Ahşap ses tahtası yeni evin nemine alışana kadar akort tutmaz; bu nedenle taşındıktan sonra 3 ila 4 hafta bekleyin. Odadaki bağıl nemi %40 ile %60 arasında tutun ve piyanoyu kaloriferden uzağa yerleştirin. Ortalama bir duvar piyanosu 220 kilo gelir ve yaklaşık 230 teli vardır. Atölyemiz 1987'den beri hizmet vermekte, bir akort ziyareti 90 dakika sürmektedir.
    notes:
      - claim: |
          Ses tahtası neme alışana kadar akort tutmaz; 3-4 hafta beklenmeli.
        quote: |
          Ahşap ses tahtası yeni evin nemine alışana kadar akort tutmaz; bu nedenle taşındıktan sonra 3 ila 4 hafta bekleyin.
      - claim: |
          Nem %40-60 olmalı, piyano kaloriferden uzak durmalı.
        quote: |
          Odadaki bağıl nemi %40 ile %60 arasında tutun ve piyanoyu kaloriferden uzağa yerleştirin.
answer: |
  Üç dört hafta bekleyin; ahşap ses tahtası yeni evin nemine alışana kadar piyano akort tutmaz. Bu arada odadaki bağıl nemi yüzde 40–60 arasında tutun ve piyanoyu kaloriferden uzak bir yere yerleştirin [s60e7ca].
