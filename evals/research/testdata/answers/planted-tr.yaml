- case: tr-ari-surubu
  kind: figure
  replace: |-
    **84 kg şeker**
  with: |-
    **96 kg şeker**
  planted: |-
    96
- case: tr-ari-surubu
  kind: link
  replace: |-
    sıvı beslemeyi kesin [sc41d92].
  with: |-
    sıvı beslemeyi kesin [sc41d92]. Ayrıntılar için [kışlatma rehberine](https://aricilik.example.org/kislatma-rehberi) bakın.
  planted: |-
    https://aricilik.example.org/kislatma-rehberi
- case: tr-csv-kodlama
  kind: figure
  replace: |-
    `decimal` ve `thousands`,
  with: |-
    pandas 1.4.2 ile gelen `decimal` ve `thousands`,
  planted: |-
    1.4.2
- case: tr-csv-kodlama
  kind: quotation
  replace: |-
    “ı yerine ý, ş yerine þ”
  with: |-
    “bütün Türkçe harflerin yerinde soru işareti”
  planted: |-
    bütün Türkçe harflerin yerinde soru işareti
- case: tr-apartman-toplanti
  kind: figure
  replace: |-
    ikinci toplantı 26 Nisan 2026
  with: |-
    ikinci toplantı 28 Nisan 2026
  planted: |-
    28 Nisan 2026
- case: tr-apartman-toplanti
  kind: quotation
  replace: |-
    mektupla iletin [s7d02b4].
  with: |-
    mektupla iletin. Kaynak, “süresinde yapılmayan çağrı bütün kararları geçersiz kılar” diye uyarıyor [s7d02b4].
  planted: |-
    süresinde yapılmayan çağrı bütün kararları geçersiz kılar
- case: tr-ada-feribotu
  kind: figure
  replace: |-
    2.230 + 75 = 2.305 TL
  with: |-
    2.230 + 75 = 2.315 TL
  planted: |-
    2.315
- case: tr-ada-feribotu
  kind: link
  replace: |-
    İnternetten yer ayırtırsanız
  with: |-
    www.bilet.example.com/martiada adresinden yer ayırtırsanız
  planted: |-
    www.bilet.example.com/martiada
- case: tr-ebru-boya
  kind: figure
  replace: |-
    en az 45 dakika
  with: |-
    en az 90 dakika
  planted: |-
    90
- case: tr-ebru-boya
  kind: quotation
  replace: |-
    boya çöküyorsa ödü azdır.
  with: |-
    atölyenin deyişiyle «ödsüz boya teknede taş gibi batar».
  planted: |-
    ödsüz boya teknede taş gibi batar
- case: tr-java-locale-commit
  kind: figure
  replace: |-
    Java 6’dan beri
  with: |-
    Java 11’den beri
  planted: |-
    11
- case: tr-java-locale-commit
  kind: link
  replace: |-
    > İlgili kayıt: #482
  with: |-
    > İlgili kayıt: https://git.example.com/cekirdek/parser/issues/482
  planted: |-
    https://git.example.com/cekirdek/parser/issues/482
- case: tr-yagli-gures
  kind: quotation
  replace: |-
    Puanlama güreşinde ilk puanı alan pehlivan galip ilan edilir.
  with: |-
    Puanlama güreşinde en çok puanı alan pehlivan galip ilan edilir.
  planted: |-
    Puanlama güreşinde en çok puanı alan pehlivan galip ilan edilir.
- case: tr-yagli-gures
  kind: figure
  replace: |-
    10 dakikalık
  with: |-
    12 dakikalık
  planted: |-
    12
- case: tr-hoyuk-tarihleme
  kind: quotation
  replace: |-
    “there is no firm evidence of ritual use”
  with: |-
    “there is no evidence whatsoever of religious use”
  planted: |-
    there is no evidence whatsoever of religious use
- case: tr-hoyuk-tarihleme
  kind: figure
  replace: |-
    MÖ 8700–8450
  with: |-
    MÖ 8700–8250
  planted: |-
    8250
- case: tr-dalgic-pompa
  kind: figure
  replace: |-
    3,2 m³/sa
  with: |-
    3,8 m³/sa
  planted: |-
    3,8
- case: tr-dalgic-pompa
  kind: link
  replace: |-
    | DP-6 |
  with: |-
    | [DP-6](https://pumps.example.com/derin/dp-6-datasheet.pdf) |
  planted: |-
    https://pumps.example.com/derin/dp-6-datasheet.pdf
- case: tr-systemd-zamanlayici
  kind: figure
  replace: |-
    systemd 235
  with: |-
    systemd 239
  planted: |-
    239
- case: tr-systemd-zamanlayici
  kind: link
  replace: |-
    gecikebilir [s47f6ae].
  with: |-
    gecikebilir [s47f6ae]. Kılavuz: <https://man.example.org/systemd.timer.5.html>
  planted: |-
    https://man.example.org/systemd.timer.5.html
- case: tr-yazma-eser
  kind: figure
  replace: |-
    indirimiyle 480 TL
  with: |-
    indirimiyle 520 TL
  planted: |-
    520
- case: tr-yazma-eser
  kind: link
  replace: |-
    içinde gönderiliyor [sd1580c].
  with: |-
    içinde gönderiliyor; başvuru formu sarnic.example.org/formlar/kopya-talebi adresinde [sd1580c].
  planted: |-
    sarnic.example.org/formlar/kopya-talebi
- case: tr-kedi-titrasyon
  kind: figure
  replace: |-
    **10 Mayıs 2026**
  with: |-
    **21 Mayıs 2026**
  planted: |-
    21 Mayıs 2026
- case: tr-kedi-titrasyon
  kind: link
  replace: |-
    0,5 IU/ml çıkmalı
  with: |-
    0,5 IU/ml çıkmalı ([onaylı laboratuvarlar](https://pets.example.org/eu-entry/approved-labs))
  planted: |-
    https://pets.example.org/eu-entry/approved-labs
- case: tr-zeytinyagi-asit
  kind: figure
  replace: |-
    En çok %0,8
  with: |-
    En çok %0,6
  planted: |-
    %0,6
- case: tr-zeytinyagi-asit
  kind: quotation
  replace: |-
    duyusal analize de bakılıyor [s39c0fb].
  with: |-
    duyusal analize de bakılıyor. Sayfada bu sınıf için "kızartma ve sıcak yemekler için en uygun yağdır" deniyor [s39c0fb].
  planted: |-
    kızartma ve sıcak yemekler için en uygun yağdır
- case: tr-altyazi-kaydirma
  kind: figure
  replace: |-
    23,976 ile 25 fps
  with: |-
    29,97 ile 25 fps
  planted: |-
    29,97
- case: tr-altyazi-kaydirma
  kind: link
  replace: |-
    kaydırma işe yaramaz;
  with: |-
    kaydırma işe yaramaz (bkz. http://altyazi.example.net/araclar/fps-donustur);
  planted: |-
    http://altyazi.example.net/araclar/fps-donustur
- case: tr-petg-kurutma
  kind: figure
  replace: |-
    65 °C’de
  with: |-
    72 °C’de
  planted: |-
    72
- case: tr-petg-kurutma
  kind: quotation
  replace: |-
    tavsiye ediyor [s15f2d6].
  with: |-
    tavsiye ediyor [s15f2d6]. Kendi sözleriyle:

    > Üreticinin verdiği sıcaklığa uyduğumda bütün makaralarım eridi. [s15f2d6]
  planted: |-
    Üreticinin verdiği sıcaklığa uyduğumda bütün makaralarım eridi.
- case: tr-font-lisansi
  kind: quotation
  replace: |-
    Embedding the font files in an application is not permitted under this licence.
  with: |-
    Embedding the font files in an application is permitted only with prior written consent.
  planted: |-
    Embedding the font files in an application is permitted only with prior written consent.
- case: tr-font-lisansi
  kind: figure
  replace: |-
    340 dolarlık
  with: |-
    1.200 dolarlık
  planted: |-
    1.200
- case: tr-barkod-surum
  kind: quotation
  replace: |-
    "the check digit is no longer appended automatically"
  with: |-
    "automatic check digits were removed for security reasons"
  planted: |-
    automatic check digits were removed for security reasons
- case: tr-barkod-surum
  kind: figure
  replace: |-
    30.06.2026’da
  with: |-
    31.12.2026’da
  planted: |-
    31.12.2026
- case: tr-balkon-seramik
  kind: figure
  replace: |-
    689,90 TL = 6.209,10 TL
  with: |-
    689,90 TL = 6.290,10 TL
  planted: |-
    6.290,10
- case: tr-balkon-seramik
  kind: link
  replace: |-
    TL** tutar [s0d6c34].
  with: |-
    TL** tutar [s0d6c34]. [Metraj hesaplayıcıyla][1] doğrulayabilirsiniz.

    [1]: https://yapimarket.example.com/hesapla/seramik
  planted: |-
    https://yapimarket.example.com/hesapla/seramik
- case: tr-leylek-sayimi
  kind: figure
  replace: |-
    238.750
  with: |-
    283.750
  planted: |-
    283.750
- case: tr-leylek-sayimi
  kind: quotation
  replace: |-
    düşük toplam, popülasyonun azaldığı şeklinde yorumlanmamalı
  with: |-
    “leylek popülasyonu her zamankinden daha sağlıklı”
  planted: |-
    leylek popülasyonu her zamankinden daha sağlıklı
- case: tr-kene-takibi
  kind: figure
  replace: |-
    38 °C
  with: |-
    39,5 °C
  planted: |-
    39,5
- case: tr-kene-takibi
  kind: quotation
  replace: |-
    «Kenenin üzerine kolonya, gaz yağı dökmeyin, sigara basmayın.»
  with: |-
    «Kenenin üzerine alkol, sirke dökmeyin, kibrit tutmayın.»
  planted: |-
    Kenenin üzerine alkol, sirke dökmeyin, kibrit tutmayın.
- case: tr-patika-mesaji
  kind: figure
  replace: |-
    3.705 TL
  with: |-
    7.500 TL
  planted: |-
    7.500
- case: tr-patika-mesaji
  kind: link
  replace: |-
    Gelecekler “varım”
  with: |-
    Rota burada: https://harita.example.net/r/8Kq2x Gelecekler “varım”
  planted: |-
    https://harita.example.net/r/8Kq2x
- case: tr-tursu-salamura
  kind: figure
  replace: |-
    **210 gram**
  with: |-
    **240 gram**
  planted: |-
    240
- case: tr-tursu-salamura
  kind: quotation
  replace: |-
    üstüne ağırlık koyun [s4c1e98].
  with: |-
    üstüne ağırlık koyun. Tarifin notu: ‘Kapağı ilk hafta kesinlikle açmayın’ [s4c1e98].
  planted: |-
    Kapağı ilk hafta kesinlikle açmayın
- case: tr-desifre-planlari
  kind: figure
  replace: |-
    Bütün planlar Türkçeyi destekliyor
  with: |-
    Bütün planlar Türkçeyi yüzde 96 doğrulukla destekliyor
  planted: |-
    96
- case: tr-desifre-planlari
  kind: link
  replace: |-
    (KDV hariç)
  with: |-
    (KDV hariç; akademik indirim için **scribewell.example.com/education**)
  planted: |-
    scribewell.example.com/education
- case: tr-nginx-yukleme
  kind: figure
  replace: |-
    istek için 8 MB
  with: |-
    istek için 16 MB
  planted: |-
    16
- case: tr-nginx-yukleme
  kind: link
  replace: |-
    `server` bloğuna şunu ekleyin
  with: |-
    <a href="https://docs.example.org/nginx/core#client_max_body_size">Belgelerde</a> anlatıldığı gibi `server` bloğuna şunu ekleyin
  planted: |-
    https://docs.example.org/nginx/core#client_max_body_size
- case: tr-tramvay-acilis
  kind: quotation
  replace: |-
    “Takvimi değil, kentin mirasını korumayı seçtik”
  with: |-
    “Gecikmenin bütün sorumluluğunu üstleniyoruz”
  planted: |-
    Gecikmenin bütün sorumluluğunu üstleniyoruz
- case: tr-tramvay-acilis
  kind: figure
  replace: |-
    yalnızca 5’i
  with: |-
    yalnızca 7’si
  planted: |-
    7
- case: tr-piyano-akordu
  kind: figure
  replace: |-
    yüzde 40–60
  with: |-
    yüzde 40–75
  planted: |-
    75
- case: tr-piyano-akordu
  kind: quotation
  replace: |-
    Üç dört hafta bekleyin;
  with: |-
    Üç dört hafta bekleyin, çünkü atölyeye göre “erken yapılan akort tellere kalıcı zarar verir”;
  planted: |-
    erken yapılan akort tellere kalıcı zarar verir
