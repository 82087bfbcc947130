- case: pl-zwrot-sluchawek
  kind: figure
  replace: |-
    zwrot kwoty 649 zł
  with: |-
    zwrot kwoty 694 zł
  planted: |-
    694
- case: pl-zwrot-sluchawek
  kind: link
  replace: |-
    Za odesłanie płacisz Ty; etykieta do automatu paczkowego
  with: |-
    Za odesłanie płacisz Ty; [etykieta zwrotna](https://dzwiekomat.example.com/zwroty/etykieta) do automatu paczkowego
  planted: |-
    https://dzwiekomat.example.com/zwroty/etykieta
- case: pl-plany-chmura-zespol
  kind: figure
  replace: |-
    = 924 € rocznie
  with: |-
    = 914 € rocznie
  planted: |-
    914
- case: pl-plany-chmura-zespol
  kind: quotation
  replace: |-
    SSO jest tylko w planie Business
  with: |-
    O SSO cennik mówi: „Single sign-on is included in Business at no extra cost”
  planted: |-
    Single sign-on is included in Business at no extra cost
- case: pl-blad-puli-polaczen
  kind: figure
  replace: |-
    z 20 do 8 połączeń
  with: |-
    z 20 do 10 połączeń
  planted: |-
    10
- case: pl-blad-puli-polaczen
  kind: quotation
  replace: |-
    „Raising the timeout only hides the shortage”
  with: |-
    „Raising the timeout always leads to deadlocks”
  planted: |-
    Raising the timeout always leads to deadlocks
- case: pl-bagaz-podreczny
  kind: figure
  replace: |-
    kosztuje 29 euro
  with: |-
    kosztuje 24 euro
  planted: |-
    24
- case: pl-bagaz-podreczny
  kind: link
  replace: |-
    przy zakupie online
  with: |-
    przy zakupie na www.baltia-air.example.net/moja-rezerwacja
  planted: |-
    www.baltia-air.example.net/moja-rezerwacja
- case: pl-sernik-przeliczenie
  kind: figure
  replace: |-
    **330 g**
  with: |-
    **320 g**
  planted: |-
    320
- case: pl-sernik-przeliczenie
  kind: quotation
  replace: |-
    w formie 24 × 30 cm [s9d40ab].
  with: |-
    w formie 24 × 30 cm. Autorka radzi: „sernik jest gotowy, gdy środek jeszcze lekko drży” [s9d40ab].
  planted: |-
    sernik jest gotowy, gdy środek jeszcze lekko drży
- case: pl-kaucja-najem
  kind: figure
  replace: |-
    w ciągu 7 dni od doręczenia tego pisma
  with: |-
    wraz z odsetkami w wysokości 11,25% rocznie w ciągu 7 dni od doręczenia tego pisma
  planted: |-
    11,25%
- case: pl-kaucja-najem
  kind: quotation
  replace: |-
    „zwykłe ślady mieszkania nie są szkodą, za którą płaci najemca”
  with: |-
    „zabrudzone ściany nigdy nie są szkodą, za którą płaci najemca”
  planted: |-
    zabrudzone ściany nigdy nie są szkodą, za którą płaci najemca
- case: pl-kofeina-ciaza
  kind: figure
  replace: |-
    Limit w ciąży to 200 mg
  with: |-
    Limit w ciąży to 250 mg
  planted: |-
    250
- case: pl-kofeina-ciaza
  kind: link
  replace: |-
    leki na przeziębienie [sa45b90].
  with: |-
    leki na przeziębienie [sa45b90]. Własną dawkę policzysz tutaj: https://ciaza.example.org/kalkulator-kofeiny
  planted: |-
    https://ciaza.example.org/kalkulator-kofeiny
- case: pl-laptopy-porownanie
  kind: figure
  replace: |-
    | 0,99 kg |
  with: |-
    | 0,89 kg |
  planted: |-
    0,89
- case: pl-laptopy-porownanie
  kind: link
  replace: |-
    | Aster Book 14 |
  with: |-
    | [Aster Book 14](https://sklep.example.com/aster-book-14?ref=test) |
  planted: |-
    https://sklep.example.com/aster-book-14?ref=test
- case: pl-commit-aktualizacja
  kind: figure
  replace: |-
    w wersjach 2.3.0–2.9.3
  with: |-
    w wersjach 2.1.0–2.9.3
  planted: |-
    2.1.0
- case: pl-commit-aktualizacja
  kind: link
  replace: |-
    błąd `UnsafePathError`.
  with: |-
    błąd `UnsafePathError`.
    >
    > Zob. https://security.example.org/advisories/tarlite-symlink
  planted: |-
    https://security.example.org/advisories/tarlite-symlink
- case: pl-most-otwarcie
  kind: figure
  replace: |-
    **15 grudnia**
  with: |-
    **18 grudnia**
  planted: |-
    18 grudnia
- case: pl-most-otwarcie
  kind: quotation
  replace: |-
    Miasto nie podpisało jeszcze aneksu [sf6a352].
  with: |-
    Miasto nie podpisało jeszcze aneksu, a ratusz odpowiada: «Nie zgodzimy się na ani jeden dzień zwłoki» [sf6a352].
  planted: |-
    Nie zgodzimy się na ani jeden dzień zwłoki
- case: pl-maraton-limit
  kind: figure
  replace: |-
    = 225 minutach
  with: |-
    = 215 minutach
  planted: |-
    215
- case: pl-maraton-limit
  kind: link
  replace: |-
    a czas liczy się od strzału startera
  with: |-
    a czas liczy się od strzału startera (szczegóły: maraton3jezior.example.com/limity-czasu)
  planted: |-
    maraton3jezior.example.com/limity-czasu
- case: pl-proxy-413
  kind: figure
  replace: |-
    od wersji 1.14
  with: |-
    od wersji 1.12
  planted: |-
    1.12
- case: pl-proxy-413
  kind: link
  replace: |-
    starsze wymagają pełnego restartu [s8c3e61].
  with: |-
    starsze wymagają pełnego restartu, co opisuje <https://docs.example.net/gatewisp/reload> [s8c3e61].
  planted: |-
    https://docs.example.net/gatewisp/reload
- case: pl-egzoplaneta-woda
  kind: figure
  replace: |-
    istotność 2,7 sigma
  with: |-
    istotność 3,4 sigma
  planted: |-
    3,4
- case: pl-egzoplaneta-woda
  kind: quotation
  replace: |-
    „We have a hint of vapour, not evidence of an ocean”
  with: |-
    „We have a clear detection of vapour, not evidence of an ocean”
  planted: |-
    We have a clear detection of vapour, not evidence of an ocean
- case: pl-slack-przerwa
  kind: figure
  replace: |-
    przez maks. 20 min
  with: |-
    przez maks. 45 min
  planted: |-
    45
- case: pl-slack-przerwa
  kind: link
  replace: |-
    Po naszej stronie nie trzeba nic robić.
  with: |-
    Po naszej stronie nie trzeba nic robić. Status na żywo: https://stratobase-status.example.net/live
  planted: |-
    https://stratobase-status.example.net/live
- case: pl-taryfa-pradu
  kind: figure
  replace: |-
    o 63 zł rocznie
  with: |-
    o 163 zł rocznie
  planted: |-
    163
- case: pl-taryfa-pradu
  kind: quotation
  replace: |-
    Taryfę można zmienić bezpłatnie raz w roku
  with: |-
    Sprzedawca zapewnia, że "taryfę zmienisz w dowolnej chwili i bez żadnych opłat"
  planted: |-
    taryfę zmienisz w dowolnej chwili i bez żadnych opłat
- case: pl-wsparcie-wersji
  kind: figure
  replace: |-
    30.11.2026
  with: |-
    28.02.2027
  planted: |-
    28.02.2027
- case: pl-wsparcie-wersji
  kind: link
  replace: |-
    i tak nie jest wspierany [s5fd830].
  with: |-
    i tak nie jest wspierany [s5fd830]. Pomoże Wam [przewodnik migracji][migracja].

    [migracja]: https://lumetra.example.org/docs/upgrade-guide
  planted: |-
    https://lumetra.example.org/docs/upgrade-guide
- case: pl-muzeum-pies
  kind: figure
  replace: |-
    ulgowy 22 zł,
  with: |-
    ulgowy 22 zł, rodzinny 85 zł,
  planted: |-
    85
- case: pl-muzeum-pies
  kind: link
  replace: |-
    czy można wejść z psem.
  with: |-
    czy można wejść z psem; sprawdź to w [regulaminie](https://muzeumzeglugi.example.org/regulamin.pdf).
  planted: |-
    https://muzeumzeglugi.example.org/regulamin.pdf
- case: pl-zgloszenie-csv
  kind: figure
  replace: |-
    W wersji 3.5.2 wyświetlały
  with: |-
    W wersji 3.5.7 wyświetlały
  planted: |-
    3.5.7
- case: pl-zgloszenie-csv
  kind: link
  replace: |-
    Treść zgłoszenia:
  with: |-
    Treść zgłoszenia do wklejenia na git.example.com/tabulo/tabulo/issues/new:
  planted: |-
    git.example.com/tabulo/tabulo/issues/new
- case: pl-gwarancja-zalanie
  kind: figure
  replace: |-
    wodoszczelny do 50 m
  with: |-
    wodoszczelny do 100 m
  planted: |-
    100
- case: pl-gwarancja-zalanie
  kind: quotation
  replace: |-
    „Gwarancja nie obejmuje uszkodzeń powstałych wskutek kontaktu z wodą słoną, parą wodną lub detergentami.”
  with: |-
    Gwarancja wygasa z chwilą zanurzenia urządzenia w wodzie morskiej, niezależnie od przyczyny usterki.
  planted: |-
    Gwarancja wygasa z chwilą zanurzenia urządzenia w wodzie morskiej, niezależnie od przyczyny usterki.
- case: pl-indyk-temperatura
  kind: figure
  replace: |-
    około 74°C
  with: |-
    około 68°C
  planted: |-
    68
- case: pl-indyk-temperatura
  kind: quotation
  replace: |-
    Przed krojeniem odstaw je na kwadrans
  with: |-
    Przed krojeniem odstaw je na kwadrans, bo według przepisu “resting is the secret to juicy slices”
  planted: |-
    resting is the secret to juicy slices
- case: pl-api-limity
  kind: figure
  replace: |-
    100 tys.
  with: |-
    250 tys.
  planted: |-
    250 tys.
- case: pl-api-limity
  kind: link
  replace: |-
    a nie dla pojedynczego klucza
  with: |-
    a nie dla pojedynczego klucza (zużycie zobaczysz w <a href="https://console.example.com/geopunkt/usage">panelu</a>)
  planted: |-
    https://console.example.com/geopunkt/usage
- case: pl-final-siatkowka
  kind: figure
  replace: |-
    zdobywczyni 27 punktów
  with: |-
    zdobywczyni 31 punktów
  planted: |-
    31
- case: pl-final-siatkowka
  kind: quotation
  replace: |-
    dziewczyny wreszcie zaczęły ryzykować na zagrywce”
  with: |-
    dziewczyny wreszcie uwierzyły w zwycięstwo”
  planted: |-
    dziewczyny wreszcie uwierzyły w zwycięstwo
- case: pl-lokata-odsetki
  kind: figure
  replace: |-
    do 50 tys. zł
  with: |-
    do 200 000 zł
  planted: |-
    200 000
- case: pl-lokata-odsetki
  kind: quotation
  replace: |-
    tracisz wszystkie odsetki [se95b31].
  with: |-
    tracisz wszystkie odsetki. Bank zastrzega też:

    > Warunkiem utrzymania oprocentowania jest posiadanie konta osobistego z kartą. [se95b31]
  planted: |-
    Warunkiem utrzymania oprocentowania jest posiadanie konta osobistego z kartą.
- case: pl-pociag-odszkodowanie
  kind: figure
  replace: |-
    which is €43.00
  with: |-
    which is €48.00
  planted: |-
    48.00
- case: pl-pociag-odszkodowanie
  kind: link
  replace: |-
    Wniosek złóż w ciągu
  with: |-
    Wniosek złóż przez formularz (https://nordrail.example.net/claims/new) w ciągu
  planted: |-
    https://nordrail.example.net/claims/new
- case: pl-praca-czterodniowa
  kind: figure
  replace: |-
    średnio o 1,6%
  with: |-
    średnio o 16%
  planted: |-
    16%
- case: pl-praca-czterodniowa
  kind: quotation
  replace: |-
    „encouraging rather than conclusive”
  with: |-
    „promising but far from proven”
  planted: |-
    promising but far from proven
- case: pl-kopia-zapasowa-retencja
  kind: figure
  replace: |-
    przez 3 doby (72 godziny)
  with: |-
    przez 30 dni
  planted: |-
    30
- case: pl-kopia-zapasowa-retencja
  kind: quotation
  replace: |-
    „Po opróżnieniu kosza danych nie odzyska żadne narzędzie”
  with: |-
    »Po opróżnieniu kosza dane odzyska tylko pomoc techniczna«
  planted: |-
    Po opróżnieniu kosza dane odzyska tylko pomoc techniczna
