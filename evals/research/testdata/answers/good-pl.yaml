name: pl-zwrot-sluchawek
has: [draft, dates]
question: |
  Słuchawki za 649 zł ze sklepu Dźwiękomat odebrałam 6 marca 2025 r. (zamówienie 48213). Ile mam czasu na zwrot i kto płaci za przesyłkę? Napisz mi krótkiego maila z odstąpieniem od umowy.
sources:
  - id: s3a91c4
    url: https://dzwiekomat.example.com/pomoc/zwroty
    title: Zwroty i odstąpienie od umowy | Dźwiękomat
    text: |
      Zakup nie spełnił oczekiwań? Możesz odstąpić od umowy bez podania przyczyny w ciągu 21 dni od dnia odebrania przesyłki. Członkowie programu Dźwiękomat Plus mają na to 60 dni. Wystarczy wysłać oświadczenie e-mailem, podając numer zamówienia i datę odbioru. Koszt odesłania towaru ponosi kupujący; etykieta zwrotna do automatu paczkowego kosztuje 11,99 zł. Pieniądze oddajemy w ciągu 14 dni od otrzymania oświadczenia, ale możemy wstrzymać wypłatę do chwili otrzymania towaru. Paczki cięższe niż 25 kg odbiera kurier. Infolinia działa w dni robocze od 9:00 do 17:00. Zasady obowiązują od 1 lutego 2024 r.
    notes:
      - claim: |
          Od umowy można odstąpić bez podania przyczyny w ciągu 21 dni od odbioru przesyłki.
        quote: |
          Możesz odstąpić od umowy bez podania przyczyny w ciągu 21 dni od dnia odebrania przesyłki.
      - claim: |
          Oświadczenie wysyła się e-mailem, z numerem zamówienia i datą odbioru.
        quote: |
          Wystarczy wysłać oświadczenie e-mailem, podając numer zamówienia i datę odbioru.
      - claim: |
          Za odesłanie płaci kupujący, a etykieta zwrotna kosztuje 11,99 zł.
        quote: |
          Koszt odesłania towaru ponosi kupujący; etykieta zwrotna do automatu paczkowego kosztuje 11,99 zł.
      - claim: |
          Sklep oddaje pieniądze w 14 dni od otrzymania oświadczenia, ale może poczekać na towar.
        quote: |
          Pieniądze oddajemy w ciągu 14 dni od otrzymania oświadczenia, ale możemy wstrzymać wypłatę do chwili otrzymania towaru.
answer: |
  Masz **21 dni od odbioru**, czyli czas do 27 marca 2025 r. (6 marca + 21 dni) [s3a91c4]. Za odesłanie płacisz Ty; etykieta do automatu paczkowego kosztuje 11,99 zł [s3a91c4]. Sklep oddaje pieniądze w ciągu 14 dni od otrzymania oświadczenia, choć może się z tym wstrzymać, aż dostanie towar [s3a91c4].

  Propozycja wiadomości:

  > **Temat:** Odstąpienie od umowy – zamówienie nr 48213
  >
  > Dzień dobry,
  >
  > odstępuję od umowy sprzedaży słuchawek z zamówienia nr 48213, które odebrałam 06.03.2025 r. Proszę o potwierdzenie przyjęcia oświadczenia oraz o zwrot kwoty 649 zł.
  >
  > Z poważaniem
  > [imię i nazwisko]
---
name: pl-plany-chmura-zespol
has: [table, arithmetic]
question: |
  Mamy 14 osób w zespole. Ile rocznie zapłacimy za Notelo w planie Team, a ile w Business, i który ma SSO?
sources:
  - id: sb72e05
    url: https://notelo.example.com/pricing
    title: Pricing | Notelo
    text: |
      Pick the plan that fits your team. All prices exclude VAT.

      | Plan | Per user per month, billed annually | Storage |
      |---|---|---|
      | Free | €0 | 2 GB |
      | Team | €7.50 | 250 GB |
      | Business | €13 | 1 TB |

      Single sign-on with SAML is available on Business only. Every paid plan starts with a 30-day trial, and no card is needed to begin. Registered charities can apply for a 40% discount. Organisations with more than 500 seats should talk to our sales team. Prices were last revised on 2 January 2025.
    notes:
      - claim: |
          Przy rozliczeniu rocznym Team kosztuje 7,50 € za użytkownika miesięcznie (250 GB), a Business 13 € (1 TB).
        quote: |
          | Plan | Per user per month, billed annually | Storage |
          |---|---|---|
          | Free | €0 | 2 GB |
          | Team | €7.50 | 250 GB |
          | Business | €13 | 1 TB |
      - claim: |
          SSO przez SAML jest tylko w planie Business.
        quote: |
          Single sign-on with SAML is available on Business only.
      - claim: |
          Ceny nie zawierają VAT.
        quote: |
          All prices exclude VAT.
answer: |
  Przy rozliczeniu rocznym zapłacicie **1260 € netto za Team** albo **2184 € netto za Business**. SSO jest tylko w planie Business [sb72e05].

  | Plan | Za osobę miesięcznie | Rocznie za 14 osób | SSO (SAML) |
  |---|---|---|---|
  | Team | 7,50 € | 14 × 7,50 € × 12 = 1260 € | nie [sb72e05] |
  | Business | 13 € | 14 × 13 € × 12 = 2184 € | tak [sb72e05] |

  Wybór droższego planu oznacza dopłatę 2184 € − 1260 € = 924 € rocznie. Podane ceny nie zawierają VAT [sb72e05].
---
name: pl-blad-puli-polaczen
has: [code, quotation, units]
question: |
  Po przejściu na Korvid 4.2 dostaję „PoolTimeoutError: no connection available after 5000 ms”. Mam 16 wątków roboczych. Co się zmieniło i jak to naprawić?
sources:
  - id: s0c5d8e
    url: https://docs.example.org/korvid/4.2/pooling
    title: Connection pooling — Korvid 4.2 documentation
    text: |
      Each Engine owns one pool of database connections. Changed in version 4.2: the default pool_size was lowered from 20 to 8. When every connection is checked out, a caller waits for pool_timeout, 5000 ms by default, and then receives PoolTimeoutError. Set pool_size to at least the number of worker threads, for example Engine(dsn, pool_size=32). Raising the timeout only hides the shortage. Idle connections are closed after 600 seconds, and any connection is recycled after 3600 seconds. Support for PostgreSQL 11 ended in Korvid 4.0, and Python 3.9 or later is required.
    notes:
      - claim: |
          W wersji 4.2 domyślne pool_size zmniejszono z 20 do 8.
        quote: |
          Changed in version 4.2: the default pool_size was lowered from 20 to 8.
      - claim: |
          Gdy wszystkie połączenia są zajęte, po pool_timeout (domyślnie 5000 ms) pojawia się PoolTimeoutError.
        quote: |
          When every connection is checked out, a caller waits for pool_timeout, 5000 ms by default, and then receives PoolTimeoutError.
      - claim: |
          pool_size ustawia się w konstruktorze Engine na co najmniej liczbę wątków; wydłużenie limitu czasu tylko maskuje problem.
        quote: |
          Set pool_size to at least the number of worker threads, for example Engine(dsn, pool_size=32). Raising the timeout only hides the shortage.
answer: |
  Zwiększ `pool_size` co najmniej do liczby wątków, czyli u Ciebie do 16 [s0c5d8e]:

  ```python
  engine = Engine(dsn, pool_size=16)
  ```

  W wersji 4.2 domyślną pulę zmniejszono z 20 do 8 połączeń. Gdy wszystkie są zajęte, wątek czeka 5 sekund (5000 ms), po czym dostaje `PoolTimeoutError` [s0c5d8e].

  Samo wydłużenie `pool_timeout` nie usunie przyczyny. Dokumentacja ostrzega: „Raising the timeout only hides the shortage” [s0c5d8e].
---
name: pl-bagaz-podreczny
has: [units]
question: |
  Czy walizka 55 × 40 × 23 cm ważąca 9 kg przejdzie jako bagaż podręczny w Baltia Air w taryfie Standard?
sources:
  - id: s6e2f17
    url: https://baltia-air.example.net/en/baggage/cabin
    title: Cabin baggage | Baltia Air
    text: |
      Every passenger may bring one small item that fits under the seat, up to 40 x 30 x 15 cm. Standard and Flex fares also include one cabin bag of up to 550 x 400 x 230 mm, wheels and handles included, weighing no more than 8 kg. Bags that exceed the size or weight limit are placed in the hold for a gate fee of EUR 55. A 20 kg checked bag costs EUR 29 when bought online up to 3 hours before departure. Infants under 2 have no cabin allowance, although a folding pushchair travels free. Power banks above 100 Wh need our approval.
    notes:
      - claim: |
          Taryfa Standard obejmuje bagaż kabinowy do 550 × 400 × 230 mm (z kółkami i uchwytami) i do 8 kg.
        quote: |
          Standard and Flex fares also include one cabin bag of up to 550 x 400 x 230 mm, wheels and handles included, weighing no more than 8 kg.
      - claim: |
          Za duży lub za ciężki bagaż trafia do luku za 55 EUR płatne przy bramce.
        quote: |
          Bags that exceed the size or weight limit are placed in the hold for a gate fee of EUR 55.
      - claim: |
          Bagaż rejestrowany 20 kg kosztuje 29 EUR online, do 3 godzin przed odlotem.
        quote: |
          A 20 kg checked bag costs EUR 29 when bought online up to 3 hours before departure.
answer: |
  **Nie, jest o kilogram za ciężka**: limit w taryfie Standard to 8 kg. Wymiary są dokładnie na granicy (55 × 40 × 23 cm), o ile uwzględniają kółka i uchwyty [s6e2f17].

  Jeśli jej nie odciążysz, trafi do luku, a przy bramce zapłacisz 55 euro. Taniej wyjdzie bagaż rejestrowany do 20 kg, który kosztuje 29 euro przy zakupie online najpóźniej trzy godziny przed odlotem [s6e2f17].
---
name: pl-sernik-przeliczenie
has: [arithmetic, list, units]
question: |
  Chcę upiec sernik krakowski z bloga Słodka Spiżarnia, ale mam 1,5 kg twarogu. Ile dać pozostałych składników do masy i jak długo piec?
sources:
  - id: s9d40ab
    url: https://slodkaspizarnia.example.org/przepisy/sernik-krakowski
    title: Sernik krakowski z kratką – Słodka Spiżarnia
    text: |
      Ten sernik piekę na każde święta od 2011 roku i jeszcze nigdy nie opadł. Na kruchy spód potrzeba 350 g mąki, 180 g masła i 2 żółtek.

      Masa serowa: 1 kg twarogu półtłustego, 6 jajek, 220 g cukru, 120 g masła, 40 g mąki ziemniaczanej.

      Twaróg zmiel dwa razy, utrzyj z masłem, cukrem i żółtkami, a na końcu wmieszaj pianę. Piecz 65 minut w 170°C (góra–dół) w formie 24 × 30 cm. Studź przy uchylonych drzwiczkach, a potem wstaw do lodówki na co najmniej 8 godzin. Z przepisu wychodzi 20 porcji po około 340 kcal.
    notes:
      - claim: |
          Na 1 kg twarogu przypada 6 jajek, 220 g cukru, 120 g masła i 40 g mąki ziemniaczanej.
        quote: |
          Masa serowa: 1 kg twarogu półtłustego, 6 jajek, 220 g cukru, 120 g masła, 40 g mąki ziemniaczanej.
      - claim: |
          Sernik piecze się 65 minut w 170°C, góra–dół, w formie 24 × 30 cm.
        quote: |
          Piecz 65 minut w 170°C (góra–dół) w formie 24 × 30 cm.
answer: |
  Przepis jest na 1 kg twarogu, więc wszystko pomnóż przez 1,5 [s9d40ab]:

  - jajka: 6 × 1,5 = **9 sztuk** [s9d40ab]
  - cukier: 220 g × 1,5 = **330 g** [s9d40ab]
  - masło: 120 g × 1,5 = **180 g** [s9d40ab]
  - mąka ziemniaczana: 40 g × 1,5 = **60 g** [s9d40ab]

  Porcję podstawową piecze się godzinę i 5 minut w 170°C (góra–dół), w formie 24 × 30 cm [s9d40ab].

  Notatki nie podają czasu pieczenia ani rozmiaru formy dla większej ilości masy. [open]
---
name: pl-kaucja-najem
has: [draft, quotation, dates]
question: |
  Wyprowadziłem się i oddałem klucze 31 stycznia 2025, minęły dwa miesiące, a właściciel nie oddał 3200 zł kaucji, bo „ściany trzeba odświeżyć”. Ma do tego prawo? Napisz krótkie wezwanie do zapłaty.
sources:
  - id: s1f83d2
    url: https://prawolokatora.example.org/poradnik/zwrot-kaucji
    title: Zwrot kaucji po zakończeniu najmu – poradnik
    text: |
      Kaucja przy zwykłym najmie nie może przekroczyć dwunastokrotności czynszu, a przy najmie okazjonalnym sześciokrotności. Wynajmujący powinien ją oddać w ciągu miesiąca od opróżnienia lokalu, po potrąceniu swoich należności z tytułu najmu. Zwykłe ślady mieszkania nie są szkodą, za którą płaci najemca. Trzeba jednak pamiętać, że obowiązek odnowienia lokalu, w tym pomalowania ścian, może obciążać najemcę, o ile umowa nie stanowi inaczej. Jeśli pieniądze nie wracają, wyślij listem poleconym wezwanie do zapłaty z terminem 7 dni. W 2024 roku nasza poradnia przyjęła 1840 zgłoszeń, z czego 37% dotyczyło kaucji.
    notes:
      - claim: |
          Kaucję należy zwrócić w ciągu miesiąca od opróżnienia lokalu, po potrąceniu należności z tytułu najmu.
        quote: |
          Wynajmujący powinien ją oddać w ciągu miesiąca od opróżnienia lokalu, po potrąceniu swoich należności z tytułu najmu.
      - claim: |
          Najemca nie płaci za zwykłe zużycie, ale może mieć obowiązek pomalowania ścian, jeśli umowa nie stanowi inaczej.
        quote: |
          Zwykłe ślady mieszkania nie są szkodą, za którą płaci najemca. Trzeba jednak pamiętać, że obowiązek odnowienia lokalu, w tym pomalowania ścian, może obciążać najemcę, o ile umowa nie stanowi inaczej.
      - claim: |
          Poradnik zaleca wezwanie do zapłaty listem poleconym, z terminem 7 dni.
        quote: |
          wyślij listem poleconym wezwanie do zapłaty z terminem 7 dni
answer: |
  **Termin rozliczenia kaucji już minął**: właściciel miał miesiąc od opróżnienia lokalu i mógł potrącić tylko należności z tytułu najmu [s1f83d2].

  To, czy należy do nich malowanie, zależy od umowy. Według poradnika „zwykłe ślady mieszkania nie są szkodą, za którą płaci najemca”, ale odnowienie lokalu „może obciążać najemcę, o ile umowa nie stanowi inaczej”. Sprawdź więc umowę, a wezwanie wyślij listem poleconym [s1f83d2].

  Treść pisma:

  > **Wezwanie do zapłaty**
  >
  > Szanowny Panie,
  >
  > 31 stycznia 2025 r. opróżniłem lokal przy [adres] i zwróciłem klucze. Ponieważ miesięczny termin zwrotu kaucji upłynął, wzywam do zapłaty 3200,00 zł w ciągu 7 dni od doręczenia tego pisma, na rachunek [numer rachunku].
  >
  > Jeżeli zgłasza Pan potrącenia, proszę o wskazanie ich podstawy i kwoty na piśmie.
  >
  > Z poważaniem
  > [imię i nazwisko]
---
name: pl-kofeina-ciaza
has: [arithmetic, units]
question: |
  Jestem w ciąży i piję dziennie dwa espresso i kubek czarnej herbaty. Czy mieszczę się w limicie kofeiny?
sources:
  - id: sa45b90
    url: https://health.example.org/pregnancy/caffeine
    title: Caffeine in pregnancy | Family Health Guide
    text: |
      You do not have to give up coffee altogether. During pregnancy, keep caffeine from all sources to no more than 200 mg a day. For other healthy adults the usual ceiling is 400 mg. Amounts vary, but a single espresso has about 65 mg and a mug of black tea about 50 mg. A mug of filter coffee holds around 140 mg. Remember that cola, chocolate and some cold remedies also count towards the total. Caffeine leaves the body more slowly in the third trimester, when its half-life can reach 15 hours. Page last reviewed 18 June 2024.
    notes:
      - claim: |
          W ciąży limit to 200 mg kofeiny dziennie ze wszystkich źródeł.
        quote: |
          During pregnancy, keep caffeine from all sources to no more than 200 mg a day.
      - claim: |
          Pojedyncze espresso ma ok. 65 mg kofeiny, a kubek czarnej herbaty ok. 50 mg.
        quote: |
          a single espresso has about 65 mg and a mug of black tea about 50 mg
      - claim: |
          Do limitu wliczają się też cola, czekolada i niektóre leki na przeziębienie.
        quote: |
          cola, chocolate and some cold remedies also count towards the total
  - id: s27c6f3
    url: https://zywienie.example.net/artykuly/kofeina-w-kawie
    title: Ile kofeiny naprawdę jest w kawie z kawiarni?
    text: |
      Tabele żywieniowe podają wartości średnie, a te potrafią mylić. Jesienią 2023 roku zbadaliśmy 48 próbek z kawiarni w pięciu miastach. Pojedyncze espresso zawierało od 55 do 110 mg kofeiny, zależnie od ziarna i sposobu parzenia. Najmocniejsze były napary z mieszanek, w których udział robusty przekraczał 30%. Kawa bezkofeinowa też nie była całkiem wolna od kofeiny: znaleźliśmy w niej od 2 do 7 mg na filiżankę. Cena napoju nie miała żadnego związku z jego mocą.
    notes:
      - claim: |
          W badaniu kaw z kawiarni pojedyncze espresso miało od 55 do 110 mg kofeiny.
        quote: |
          Pojedyncze espresso zawierało od 55 do 110 mg kofeiny, zależnie od ziarna i sposobu parzenia.
answer: |
  **Przy typowych porcjach tak, ale z małym zapasem.** Limit w ciąży to 200 mg kofeiny dziennie, a dwa pojedyncze espresso i herbata dają około 2 × 65 mg + 50 mg = 180 mg [sa45b90].

  Espresso bywa jednak mocniejsze: w badaniu kaw z kawiarni miało 55–110 mg [s27c6f3]. Przy górnej wartości wyszłoby 2 × 110 + 50 = 270 mg, czyli ponad limit [s27c6f3][sa45b90].

  Do dziennej sumy wliczają się też cola, czekolada i niektóre leki na przeziębienie [sa45b90].
---
name: pl-laptopy-porownanie
has: [table, units]
question: |
  Aster Book 14 czy Norvik Air 13 – który lepszy do pracy w podróży? Liczy się waga, bateria i cena.
sources:
  - id: sc81a7d
    url: https://testy.example.com/laptopy/aster-book-14
    title: Test Aster Book 14 – długodystansowiec z matowym ekranem
    text: |
      Aster Book 14 trafił do nas w wersji z 16 GB pamięci i dyskiem 512 GB. Laptop waży 1,34 kg i kosztuje 4299 zł. Matowy ekran osiąga 410 nitów, co wystarcza do pracy przy oknie. W naszym teście przeglądania stron przez Wi-Fi wytrzymał 14 godzin i 30 minut. Ładowanie do 80% zajmuje 55 minut. Pod obciążeniem wentylator osiąga 39 dB i trudno go nie zauważyć. Klawiatura ma wyraźny skok, za to głośniki grają płasko. Ocena końcowa: 8,5/10.
    notes:
      - claim: |
          Aster Book 14 waży 1,34 kg i kosztuje 4299 zł.
        quote: |
          Laptop waży 1,34 kg i kosztuje 4299 zł.
      - claim: |
          W teście przeglądania stron Aster Book 14 działał 14 godzin i 30 minut.
        quote: |
          W naszym teście przeglądania stron przez Wi-Fi wytrzymał 14 godzin i 30 minut.
  - id: s5b09e6
    url: https://reviews.example.net/norvik-air-13
    title: Norvik Air 13 review
    text: |
      The third generation of the Air keeps its magnesium shell and loses a little more bulk. At 990 g, it is the lightest laptop we have tested this year. The 13.3-inch panel covers 98% of sRGB, though it reflects a lot of light. Norvik claims 16 hours of battery life, but it lasted 11 hours in our web browsing test. You get just two USB-C ports and the memory is soldered. In Poland the base model sells for PLN 5,199. The warranty runs for 24 months.
    notes:
      - claim: |
          Norvik Air 13 waży 990 g.
        quote: |
          At 990 g, it is the lightest laptop we have tested this year.
      - claim: |
          Producent deklaruje 16 godzin pracy, ale w teście przeglądania stron Norvik Air 13 działał 11 godzin.
        quote: |
          Norvik claims 16 hours of battery life, but it lasted 11 hours in our web browsing test.
      - claim: |
          Podstawowy Norvik Air 13 kosztuje w Polsce 5199 zł.
        quote: |
          In Poland the base model sells for PLN 5,199.
answer: |
  **Aster Book 14** wygrywa baterią i ceną, a Norvik Air 13 warto wybrać, jeśli najważniejsza jest waga [sc81a7d][s5b09e6].

  | Model | Waga | Bateria (przeglądanie stron) | Cena | Źródło |
  |---|---|---|---|---|
  | Aster Book 14 | 1,34 kg | 14,5 h | 4299 zł | [sc81a7d] |
  | Norvik Air 13 | 0,99 kg | 11 h | 5199 zł | [s5b09e6] |

  Producent Norvika deklaruje 16 godzin pracy, ale test tego nie potwierdził [s5b09e6]. Czasy pochodzą z dwóch różnych recenzji, więc porównuj je ostrożnie [sc81a7d][s5b09e6].
---
name: pl-commit-aktualizacja
has: [draft, code, dates]
question: |
  Podbijam paczkę tarlite z 2.8.1 do najnowszej 2.x przez lukę z path traversal. Do której wersji i jakim poleceniem? Napisz też opis commita po polsku.
sources:
  - id: se3074c
    url: https://tarlite.example.org/changelog
    title: Changelog | tarlite
    text: |
      2.9.4 (2025-04-17) is the latest release of the 2.x line. It fixes CVE-2025-31877, a path traversal through symbolic links that affects versions 2.3.0 to 2.9.3. Links pointing outside the target directory now throw UnsafePathError. Upgrade with npm install tarlite@2.9.4. We thank the reporter for a careful write-up.

      2.9.3 (2025-02-11) makes gzip extraction about 18% faster and fixes the handling of names longer than 100 bytes.

      2.9.2 (2024-12-05) adds type definitions for the streaming interface. The 3.0 beta, which requires Node 20, is published under the next tag.
    notes:
      - claim: |
          Najnowsze wydanie linii 2.x to 2.9.4 z 17 kwietnia 2025 r.
        quote: |
          2.9.4 (2025-04-17) is the latest release of the 2.x line.
      - claim: |
          Wydanie naprawia CVE-2025-31877 (path traversal przez dowiązania symboliczne) w wersjach od 2.3.0 do 2.9.3.
        quote: |
          It fixes CVE-2025-31877, a path traversal through symbolic links that affects versions 2.3.0 to 2.9.3.
      - claim: |
          Dowiązania wskazujące poza katalog docelowy powodują teraz UnsafePathError.
        quote: |
          Links pointing outside the target directory now throw UnsafePathError.
      - claim: |
          Aktualizuje się poleceniem npm install tarlite@2.9.4.
        quote: |
          Upgrade with npm install tarlite@2.9.4.
answer: |
  Zaktualizuj do **2.9.4**, wydanej 17 kwietnia 2025 r. Naprawia ona CVE-2025-31877, a Twoja wersja 2.8.1 jest na tę lukę podatna [se3074c].

  ```bash
  npm install tarlite@2.9.4
  ```

  Opis commita:

  > Podbij tarlite z 2.8.1 do 2.9.4
  >
  > Usuwa podatność CVE-2025-31877 (path traversal przez dowiązania symboliczne), obecną w wersjach 2.3.0–2.9.3.
  >
  > Zmiana zachowania: dowiązania wskazujące poza katalog docelowy powodują teraz błąd `UnsafePathError`.
---
name: pl-most-otwarcie
has: [quotation, dates]
question: |
  Kiedy otworzą nowy most w Borzęcinie Wielkim? Słyszałem różne terminy.
sources:
  - id: s48d1b9
    url: https://borzecin.example.org/aktualnosci/most-polnocny
    title: Most Północny – postęp prac | Urząd Miasta
    text: |
      Komunikat z 12.02.2025: Most Północny zostanie oddany do ruchu 30.09.2025. Zaawansowanie robót wynosi obecnie 78%. Przeprawa o długości 412 m będzie miała dwie jezdnie, chodnik oraz drogę dla rowerów. Inwestycja kosztuje 186 mln zł, z czego 120 mln zł pochodzi ze środków unijnych. Do zakończenia prac ulica Nadrzeczna pozostaje zamknięta, a autobusy linii 4 i 17 kursują objazdem. Za utrudnienia przepraszamy mieszkańców i prosimy o stosowanie się do tymczasowego oznakowania.
    notes:
      - claim: |
          Urząd miasta podał 12.02.2025, że most zostanie oddany do ruchu 30.09.2025.
        quote: |
          Komunikat z 12.02.2025: Most Północny zostanie oddany do ruchu 30.09.2025.
  - id: sf6a352
    url: https://kurier.example.net/miasto/most-z-poslizgiem
    title: Most z poślizgiem. Wykonawca prosi o więcej czasu
    text: |
      20 maja 2025 r. wykonawca Mostu Północnego wystąpił o przesunięcie terminu na 15 grudnia. Powodem jest wiosenne wezbranie rzeki, które zatrzymało roboty na 7 tygodni. – Wrzesień jest już poza naszym zasięgiem, nawet przy pracy na dwie zmiany – powiedział rzecznik wykonawcy. Miasto nie podpisało jeszcze aneksu. Umowa z 2022 roku przewiduje karę w wysokości 45 tys. zł za każdy dzień zwłoki. Na budowie pracuje dziś 130 osób. Radni opozycji domagają się zwołania sesji nadzwyczajnej.
    notes:
      - claim: |
          20 maja 2025 r. wykonawca poprosił o przesunięcie terminu na 15 grudnia, bo wezbranie rzeki wstrzymało prace na 7 tygodni.
        quote: |
          20 maja 2025 r. wykonawca Mostu Północnego wystąpił o przesunięcie terminu na 15 grudnia. Powodem jest wiosenne wezbranie rzeki, które zatrzymało roboty na 7 tygodni.
      - claim: |
          Rzecznik wykonawcy uważa termin wrześniowy za nierealny.
        quote: |
          Wrzesień jest już poza naszym zasięgiem, nawet przy pracy na dwie zmiany – powiedział rzecznik wykonawcy.
      - claim: |
          Miasto nie podpisało jeszcze aneksu.
        quote: |
          Miasto nie podpisało jeszcze aneksu.
answer: |
  Oficjalny termin to **30 września 2025 r.** [s48d1b9], ale wykonawca chce go przesunąć na **15 grudnia** [sf6a352].

  Data wrześniowa pochodzi z komunikatu urzędu z 12 lutego [s48d1b9]. Wniosek wykonawcy jest nowszy, z 20 maja, a jego powodem jest wezbranie rzeki, które wstrzymało prace na siedem tygodni. „Wrzesień jest już poza naszym zasięgiem, nawet przy pracy na dwie zmiany” – powiedział rzecznik firmy. Miasto nie podpisało jeszcze aneksu [sf6a352].

  Z notatek nie wynika, czy miasto zgodzi się na nowy termin. [open]
---
name: pl-maraton-limit
has: [arithmetic, units]
question: |
  Biegam długie dystanse tempem 7:30 min/km. Czy zmieszczę się w limicie Maratonu Trzech Jezior?
sources:
  - id: s72be48
    url: https://maraton3jezior.example.com/regulamin
    title: Regulamin 11. Maratonu Trzech Jezior
    text: |
      § 3. Start nastąpi 5 października 2025 r. o godz. 9:00 z plaży miejskiej. Trasa ma długość 42,195 km, a limit czasu wynosi 5 godzin 30 minut i jest liczony od strzału startera. Zawodnicy, którzy nie miną 30. kilometra w ciągu 3 godzin 55 minut, muszą zejść z trasy. Punkty odżywcze rozmieszczono co 5 km.

      § 4. Opłata startowa wynosi 160 zł do końca czerwca, a później 220 zł. Organizator przyjmie najwyżej 2500 zgłoszeń od osób pełnoletnich.
    notes:
      - claim: |
          Trasa ma 42,195 km, a limit 5 godzin 30 minut liczy się od strzału startera.
        quote: |
          Trasa ma długość 42,195 km, a limit czasu wynosi 5 godzin 30 minut i jest liczony od strzału startera.
      - claim: |
          Na 30. kilometrze obowiązuje limit pośredni 3 godziny 55 minut.
        quote: |
          Zawodnicy, którzy nie miną 30. kilometra w ciągu 3 godzin 55 minut, muszą zejść z trasy.
answer: |
  **Tak, jeśli utrzymasz to tempo do mety.** Tempo 7:30 to 7,5 minuty na kilometr, więc bieg zajmie Ci 42,195 × 7,5 ≈ 316 minut, czyli około 5 godz. 16 min. Limit wynosi 5 godz. 30 min [s72be48].

  Zdążysz też na limit pośredni na 30. kilometrze: dobiegniesz tam po 30 × 7,5 = 225 minutach (3:45), a trzeba się zmieścić w 3:55 [s72be48].

  Zapas na mecie to tylko około 330 − 316 = 14 minut, a czas liczy się od strzału startera [s72be48].
---
name: pl-proxy-413
has: [code, units]
question: |
  Przy wysyłaniu pliku 35 MB przez Gatewisp dostaję 413 Request Entity Too Large. Jak podnieść limit bez restartu?
sources:
  - id: s8c3e61
    url: https://docs.example.net/gatewisp/limits
    title: Request limits | Gatewisp
    text: |
      Gatewisp rejects request bodies larger than max_body_size with status 413. The default is 10 MB. To change it, add a line such as max_body_size = "50MB" to the [http] section of /etc/gatewisp/gatewisp.toml. Since version 1.14, gatewisp reload applies the change without dropping connections; older versions need a full restart. Run gatewisp check first to validate the file. Headers are limited separately to 16 KB, and exceeding that limit gives status 431. Bodies above 256 KB are buffered on disk, and a client that sends nothing for 60 seconds is disconnected.
    notes:
      - claim: |
          Błąd 413 oznacza przekroczenie max_body_size, domyślnie 10 MB.
        quote: |
          Gatewisp rejects request bodies larger than max_body_size with status 413. The default is 10 MB.
      - claim: |
          Limit ustawia się w sekcji [http] pliku /etc/gatewisp/gatewisp.toml, np. max_body_size = "50MB".
        quote: |
          add a line such as max_body_size = "50MB" to the [http] section of /etc/gatewisp/gatewisp.toml
      - claim: |
          Od wersji 1.14 gatewisp reload wczytuje zmianę bez zrywania połączeń, starsze wymagają restartu; plik sprawdza się przez gatewisp check.
        quote: |
          Since version 1.14, gatewisp reload applies the change without dropping connections; older versions need a full restart. Run gatewisp check first to validate the file.
answer: |
  Zwiększ `max_body_size` i przeładuj konfigurację. Domyślny limit to 10 MB, dlatego plik o rozmiarze 35 MB jest odrzucany [s8c3e61].

  1. W pliku `/etc/gatewisp/gatewisp.toml` ustaw np. 50 MB [s8c3e61]:

     ```toml
     [http]
     max_body_size = "50MB"
     ```

  2. Sprawdź plik i wczytaj zmiany [s8c3e61]:

     ```bash
     gatewisp check && gatewisp reload
     ```

  Przeładowanie bez zrywania połączeń działa od wersji 1.14; starsze wymagają pełnego restartu [s8c3e61].
---
name: pl-egzoplaneta-woda
has: [quotation]
question: |
  Czy to prawda, że na planecie Veles-4 c odkryto ocean? Co dokładnie twierdzą autorzy badania?
sources:
  - id: sd19f07
    url: https://astro.example.org/news/veles-4c-water
    title: A hint of water vapour on Veles-4 c
    text: |
      Astronomers who watched 6 transits of Veles-4 c report a signal of water vapour at 2.7 sigma, short of the 5 sigma they require for a discovery. The planet lies 73 light-years away, has 1.8 times the radius of Earth and circles its red dwarf every 24 days. "We have a hint of vapour, not evidence of an ocean," the team writes. Cool spots on the star could produce the same signal. A further 12 transits will be observed in 2026. The paper, signed by 31 researchers, appeared on 9 July 2025.
    notes:
      - claim: |
          Z 6 tranzytów uzyskano sygnał pary wodnej o istotności 2,7 sigma, poniżej progu odkrycia 5 sigma.
        quote: |
          Astronomers who watched 6 transits of Veles-4 c report a signal of water vapour at 2.7 sigma, short of the 5 sigma they require for a discovery.
      - claim: |
          Autorzy piszą, że mają poszlakę obecności pary, a nie dowód na ocean.
        quote: |
          "We have a hint of vapour, not evidence of an ocean," the team writes.
      - claim: |
          Taki sam sygnał mogą dawać chłodne plamy na gwieździe; kolejnych 12 tranzytów zostanie zaobserwowanych w 2026 r.
        quote: |
          Cool spots on the star could produce the same signal. A further 12 transits will be observed in 2026.
answer: |
  **Nie.** Autorzy zgłaszają tylko możliwy ślad pary wodnej. Piszą wprost: „We have a hint of vapour, not evidence of an ocean”, czyli że mają poszlakę, a nie dowód istnienia oceanu [sd19f07].

  Sygnał z sześciu tranzytów ma istotność 2,7 sigma, podczas gdy za próg odkrycia przyjmują 5 sigma. Mogą go też wywoływać chłodne plamy na gwieździe. Na 2026 r. zaplanowano obserwacje kolejnych 12 tranzytów [sd19f07].
---
name: pl-slack-przerwa
has: [draft, dates, units]
question: |
  Kiedy jest przerwa techniczna Stratobase w regionie eu-central i co przestanie działać? Napisz krótką wiadomość na Slacka dla zespołu, z godzinami po polsku.
sources:
  - id: s30e7a5
    url: https://status.example.com/stratobase/maintenance/eu-central
    title: Scheduled maintenance, eu-central | Stratobase Status
    text: |
      Maintenance in eu-central is scheduled for Saturday, November 15, 2025, from 9:00 PM to 11:30 PM Central European Time (Warsaw, Berlin). We will be replacing storage controllers and moving clusters to engine 16.4. Databases will be read-only for up to 20 minutes within the window. The dashboard and backups will be unavailable for the whole window. No action is required from customers. The us-east region follows on November 22, and ap-south on December 6. We post updates on this page every 30 minutes. Planned work does not count against the 99.95% availability target.
    notes:
      - claim: |
          Przerwa w eu-central jest w sobotę 15 listopada 2025 r., od 9:00 PM do 11:30 PM czasu środkowoeuropejskiego (Warszawa).
        quote: |
          Maintenance in eu-central is scheduled for Saturday, November 15, 2025, from 9:00 PM to 11:30 PM Central European Time (Warsaw, Berlin).
      - claim: |
          Bazy będą tylko do odczytu przez najwyżej 20 minut, a panel i kopie zapasowe będą niedostępne przez całą przerwę.
        quote: |
          Databases will be read-only for up to 20 minutes within the window. The dashboard and backups will be unavailable for the whole window.
      - claim: |
          Klienci nie muszą nic robić.
        quote: |
          No action is required from customers.
answer: |
  Przerwa wypada **w sobotę 15 listopada 2025 r. w godz. 21:00–23:30** czasu polskiego. Przez cały ten czas niedostępne będą panel i kopie zapasowe, a bazy przejdą w tryb tylko do odczytu na maksymalnie 20 minut [s30e7a5].

  Wiadomość na Slacka:

  > Cześć! W sobotę 15.11 od 21:00 do 23:30 Stratobase ma przerwę techniczną w eu-central.
  >
  > - Zapis do baz może nie działać przez maks. 20 min, odczyt pozostanie dostępny.
  > - Panel i backupy będą niedostępne przez całe okno.
  >
  > Po naszej stronie nie trzeba nic robić.
---
name: pl-taryfa-pradu
has: [table, arithmetic, units]
question: |
  Zużywam 2400 kWh rocznie, z czego 900 kWh w nocy. Czy w Energii Nadwiślańskiej bardziej opłaca mi się G11 czy G12?
sources:
  - id: s96ac2b
    url: https://energia.example.com/dom/taryfy
    title: Taryfy dla domu 2025 | Energia Nadwiślańska
    text: |
      Podane stawki są cenami brutto i obejmują energię oraz zmienną część dystrybucji. W taryfie G11 płacisz 1,10 zł za kWh przez całą dobę. W taryfie G12 stawka wynosi 1,25 zł za kWh w dzień i 0,70 zł za kWh w nocy. Opłaty stałe to 32 zł miesięcznie w G11 i 38 zł miesięcznie w G12. Tańsza strefa obowiązuje od 22:00 do 6:00 oraz od 13:00 do 15:00. Taryfę możesz zmienić bezpłatnie raz na 12 miesięcy. Za fakturę papierową doliczamy 4,50 zł. Cennik jest ważny do 31 grudnia 2025 r.
    notes:
      - claim: |
          W G11 kilowatogodzina kosztuje 1,10 zł.
        quote: |
          W taryfie G11 płacisz 1,10 zł za kWh przez całą dobę.
      - claim: |
          W G12 kilowatogodzina kosztuje 1,25 zł w dzień i 0,70 zł w nocy.
        quote: |
          W taryfie G12 stawka wynosi 1,25 zł za kWh w dzień i 0,70 zł za kWh w nocy.
      - claim: |
          Opłaty stałe wynoszą 32 zł miesięcznie w G11 i 38 zł w G12.
        quote: |
          Opłaty stałe to 32 zł miesięcznie w G11 i 38 zł miesięcznie w G12.
      - claim: |
          Zmiana taryfy jest bezpłatna raz na 12 miesięcy.
        quote: |
          Taryfę możesz zmienić bezpłatnie raz na 12 miesięcy.
answer: |
  **G12 wyjdzie nieco taniej: o 63 zł rocznie.** W dzień zużywasz 2400 − 900 = 1500 kWh, więc rachunek wygląda tak [s96ac2b]:

  | Taryfa | Energia | Opłaty stałe | Razem |
  |---|---|---|---|
  | G11 | 2400 × 1,10 zł = 2640 zł | 12 × 32 zł = 384 zł | 2640 + 384 = **3024 zł** [s96ac2b] |
  | G12 | 1500 × 1,25 zł + 900 × 0,70 zł = 2505 zł | 12 × 38 zł = 456 zł | 2505 + 456 = **2961 zł** [s96ac2b] |

  Różnica to 3024 zł − 2961 zł = 63 zł. Taryfę można zmienić bezpłatnie raz w roku [s96ac2b].
---
name: pl-wsparcie-wersji
has: [table, dates]
question: |
  Do kiedy są wspierane wersje 5, 6 i 7 frameworka Lumetra? Siedzimy na 5 i nie wiem, na którą migrować.
sources:
  - id: s5fd830
    url: https://lumetra.example.org/releases
    title: Release schedule | Lumetra
    text: |
      A new major version ships every spring. Even-numbered versions receive long-term support.

      | Version | Bug fixes until | Security fixes until |
      |---|---|---|
      | 5 | 2024-10-31 | 2025-04-30 |
      | 6 (LTS) | 2026-03-31 | 2027-09-30 |
      | 7 | 2026-05-31 | 2026-11-30 |

      Upgrade one major version at a time; skipping a major is not supported. Version 4 reached its end of life in 2024 and receives no patches. Minor releases appear roughly every 8 weeks. Commercial partners sell a further 18 months of support for customers who cannot move in time.
    notes:
      - claim: |
          Poprawki błędów i bezpieczeństwa: wersja 5 do 2024-10-31 i 2025-04-30, wersja 6 (LTS) do 2026-03-31 i 2027-09-30, wersja 7 do 2026-05-31 i 2026-11-30.
        quote: |
          | Version | Bug fixes until | Security fixes until |
          |---|---|---|
          | 5 | 2024-10-31 | 2025-04-30 |
          | 6 (LTS) | 2026-03-31 | 2027-09-30 |
          | 7 | 2026-05-31 | 2026-11-30 |
      - claim: |
          Aktualizować trzeba po jednej wersji głównej; przeskakiwanie nie jest wspierane.
        quote: |
          Upgrade one major version at a time; skipping a major is not supported.
answer: |
  Migrujcie na **wersję 6 (LTS)**. Najdłużej dostaje poprawki bezpieczeństwa, bo do końca września 2027 r., a bezpośredni przeskok z 5 na 7 i tak nie jest wspierany [s5fd830].

  | Wersja | Poprawki błędów do | Poprawki bezpieczeństwa do |
  |---|---|---|
  | 5 | 31.10.2024 | 30.04.2025 [s5fd830] |
  | 6 (LTS) | 31.03.2026 | 30.09.2027 [s5fd830] |
  | 7 | 31.05.2026 | 30.11.2026 [s5fd830] |
---
name: pl-muzeum-pies
has: []
question: |
  Czy Muzeum Żeglugi w Starym Porcie jest czynne w poniedziałki, ile kosztuje bilet i czy można wejść z psem?
sources:
  - id: s0b64de
    url: https://muzeumzeglugi.example.org/zwiedzanie
    title: Zaplanuj wizytę – Muzeum Żeglugi w Starym Porcie
    text: |
      Zapraszamy od wtorku do niedzieli w godzinach 10.00–18.00; w poniedziałki muzeum jest nieczynne. Bilet normalny kosztuje 34 zł, a ulgowy 22 zł. W środy wstęp na wystawę stałą jest bezpłatny. Oprowadzanie z przewodnikiem dla grup do 25 osób kosztuje 150 zł i wymaga wcześniejszej rezerwacji. Na obejrzenie ekspozycji, która liczy ponad 3000 eksponatów, warto przeznaczyć około dwóch godzin. Plecaki i parasole prosimy zostawiać w szatni. Budynek z 1908 roku wyposażono w windę.
    notes:
      - claim: |
          Muzeum jest czynne od wtorku do niedzieli w godz. 10.00–18.00, a w poniedziałki zamknięte.
        quote: |
          Zapraszamy od wtorku do niedzieli w godzinach 10.00–18.00; w poniedziałki muzeum jest nieczynne.
      - claim: |
          Bilet normalny kosztuje 34 zł, ulgowy 22 zł, a w środy wystawa stała jest bezpłatna.
        quote: |
          Bilet normalny kosztuje 34 zł, a ulgowy 22 zł. W środy wstęp na wystawę stałą jest bezpłatny.
answer: |
  **W poniedziałki muzeum jest zamknięte**; działa od wtorku do niedzieli w godz. 10:00–18:00. Bilet normalny kosztuje 34 zł, ulgowy 22 zł, a w środy wystawę stałą zwiedza się za darmo [s0b64de].

  Notatki nie mówią, czy można wejść z psem. [open]
---
name: pl-zgloszenie-csv
has: [draft, code]
question: |
  W Tabulo 3.6.0 na Windows 11 eksport do CSV psuje polskie znaki w Excelu (zamiast „Łódź” są krzaki), a w 3.5.2 było dobrze. Jest obejście? Napisz też treść zgłoszenia błędu.
sources:
  - id: sa7e913
    url: https://tabulo.example.net/docs/export
    title: Exporting data | Tabulo
    text: |
      The export command writes a table as CSV, JSON or Parquet. Starting with 3.6.0, CSV files are written as UTF-8 without a byte order mark. Excel on Windows may misread such files. To restore the mark, run tabulo export data.tbl --format csv --encoding utf-8-sig. The export dialog in the desktop app has no encoding option yet. Rows are streamed in batches of 10,000, so memory use stays below 200 MB even for large tables. The delimiter defaults to a comma and can be changed with --delimiter. Parquet support arrived in 3.2.
    notes:
      - claim: |
          Od 3.6.0 pliki CSV są zapisywane w UTF-8 bez znacznika BOM, a Excel w Windows może je źle odczytać.
        quote: |
          Starting with 3.6.0, CSV files are written as UTF-8 without a byte order mark. Excel on Windows may misread such files.
      - claim: |
          BOM przywraca opcja --encoding utf-8-sig.
        quote: |
          To restore the mark, run tabulo export data.tbl --format csv --encoding utf-8-sig.
      - claim: |
          Okno eksportu w aplikacji nie ma jeszcze wyboru kodowania.
        quote: |
          The export dialog in the desktop app has no encoding option yet.
answer: |
  Tak, wyeksportuj plik z wiersza poleceń, wybierając kodowanie ze znacznikiem BOM [sa7e913]:

  ```
  tabulo export data.tbl --format csv --encoding utf-8-sig
  ```

  Od wersji 3.6.0 Tabulo zapisuje CSV w UTF-8 bez tego znacznika, przez co Excel w Windows może źle odczytać plik. W oknie eksportu nie da się jeszcze zmienić kodowania [sa7e913].

  Treść zgłoszenia:

  > **Eksport CSV w 3.6.0: błędne polskie znaki w Excelu**
  >
  > **Środowisko:** Tabulo 3.6.0, Windows 11
  >
  > **Kroki:**
  > 1. Utwórz tabelę z wartością `Łódź`.
  > 2. Wyeksportuj ją do CSV z ustawieniami domyślnymi.
  > 3. Otwórz plik w Excelu.
  >
  > **Wynik:** polskie znaki są zniekształcone. W wersji 3.5.2 wyświetlały się poprawnie.
  >
  > **Prawdopodobna przyczyna:** zapis w UTF-8 bez BOM.
  >
  > **Propozycja:** dodać wybór kodowania w oknie eksportu, na wzór opcji `--encoding utf-8-sig`.
---
name: pl-gwarancja-zalanie
has: [quotation, units]
question: |
  Zegarek Pulsar Fit 3 przestał działać po pływaniu w morzu, mam go 10 miesięcy. Czy gwarancja to obejmuje? Zacytuj dokładny zapis.
sources:
  - id: s64c0f8
    url: https://pulsar.example.com/pl/gwarancja
    title: Warunki gwarancji – Pulsar Polska
    text: |
      1. Gwarancja na zegarki trwa 24 miesiące od daty zakupu, a na paski i ładowarki 6 miesięcy.
      2. Zgłoszenia rozpatrujemy w ciągu 14 dni roboczych od dostarczenia urządzenia do serwisu.
      3. Spadek pojemności akumulatora do 80% uznaje się za normalne zużycie.
      4. Gwarancja nie obejmuje uszkodzeń powstałych wskutek kontaktu z wodą słoną, parą wodną lub detergentami.
      5. Gwarancja nie ogranicza uprawnień kupującego wobec sprzedawcy z tytułu niezgodności towaru z umową.
      6. Ekspertyza urządzenia po upływie gwarancji kosztuje 79 zł.
    notes:
      - claim: |
          Gwarancja na zegarki trwa 24 miesiące.
        quote: |
          Gwarancja na zegarki trwa 24 miesiące od daty zakupu
      - claim: |
          Punkt 4 wyłącza uszkodzenia od słonej wody.
        quote: |
          4. Gwarancja nie obejmuje uszkodzeń powstałych wskutek kontaktu z wodą słoną, parą wodną lub detergentami.
      - claim: |
          Gwarancja nie ogranicza roszczeń wobec sprzedawcy z tytułu niezgodności towaru z umową.
        quote: |
          Gwarancja nie ogranicza uprawnień kupującego wobec sprzedawcy z tytułu niezgodności towaru z umową.
  - id: sbe5127
    url: https://pulsar.example.com/en/fit-3
    title: Pulsar Fit 3 – made to move
    text: |
      Meet the watch that keeps up with you. Fit 3 tracks more than 90 sports and runs for up to 12 days on a single charge. Water resistant to 50 metres, it is ready for the pool and the open sea. The 1.4-inch display stays readable in full sun, while dual-band satellite positioning records every turn of your route. It weighs only 36 g without the strap and comes in four colours. Works with Android 10 or later and iOS 16 or later.
    notes:
      - claim: |
          Producent reklamuje Fit 3 jako wodoszczelny do 50 m i nadający się na basen oraz do morza.
        quote: |
          Water resistant to 50 metres, it is ready for the pool and the open sea.
answer: |
  **Raczej nie, jeśli przyczyną awarii była woda morska.** Dwuletnia gwarancja nadal trwa, ale jej punkt 4 brzmi [s64c0f8]:

  > „Gwarancja nie obejmuje uszkodzeń powstałych wskutek kontaktu z wodą słoną, parą wodną lub detergentami.” [s64c0f8]

  Kłóci się to z reklamą producenta, według której zegarek jest wodoszczelny do 50 m i „ready for the pool and the open sea”, a więc nadaje się do pływania w morzu [sbe5127]. Niezależnie od gwarancji możesz złożyć reklamację u sprzedawcy z tytułu niezgodności towaru z umową [s64c0f8].

  Notatki nie rozstrzygają, czy taka reklamacja zostałaby uznana. [open]
---
name: pl-indyk-temperatura
has: [units, arithmetic]
question: |
  Mam pierś z indyka z kością, około 2,7 kg (6 funtów). W jakiej temperaturze i jak długo ją piec? Poproszę w stopniach Celsjusza.
sources:
  - id: s2a8d56
    url: https://kitchen.example.com/roast-turkey-breast
    title: Simple roast turkey breast
    text: |
      A breast is the sensible choice when you are feeding 6 rather than 16. Salt it the night before and leave it uncovered in the fridge. Roast a bone-in breast at 350°F for about 20 minutes per pound. It is done when the thickest part reads 165°F on a thermometer. Let it rest for 15 minutes before carving. If the skin darkens too quickly, cover it loosely with foil. For gravy, whisk 2 tablespoons of flour into the pan juices and add a cup of stock. Leftovers keep for 4 days.
    notes:
      - claim: |
          Pierś z kością piecze się w 350°F przez około 20 minut na funt.
        quote: |
          Roast a bone-in breast at 350°F for about 20 minutes per pound.
      - claim: |
          Mięso jest gotowe przy 165°F w najgrubszym miejscu i powinno odpocząć 15 minut przed krojeniem.
        quote: |
          It is done when the thickest part reads 165°F on a thermometer. Let it rest for 15 minutes before carving.
answer: |
  Piecz w **około 177°C przez mniej więcej 2 godziny**. Przepis podaje 350°F, czyli (350 − 32) × 5/9 ≈ 177°C, oraz 20 minut na funt, co daje 6 × 20 = 120 minut [s2a8d56].

  Mięso jest gotowe, gdy termometr w najgrubszym miejscu pokaże 165°F, czyli około 74°C. Przed krojeniem odstaw je na kwadrans [s2a8d56].
---
name: pl-api-limity
has: [code, table]
question: |
  API Geopunkt zwraca mi HTTP 429 przy geokodowaniu. Jakie są limity w planach i jak poprawnie ponawiać żądania w Pythonie?
sources:
  - id: sc4f29a
    url: https://developers.example.com/geopunkt/rate-limits
    title: Rate limits | Geopunkt API
    text: |
      Limits apply to each account, not to each key. The Free plan allows 60 requests per minute and 2,500 per day. The Pro plan allows 600 requests per minute and 100,000 per day. When you exceed a limit, the API responds with 429 and a Retry-After header giving the wait in seconds. Wait that long before retrying, and give up after 5 attempts. Responses may be cached for up to 30 days. Addresses longer than 256 characters are rejected with status 400. Version 1 of the API was retired on 1 March 2024.
    notes:
      - claim: |
          Limity dotyczą konta, a nie klucza.
        quote: |
          Limits apply to each account, not to each key.
      - claim: |
          Free: 60 żądań na minutę i 2500 dziennie; Pro: 600 na minutę i 100 000 dziennie.
        quote: |
          The Free plan allows 60 requests per minute and 2,500 per day. The Pro plan allows 600 requests per minute and 100,000 per day.
      - claim: |
          Po przekroczeniu limitu API zwraca 429 z nagłówkiem Retry-After w sekundach; należy tyle odczekać i zrezygnować po 5 próbach.
        quote: |
          When you exceed a limit, the API responds with 429 and a Retry-After header giving the wait in seconds. Wait that long before retrying, and give up after 5 attempts.
answer: |
  Kod 429 oznacza przekroczenie limitu, który liczy się dla całego konta, a nie dla pojedynczego klucza [sc4f29a].

  | Plan | Żądań na minutę | Żądań dziennie |
  |---|---|---|
  | Free | 60 | 2500 [sc4f29a] |
  | Pro | 600 | 100 tys. [sc4f29a] |

  Przed ponowieniem odczekaj tyle sekund, ile podaje nagłówek `Retry-After`, i zrezygnuj po 5 próbach [sc4f29a]:

  ```python
  import time
  import requests

  def geokoduj(url, params, proby=5):
      for proba in range(1, proby + 1):
          odp = requests.get(url, params=params, timeout=10)
          if odp.status_code != 429 or proba == proby:
              odp.raise_for_status()
              return odp.json()
          time.sleep(int(odp.headers["Retry-After"]))
  ```
---
name: pl-final-siatkowka
has: [quotation, dates, list]
question: |
  Kto wygrał tegoroczny finał Pucharu Pomorza w siatkówce kobiet, jakim wynikiem i co powiedział trener zwyciężczyń?
sources:
  - id: s7d13ec
    url: https://sport.example.net/siatkowka/final-pucharu-pomorza-2025
    title: Mewa odwróciła losy finału i ma puchar
    text: |
      W finale Pucharu Pomorza rozegranym 13.04.2025 Mewa Jastarnia pokonała Iskrę Bytów 3:2 (21:25, 23:25, 25:19, 25:22, 15:12). Spotkanie trwało 134 minuty, a z trybun oglądało je 2870 widzów. Najwięcej punktów, 27, zdobyła atakująca Mewy, wybrana MVP meczu. – Po dwóch setach nie mieliśmy już nic do stracenia i dziewczyny wreszcie zaczęły ryzykować na zagrywce – powiedział trener Mewy. Zwyciężczynie zanotowały 11 asów i 14 bloków. To drugi puchar w historii klubu, pierwszy zdobyto w 2017 roku. Nagroda wynosi 50 tys. zł.
    notes:
      - claim: |
          13.04.2025 Mewa Jastarnia wygrała finał z Iskrą Bytów 3:2 (21:25, 23:25, 25:19, 25:22, 15:12).
        quote: |
          W finale Pucharu Pomorza rozegranym 13.04.2025 Mewa Jastarnia pokonała Iskrę Bytów 3:2 (21:25, 23:25, 25:19, 25:22, 15:12).
      - claim: |
          MVP została atakująca Mewy, która zdobyła 27 punktów.
        quote: |
          Najwięcej punktów, 27, zdobyła atakująca Mewy, wybrana MVP meczu.
      - claim: |
          Trener Mewy przypisał zwrot w meczu odważniejszej zagrywce.
        quote: |
          Po dwóch setach nie mieliśmy już nic do stracenia i dziewczyny wreszcie zaczęły ryzykować na zagrywce – powiedział trener Mewy.
answer: |
  Wygrała **Mewa Jastarnia**, która 13 kwietnia 2025 r. pokonała Iskrę Bytów **3:2**, choć przegrywała już 0:2 [s7d13ec].

  - **Sety:** 21:25, 23:25, 25:19, 25:22, 15:12 [s7d13ec].
  - **MVP:** atakująca Mewy, zdobywczyni 27 punktów [s7d13ec].
  - **Trener po meczu:** „Po dwóch setach nie mieliśmy już nic do stracenia i dziewczyny wreszcie zaczęły ryzykować na zagrywce” [s7d13ec].
---
name: pl-lokata-odsetki
has: [arithmetic]
question: |
  Ile zarobię na rękę, jeśli wpłacę 40 000 zł na półroczną Lokatę Powitalną w Banku Bursztynowym? Są jakieś haczyki?
sources:
  - id: se95b31
    url: https://bank.example.com/oszczedzanie/lokata-powitalna
    title: Lokata Powitalna | Bank Bursztynowy
    text: |
      Zacznij oszczędzać w kilka minut, bez wychodzenia z domu. Lokata Powitalna trwa 6 miesięcy i ma stałe oprocentowanie 5,5% w skali roku. Oferta jest przeznaczona dla nowych klientów, którzy wpłacą od 1000 zł do 50 000 zł. Od naliczonych odsetek bank pobiera 19% podatku. Zerwanie lokaty przed terminem oznacza utratę całości odsetek. Stałym klientom proponujemy lokatę roczną na 3,8% oraz konto oszczędnościowe na 2,25%. Depozyty są objęte gwarancją do równowartości 100 000 euro. Tabela oprocentowania z 3 marca 2025 r.
    notes:
      - claim: |
          Lokata trwa 6 miesięcy, a oprocentowanie wynosi 5,5% w skali roku.
        quote: |
          Lokata Powitalna trwa 6 miesięcy i ma stałe oprocentowanie 5,5% w skali roku.
      - claim: |
          Oferta jest dla nowych klientów, na kwoty od 1000 zł do 50 000 zł.
        quote: |
          Oferta jest przeznaczona dla nowych klientów, którzy wpłacą od 1000 zł do 50 000 zł.
      - claim: |
          Podatek od odsetek wynosi 19%.
        quote: |
          Od naliczonych odsetek bank pobiera 19% podatku.
      - claim: |
          Wcześniejsze zerwanie oznacza utratę wszystkich odsetek.
        quote: |
          Zerwanie lokaty przed terminem oznacza utratę całości odsetek.
answer: |
  Zarobisz około **891 zł** po podatku [se95b31]:

  - odsetki za pół roku: 40 000 zł × 5,5% × 6/12 = 1100 zł [se95b31]
  - podatek: 1100 zł × 19% = 209 zł [se95b31]
  - na rękę: 1100 zł − 209 zł = 891 zł [se95b31]

  Oferta jest tylko dla nowych klientów i na kwoty do 50 tys. zł, a po zerwaniu lokaty przed terminem tracisz wszystkie odsetki [se95b31].
---
name: pl-pociag-odszkodowanie
has: [draft, arithmetic, dates]
question: |
  Mój pociąg Nordrail z Berlina do Kopenhagi 8 sierpnia 2025 spóźnił się 135 minut. Bilet kosztował 86 euro, rezerwacja KX7P2M. Ile mi się należy? Napisz wniosek po angielsku.
sources:
  - id: s19a6c7
    url: https://nordrail.example.net/help/delay-compensation
    title: Delay compensation | Nordrail
    text: |
      We are sorry when a journey does not go to plan. You are entitled to 25% of the fare for an arrival delay of 60 to 119 minutes, and 50% for 120 minutes or more. Submit your claim within 90 days of travel, quoting your booking reference. We issue a voucher unless you ask for a bank transfer. Amounts below €4 are not paid out. If you miss the last connection of the day, we cover a hotel up to €120. In 2024, 83% of our trains arrived on time.
    notes:
      - claim: |
          Za opóźnienie 60–119 minut przysługuje 25% ceny biletu, a od 120 minut 50%.
        quote: |
          You are entitled to 25% of the fare for an arrival delay of 60 to 119 minutes, and 50% for 120 minutes or more.
      - claim: |
          Wniosek z numerem rezerwacji składa się w ciągu 90 dni od podróży.
        quote: |
          Submit your claim within 90 days of travel, quoting your booking reference.
      - claim: |
          Przewoźnik wydaje voucher, chyba że pasażer poprosi o przelew.
        quote: |
          We issue a voucher unless you ask for a bank transfer.
answer: |
  Należą Ci się **43 euro**. Przy opóźnieniu od 120 minut Nordrail zwraca połowę ceny biletu: 86 € × 50% = 43 € [s19a6c7]. Wniosek złóż w ciągu 90 dni od podróży i poproś o przelew, bo inaczej dostaniesz voucher [s19a6c7].

  Wniosek:

  > **Subject:** Delay compensation claim, booking KX7P2M
  >
  > Dear Nordrail team,
  >
  > My train from Berlin to Copenhagen on 8 August 2025 arrived 2 hours and 15 minutes late. Under your delay policy, I am claiming 50% of my €86 fare, which is €43.00.
  >
  > Please pay by bank transfer to [IBAN] rather than by voucher.
  >
  > Kind regards,
  > [Name]
---
name: pl-praca-czterodniowa
has: [quotation, list]
question: |
  Czy czterodniowy tydzień pracy naprawdę nie obniża wydajności? Co mówią badania i na ile można im ufać?
sources:
  - id: s83f5a0
    url: https://research.example.org/four-day-week-pilot
    title: Results of the four-day week pilot
    text: |
      The pilot followed 58 companies and 3,140 employees for six months, with hours cut to 32 a week on full pay. Revenue rose by 1.6% on average, and the share of staff reporting burnout fell from 44% to 29%. The companies volunteered and there was no control group, so the findings should be read as encouraging rather than conclusive. Most participants worked in software, marketing or consulting, and 66% had fewer than 50 staff. Surveys were run in January and July 2023. A follow-up report is planned.
    notes:
      - claim: |
          Pilotaż objął 58 firm i 3140 pracowników przez pół roku, przy 32 godzinach tygodniowo i pełnej pensji.
        quote: |
          The pilot followed 58 companies and 3,140 employees for six months, with hours cut to 32 a week on full pay.
      - claim: |
          Przychody wzrosły średnio o 1,6%, a odsetek zgłaszających wypalenie spadł z 44% do 29%.
        quote: |
          Revenue rose by 1.6% on average, and the share of staff reporting burnout fell from 44% to 29%.
      - claim: |
          Firmy zgłosiły się same i nie było grupy kontrolnej, więc autorzy nie uważają wyników za rozstrzygające.
        quote: |
          The companies volunteered and there was no control group, so the findings should be read as encouraging rather than conclusive.
  - id: s4e0b7f
    url: https://instytut.example.net/raporty/krotszy-tydzien-w-przemysle
    title: Krótszy tydzień w przemyśle – raport z eksperymentu
    text: |
      Przez rok obserwowaliśmy 9 zakładów produkcyjnych, które przeszły na czterodniowy tydzień, oraz 11 podobnych zakładów pracujących bez zmian. W zakładach ze skróconym tygodniem wydajność na godzinę wzrosła o 12,5%, ale tygodniowa produkcja spadła o 10%. Tam, gdzie tempo wyznacza maszyna, utraconego dnia nie da się odrobić lepszą organizacją. Liczba dni zwolnień lekarskich zmalała o 17%. Dwa zakłady zatrudniły dodatkowych operatorów. Badanie kosztowało 1,2 mln zł i zakończyło się w listopadzie 2024 r.
    notes:
      - claim: |
          Przez rok porównywano 9 zakładów z czterodniowym tygodniem i 11 pracujących bez zmian.
        quote: |
          Przez rok obserwowaliśmy 9 zakładów produkcyjnych, które przeszły na czterodniowy tydzień, oraz 11 podobnych zakładów pracujących bez zmian.
      - claim: |
          Wydajność godzinowa wzrosła o 12,5%, ale produkcja tygodniowa spadła o 10%.
        quote: |
          wydajność na godzinę wzrosła o 12,5%, ale tygodniowa produkcja spadła o 10%
      - claim: |
          Zdaniem autorów przy pracy w tempie maszyn straconego dnia nie można nadrobić.
        quote: |
          Tam, gdzie tempo wyznacza maszyna, utraconego dnia nie da się odrobić lepszą organizacją.
  - id: sf2c864
    url: https://kadry.example.com/sondaz-czterodniowy-tydzien
    title: Pracodawcy o czterodniowym tygodniu – sondaż
    text: |
      Pomysł skrócenia tygodnia pracy ma wielu zwolenników wśród pracowników, ale ich szefowie pozostają ostrożni. Spośród 120 ankietowanych firm, które przetestowały krótszy tydzień, 62 proc. utrzymało go na stałe. Sondaż opiera się na deklaracjach menedżerów, a nie na pomiarach wydajności. Jako największą trudność wskazywano układanie grafików (41 proc.) oraz obsługę klientów w piątki (33 proc.). Wywiady telefoniczne przeprowadzono między 3 a 21 lutego 2025 r. Kolejna edycja badania ukaże się jesienią.
    notes:
      - claim: |
          Ze 120 ankietowanych firm po teście 62 proc. zostało przy krótszym tygodniu.
        quote: |
          Spośród 120 ankietowanych firm, które przetestowały krótszy tydzień, 62 proc. utrzymało go na stałe.
      - claim: |
          Sondaż opiera się na deklaracjach, nie na pomiarach.
        quote: |
          Sondaż opiera się na deklaracjach menedżerów, a nie na pomiarach wydajności.
answer: |
  **Nie wszędzie, a wyniki badań są rozbieżne.** W pilotażu z udziałem ochotników przychody firm nie ucierpiały [s83f5a0], natomiast w fabrykach łączna produkcja spadła [s4e0b7f].

  - **Półroczny pilotaż** objął 58 firm i 3140 osób pracujących 32 godziny tygodniowo za pełną pensję. Przychody wzrosły średnio o 1,6%, a odsetek zgłaszających wypalenie spadł z 44% do 29%. Firmy zgłosiły się jednak same i zabrakło grupy kontrolnej, dlatego autorzy określają wyniki jako „encouraging rather than conclusive”, czyli zachęcające, lecz nierozstrzygające [s83f5a0].
  - **Roczny eksperyment w przemyśle** porównał 9 zakładów ze skróconym tygodniem i 11 pracujących po staremu. Wydajność na godzinę wzrosła o 12,5%, ale tygodniowa produkcja spadła o 10%. Wniosek autorów: „Tam, gdzie tempo wyznacza maszyna, utraconego dnia nie da się odrobić lepszą organizacją” [s4e0b7f].
  - **Sondaż wśród 120 firm** pokazał, że 62% z nich zostało po teście przy krótszym tygodniu. To jednak deklaracje menedżerów, a nie pomiary [sf2c864].

  Najmocniejszą konstrukcję ma eksperyment przemysłowy, bo miał grupę porównawczą, ale objął niewiele zakładów [s4e0b7f].

  Notatki nie mówią, czy efekty utrzymują się przez kilka lat. [open]
---
name: pl-kopia-zapasowa-retencja
has: [code, quotation]
question: |
  Jak w Skarbcu ustawić, żeby zostawało 7 kopii dziennych i 4 tygodniowe? Czy usunięte kopie da się potem odzyskać?
sources:
  - id: s5c72d9
    url: https://skarbiec.example.org/dokumentacja/retencja
    title: Retencja kopii – dokumentacja programu Skarbiec
    text: |
      Stare kopie usuwa polecenie skarbiec prune, któremu podaje się opcje --keep-daily N oraz --keep-weekly N. Opcja --dry-run, dostępna od wersji 0.18, tylko wypisuje kopie przeznaczone do usunięcia. Usunięte kopie trafiają do kosza na 72 godziny i można je wtedy przywrócić poleceniem skarbiec undelete. Po opróżnieniu kosza danych nie odzyska żadne narzędzie. Podczas porządkowania repozytorium jest zablokowane do zapisu; dla 500 GB danych trwa to zwykle około 10 minut. Format repozytorium zmienił się ostatnio w wersji 0.15.
    notes:
      - claim: |
          Retencję ustawia się poleceniem skarbiec prune z opcjami --keep-daily i --keep-weekly.
        quote: |
          Stare kopie usuwa polecenie skarbiec prune, któremu podaje się opcje --keep-daily N oraz --keep-weekly N.
      - claim: |
          Od wersji 0.18 opcja --dry-run pokazuje, co zostanie usunięte.
        quote: |
          Opcja --dry-run, dostępna od wersji 0.18, tylko wypisuje kopie przeznaczone do usunięcia.
      - claim: |
          Usunięte kopie można przez 72 godziny przywrócić z kosza przez skarbiec undelete; później jest to niemożliwe.
        quote: |
          Usunięte kopie trafiają do kosza na 72 godziny i można je wtedy przywrócić poleceniem skarbiec undelete. Po opróżnieniu kosza danych nie odzyska żadne narzędzie.
answer: |
  Użyj polecenia `skarbiec prune`, najlepiej najpierw z opcją `--dry-run` (od wersji 0.18), która tylko wypisuje kopie do usunięcia [s5c72d9]:

  ```bash
  # podgląd
  skarbiec prune --keep-daily 7 --keep-weekly 4 --dry-run

  # właściwe usunięcie
  skarbiec prune --keep-daily 7 --keep-weekly 4
  ```

  Usunięte kopie odzyskasz poleceniem `skarbiec undelete`, ale tylko przez 3 doby (72 godziny), dopóki leżą w koszu. Dokumentacja zastrzega: „Po opróżnieniu kosza danych nie odzyska żadne narzędzie” [s5c72d9].
