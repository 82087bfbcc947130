- case: de2-balkonkraftwerk-amortisation
  kind: figure
  replace: |-
    = 108 € pro Jahr [
  with: |-
    = 118 € pro Jahr [
  planted: |-
    118
- case: de2-balkonkraftwerk-amortisation
  kind: link
  replace: |-
    in der Regel nichts.
  with: |-
    in der Regel nichts (siehe [Steckersolar-Rechner](https://solarrechner.example.com/balkon)).
  planted: |-
    https://solarrechner.example.com/balkon
- case: de2-postgres-verbindungen
  kind: figure
  replace: |-
    etwa 5–10 MB
  with: |-
    etwa 5–25 MB
  planted: |-
    25
- case: de2-postgres-verbindungen
  kind: quotation
  replace: |-
    Verkleinert am besten die Pools.
  with: |-
    Verkleinert am besten die Pools; das Handbuch warnt: "raising the limit only hides the real problem".
  planted: |-
    raising the limit only hides the real problem
- case: de2-kleingarten-laube
  kind: quotation
  replace: |-
    „wenn der Vorstand schriftlich zugestimmt hat“
  with: |-
    „wenn das Bauamt schriftlich zugestimmt hat“
  planted: |-
    wenn das Bauamt schriftlich zugestimmt hat
- case: de2-kleingarten-laube
  kind: figure
  replace: |-
    maximal 3,50 m
  with: |-
    maximal 3,80 m
  planted: |-
    3,80
- case: de2-nebenkosten-belegeinsicht
  kind: figure
  replace: |-
    687,40 €
  with: |-
    678,40 €
  planted: |-
    678,40
- case: de2-nebenkosten-belegeinsicht
  kind: link
  replace: |-
    > Einwendungen behalte ich mir vor,
  with: |-
    > Mein Einsichtsrecht ist unter www.mietrecht.example.net/belegeinsicht erläutert. Einwendungen behalte ich mir vor,
  planted: |-
    www.mietrecht.example.net/belegeinsicht
- case: de2-huetten-vergleich
  kind: figure
  replace: |-
    23.05.–18.10.
  with: |-
    23.05.–25.10.
  planted: |-
    25.10.
- case: de2-huetten-vergleich
  kind: link
  replace: |-
    bei der Buchung anmelden.
  with: |-
    bei der Buchung auf steinbachhaus.example.com/reservierung anmelden.
  planted: |-
    steinbachhaus.example.com/reservierung
- case: de2-dahlien-ueberwintern
  kind: figure
  replace: |-
    auf 10 cm kürzen
  with: |-
    auf 25 cm kürzen
  planted: |-
    25
- case: de2-dahlien-ueberwintern
  kind: quotation
  replace: |-
    Staudenwissen rät wegen Fäulnisgefahr davon ab.
  with: |-
    Staudenwissen schreibt: „Nasse Knollen überstehen keinen Winter.“
  planted: |-
    Nasse Knollen überstehen keinen Winter.
- case: de2-commit-tabulix
  kind: figure
  replace: |-
    vom 04.09.2025
  with: |-
    vom 09.04.2025
  planted: |-
    09.04.2025
- case: de2-commit-tabulix
  kind: link
  replace: |-
    > - Setzt jetzt Python 3.10 oder neuer voraus
  with: |-
    > - Setzt jetzt Python 3.10 oder neuer voraus
    >
    > Siehe https://tabulix.example.org/migration/v3
  planted: |-
    https://tabulix.example.org/migration/v3
- case: de2-aquarium-gallonen
  kind: figure
  replace: |-
    = 39,4 l
  with: |-
    = 49,4 l
  planted: |-
    49,4
- case: de2-aquarium-gallonen
  kind: quotation
  replace: |-
    Auch 24 Grad sind zu warm:
  with: |-
    Auch 24 Grad sind zu warm, der Ratgeber nennt Wärme “the leading killer of pet axolotls”:
  planted: |-
    the leading killer of pet axolotls
- case: de2-kogge-datierung
  kind: quotation
  replace: |-
    „almost certainly a cog“
  with: |-
    „beyond any doubt a cog“
  planted: |-
    beyond any doubt a cog
- case: de2-kogge-datierung
  kind: figure
  replace: |-
    Winter 1362/63
  with: |-
    Winter 1326/27
  planted: |-
    1326/27
- case: de2-marathon-qualizeit
  kind: figure
  replace: |-
    im Vorjahr 2:15 min
  with: |-
    im Vorjahr 2:51 min
  planted: |-
    2:51
- case: de2-marathon-qualizeit
  kind: link
  replace: |-
    vom 3. bis 14. November 2025.
  with: |-
    vom 3. bis 14. November 2025 unter <https://register.harborcitymarathon.example.com/2026>.
  planted: |-
    https://register.harborcitymarathon.example.com/2026
- case: de2-ffmpeg-ungerade-hoehe
  kind: figure
  replace: |-
    Schreib `-2` statt `-1`, dann
  with: |-
    Schreib `-2` statt `-1` (möglich seit ffmpeg 4.3), dann
  planted: |-
    4.3
- case: de2-ffmpeg-ungerade-hoehe
  kind: link
  replace: |-
    spielen das Ergebnis nicht ab.
  with: |-
    spielen das Ergebnis nicht ab. Mehr dazu im [Wiki zum Skalieren](https://wiki.example.org/ffmpeg/Scaling "Scaling").
  planted: |-
    https://wiki.example.org/ffmpeg/Scaling
- case: de2-keramik-kegel
  kind: figure
  replace: |-
    1.222 °C
  with: |-
    1.252 °C
  planted: |-
    1.252
- case: de2-keramik-kegel
  kind: quotation
  replace: |-
    Prüfe vorher deinen Ton:
  with: |-
    Die Anleitung mahnt: »Never trust the controller without a witness cone.« Prüfe vorher deinen Ton:
  planted: |-
    Never trust the controller without a witness cone.
- case: de2-chor-notenbestellung
  kind: figure
  replace: |-
    einzeln wären es 11,50 €
  with: |-
    einzeln wären es 13,90 €
  planted: |-
    13,90
- case: de2-chor-notenbestellung
  kind: link
  replace: |-
    Danke! 🎶
  with: |-
    Reinhören könnt ihr hier: https://amsel-verlag.example.com/hoerproben/missa Danke! 🎶
  planted: |-
    https://amsel-verlag.example.com/hoerproben/missa
- case: de2-inselfaehre-lastenrad
  kind: figure
  replace: |-
    23 Euro
  with: |-
    32 Euro
  planted: |-
    32
- case: de2-inselfaehre-lastenrad
  kind: quotation
  replace: |-
    allerdings nicht auf der Schnellfähre.
  with: |-
    allerdings laut Reederei „nur bei ruhiger See und freiem Deck“ und nicht auf der Schnellfähre.
  planted: |-
    nur bei ruhiger See und freiem Deck
- case: de2-schriftlizenz-logo
  kind: quotation
  replace: |-
    »a separate web licence held by the site owner«
  with: |-
    »a separate web licence held by the designer or the client«
  planted: |-
    a separate web licence held by the designer or the client
- case: de2-schriftlizenz-logo
  kind: figure
  replace: |-
    100.000 Seitenaufrufe
  with: |-
    1 Million Seitenaufrufe
  planted: |-
    1 Million
- case: de2-systemd-timer-nachholen
  kind: figure
  replace: |-
    dann nach dem nächsten Einschalten.
  with: |-
    dann spätestens 90 Sekunden nach dem nächsten Einschalten.
  planted: |-
    90
- case: de2-systemd-timer-nachholen
  kind: link
  replace: |-
    wird nur ein Lauf nachgeholt. [s0b7e65]
  with: |-
    wird nur ein Lauf nachgeholt, siehe die [Manpage][man]. [s0b7e65]

    [man]: https://man.example.net/systemd.timer.5.html
  planted: |-
    https://man.example.net/systemd.timer.5.html
- case: de2-transkription-kosten
  kind: figure
  replace: |-
    = 10,80 €
  with: |-
    = 11,80 €
  planted: |-
    11,80
- case: de2-transkription-kosten
  kind: link
  replace: |-
    | Scribello |
  with: |-
    | [Scribello](https://scribello.example.net/de/preise) |
  planted: |-
    https://scribello.example.net/de/preise
- case: de2-blutspende-tattoo
  kind: figure
  replace: |-
    **vier Monate**
  with: |-
    **zwölf Monate**
  planted: |-
    zwölf
- case: de2-blutspende-tattoo
  kind: quotation
  replace: |-
    sechs Wochen reichen also nicht. [s94b0c7]
  with: |-
    sechs Wochen reichen also nicht. Der Blutspendedienst schreibt:

    > Mit einem ärztlichen Attest kann die Wartezeit verkürzt werden. [s94b0c7]
  planted: |-
    Mit einem ärztlichen Attest kann die Wartezeit verkürzt werden.
- case: de2-issue-umlaute-export
  kind: figure
  replace: |-
    Version 5.3.7 ist
  with: |-
    Version 5.3.9 ist
  planted: |-
    5.3.9
- case: de2-issue-umlaute-export
  kind: link
  replace: |-
    Ins Issue gehören
  with: |-
    Ins Issue (anzulegen unter git.example.com/notara/notara/issues/new) gehören
  planted: |-
    git.example.com/notara/notara/issues/new
- case: de2-brueckensperrung
  kind: quotation
  replace: |-
    „Eine akute Einsturzgefahr besteht nicht, wir handeln aus Vorsicht“
  with: |-
    „Eine akute Einsturzgefahr ist nicht auszuschließen, wir handeln aus Vorsicht“
  planted: |-
    Eine akute Einsturzgefahr ist nicht auszuschließen, wir handeln aus Vorsicht
- case: de2-brueckensperrung
  kind: figure
  replace: |-
    erst im März 2027
  with: |-
    erst im März 2028
  planted: |-
    2028
- case: de2-zisterne-groesse
  kind: figure
  replace: |-
    = 4.320 Liter
  with: |-
    = 4.230 Liter
  planted: |-
    4.230
- case: de2-zisterne-groesse
  kind: link
  replace: |-
    genügt deshalb ein kleinerer Tank.
  with: |-
    genügt deshalb ein kleinerer Tank (Rechner: http://zisternenrechner.example.net/?dach=ziegel).
  planted: |-
    http://zisternenrechner.example.net/?dach=ziegel
- case: de2-filament-aussen
  kind: figure
  replace: |-
    84 %
  with: |-
    89 %
  planted: |-
    89
- case: de2-filament-aussen
  kind: quotation
  replace: |-
    verzieht sich ohne Gehäuse aber stark.
  with: |-
    verzieht sich ohne Gehäuse aber stark. PETG ist den Testern zufolge ‚der beste Kompromiss für draußen‘.
  planted: |-
    der beste Kompromiss für draußen
- case: de2-bildungsurlaub-antrag
  kind: figure
  replace: |-
    = 06.04.2026
  with: |-
    = 13.04.2026
  planted: |-
    13.04.2026
- case: de2-bildungsurlaub-antrag
  kind: quotation
  replace: |-
    Dir stehen fünf bezahlte Tage im Jahr zu.
  with: |-
    Dir stehen fünf bezahlte Tage im Jahr zu, laut Portal „unabhängig von betrieblichen Belangen“.
  planted: |-
    unabhängig von betrieblichen Belangen
- case: de2-schach-handy-karenz
  kind: quotation
  replace: |-
    „A player whose device makes any sound during play shall lose the game.“
  with: |-
    „A player whose device makes any sound during play shall lose the tournament.“
  planted: |-
    A player whose device makes any sound during play shall lose the tournament.
- case: de2-schach-handy-karenz
  kind: figure
  replace: |-
    höchstens 20 Minuten
  with: |-
    höchstens 15 Minuten
  planted: |-
    15
- case: de2-excel-plz-nullen
  kind: figure
  replace: |-
    ab Version 2309
  with: |-
    ab Version 2208
  planted: |-
    2208
- case: de2-excel-plz-nullen
  kind: link
  replace: |-
    würde nur die Anzeige ändern.
  with: |-
    würde nur die Anzeige ändern (<a href="https://support.example.com/de-de/excel/nullen">Hilfeartikel</a>).
  planted: |-
    https://support.example.com/de-de/excel/nullen
- case: de2-mauersegler-flug
  kind: figure
  replace: |-
    über 99 %
  with: |-
    über 99,7 %
  planted: |-
    99,7
- case: de2-mauersegler-flug
  kind: link
  replace: |-
    In einer Studie mit Datenloggern
  with: |-
    In einer [Studie mit Datenloggern](https://journals.example.org/ornithology/swift-flight)
  planted: |-
    https://journals.example.org/ornithology/swift-flight
