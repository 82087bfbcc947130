- case: de-fitness-kuendigung
  kind: figure
  replace: |-
    zum 31. August 2025
  with: |-
    zum 30. September 2025
  planted: |-
    30. September 2025
- case: de-fitness-kuendigung
  kind: link
  replace: |-
    Gib den Zugangschip
  with: |-
    Alternativ kündigst du unter https://kraftwerk.example.com/kuendigen. Gib den Zugangschip
  planted: |-
    https://kraftwerk.example.com/kuendigen
- case: de-cloud-teamkosten
  kind: figure
  replace: |-
    = 1.092 €
  with: |-
    = 1.192 €
  planted: |-
    1.192
- case: de-cloud-teamkosten
  kind: quotation
  replace: |-
    jeweils zuzüglich Mehrwertsteuer
  with: |-
    laut Preisseite „VAT is added at checkout for all EU customers“
  planted: |-
    VAT is added at checkout for all EU customers
- case: de-upload-413
  kind: quotation
  replace: |-
    „strongly discouraged on public servers“
  with: |-
    „a serious security risk on production servers“
  planted: |-
    a serious security risk on production servers
- case: de-upload-413
  kind: figure
  replace: |-
    nur 8 MB
  with: |-
    nur 10 MB
  planted: |-
    10 MB
- case: de-brisket-temperatur
  kind: figure
  replace: |-
    **120 °C**
  with: |-
    **140 °C**
  planted: |-
    140
- case: de-brisket-temperatur
  kind: link
  replace: |-
    anderthalb Stunden ruhen
  with: |-
    anderthalb Stunden ruhen, siehe [Garstufen-Tabelle](https://grillwissen.example.com/kerntemperatur)
  planted: |-
    https://grillwissen.example.com/kerntemperatur
- case: de-mietvertrag-hund
  kind: quotation
  replace: |-
    „Ein formularmäßiges Pauschalverbot von Hunden und Katzen benachteiligt Mieter unangemessen und ist unwirksam.“
  with: |-
    „Ein formularmäßiges Pauschalverbot von Hunden und Katzen benachteiligt Mieter unangemessen und ist ausnahmslos nichtig.“
  planted: |-
    Ein formularmäßiges Pauschalverbot von Hunden und Katzen benachteiligt Mieter unangemessen und ist ausnahmslos nichtig.
- case: de-mietvertrag-hund
  kind: figure
  replace: |-
    20.03.2013
  with: |-
    26.03.2015
  planted: |-
    26.03.2015
- case: de-flug-entschaedigung
  kind: figure
  replace: |-
    insgesamt 1.200 Euro
  with: |-
    insgesamt 1.800 Euro
  planted: |-
    1.800
- case: de-flug-entschaedigung
  kind: link
  replace: |-
    > Bitte überweisen Sie
  with: |-
    > Die Rechtslage finden Sie unter www.fluggastrechte.example.net/verspaetung. Bitte überweisen Sie
  planted: |-
    www.fluggastrechte.example.net/verspaetung
- case: de-laptop-vergleich
  kind: figure
  replace: |-
    | 1,34 kg |
  with: |-
    | 1,43 kg |
  planted: |-
    1,43
- case: de-laptop-vergleich
  kind: quotation
  replace: |-
    allerdings unter anderen Bedingungen
  with: |-
    der Tester nennt es „the best battery life in its class“
  planted: |-
    the best battery life in its class
- case: de-release-support
  kind: figure
  replace: |-
    **30.06.2026**
  with: |-
    **31.12.2026**
  planted: |-
    31.12.2026
- case: de-release-support
  kind: link
  replace: |-
    Der alte XML-Export entfällt
  with: |-
    Der alte XML-Export entfällt, siehe [Migrationsleitfaden](https://larkdb.example.org/docs/migrate-5)
  planted: |-
    https://larkdb.example.org/docs/migrate-5
- case: de-koffein-schwangerschaft
  kind: figure
  replace: |-
    = 270 mg
  with: |-
    = 240 mg
  planted: |-
    240
- case: de-koffein-schwangerschaft
  kind: quotation
  replace: |-
    Schwarztee, Cola und Schokolade musst du aber mitzählen
  with: |-
    Die Quelle betont: „Zwei Tassen täglich schaden dem Kind nicht“
  planted: |-
    Zwei Tassen täglich schaden dem Kind nicht
- case: de-commit-sicherheitsupdate
  kind: figure
  replace: |-
    (CVSS 8,1)
  with: |-
    (CVSS 9,8)
  planted: |-
    9,8
- case: de-commit-sicherheitsupdate
  kind: link
  replace: |-
    des Zielverzeichnisses schreiben.
  with: |-
    des Zielverzeichnisses schreiben.
    >
    > Siehe: https://advisories.example.net/npm/zipwright
  planted: |-
    https://advisories.example.net/npm/zipwright
- case: de-bruecke-sperrung
  kind: quotation
  replace: |-
    »Vor März 2026 wird dort kein Auto fahren«
  with: |-
    »Ab März 2026 wird der Verkehr wieder rollen«
  planted: |-
    Ab März 2026 wird der Verkehr wieder rollen
- case: de-bruecke-sperrung
  kind: figure
  replace: |-
    an 26 Querträgern
  with: |-
    an 62 Querträgern
  planted: |-
    62
- case: de-stromtarif
  kind: figure
  replace: |-
    = 190,80 €
  with: |-
    = 180,90 €
  planted: |-
    180,90
- case: de-stromtarif
  kind: link
  replace: |-
    mit zwei Wochen Frist kündbar ist
  with: |-
    mit zwei Wochen Frist kündbar ist (Wechsel über stadtwerke.example.net/tarifwechsel)
  planted: |-
    stadtwerke.example.net/tarifwechsel
- case: de-api-ratelimit
  kind: figure
  replace: |-
    ab Version 1.7
  with: |-
    ab Version 1.4
  planted: |-
    1.4
- case: de-api-ratelimit
  kind: link
  replace: |-
    bei **3.000** mit Pro
  with: |-
    bei **3.000** mit Pro (Upgrade: <https://console.example.com/geovia/billing>)
  planted: |-
    https://console.example.com/geovia/billing
- case: de-nationalpark-wanderung
  kind: figure
  replace: |-
    etwa 700 Höhenmeter
  with: |-
    etwa 950 Höhenmeter
  planted: |-
    950
- case: de-nationalpark-wanderung
  kind: link
  replace: |-
    online buchbar
  with: |-
    [online](https://permits.example.org/cedar-basin) buchbar
  planted: |-
    https://permits.example.org/cedar-basin
- case: de-slack-wartung
  kind: figure
  replace: |-
    bis 23.30 Uhr
  with: |-
    bis 22.30 Uhr
  planted: |-
    22.30
- case: de-slack-wartung
  kind: quotation
  replace: |-
    E-Mails werden zwischengespeichert
  with: |-
    Ticketa verspricht aber: „Es geht garantiert keine einzige Nachricht verloren“
  planted: |-
    Es geht garantiert keine einzige Nachricht verloren
- case: de-studie-schlaf
  kind: quotation
  replace: |-
    „should not be read as evidence that napping prevents dementia“
  with: |-
    seien „ein reiner Zufallsbefund ohne klinische Bedeutung“
  planted: |-
    ein reiner Zufallsbefund ohne klinische Bedeutung
- case: de-studie-schlaf
  kind: figure
  replace: |-
    um 27 Prozent
  with: |-
    um 41 Prozent
  planted: |-
    41
- case: de-marathon-ergebnis
  kind: figure
  replace: |-
    2:21:05
  with: |-
    2:20:15
  planted: |-
    2:20:15
- case: de-marathon-ergebnis
  kind: link
  replace: |-
    steht weiter
  with: |-
    steht weiter (alle Zeiten: https://zeitnahme.example.net/auental/2025)
  planted: |-
    https://zeitnahme.example.net/auental/2025
- case: de-issue-speicherleck
  kind: figure
  replace: |-
    etwa 35 MB
  with: |-
    etwa 350 MB
  planted: |-
    350
- case: de-issue-speicherleck
  kind: link
  replace: |-
    (Upstream-Issue #5182)
  with: |-
    ([Upstream-Fix](https://code.example.org/bundlr/pull/5190))
  planted: |-
    https://code.example.org/bundlr/pull/5190
- case: de-garantie-akku
  kind: quotation
  replace: |-
    „Wir ersetzen den Akku, wenn seine Kapazität
  with: |-
    „Wir ersetzen den Akku kostenlos und ohne Prüfung, wenn seine Kapazität
  planted: |-
    Wir ersetzen den Akku kostenlos und ohne Prüfung, wenn seine Kapazität
- case: de-garantie-akku
  kind: figure
  replace: |-
    noch keine 500 Vollladezyklen
  with: |-
    noch keine 800 Vollladezyklen
  planted: |-
    800
- case: de-exoplanet
  kind: figure
  replace: |-
    **48 Lichtjahre**
  with: |-
    **124 Lichtjahre**
  planted: |-
    124
- case: de-exoplanet
  kind: quotation
  replace: |-
    hält Sternflecken für eine mögliche Erklärung
  with: |-
    nennt das Signal ‚nichts als ein Artefakt der Sternaktivität‘
  planted: |-
    nichts als ein Artefakt der Sternaktivität
- case: de-pizzateig
  kind: figure
  replace: |-
    = 975 ml
  with: |-
    = 875 ml
  planted: |-
    875
- case: de-pizzateig
  kind: link
  replace: |-
    Nimm das Rezept
  with: |-
    Nimm das [Rezept](https://kochen.example.com/rezepte/pizza-napoletana)
  planted: |-
    https://kochen.example.com/rezepte/pizza-napoletana
- case: de-backup-aufbewahrung
  kind: quotation
  replace: |-
    "Pruning is permanent and cannot be undone by any means."
  with: |-
    "Pruned data can only be recovered by our support team."
  planted: |-
    Pruned data can only be recovered by our support team.
- case: de-backup-aufbewahrung
  kind: figure
  replace: |-
    72 Stunden (3 Tage)
  with: |-
    96 Stunden (4 Tage)
  planted: |-
    96
- case: de-schweiz-bahnpass
  kind: figure
  replace: |-
    526 CHF
  with: |-
    562 CHF
  planted: |-
    562
- case: de-schweiz-bahnpass
  kind: quotation
  replace: |-
    das gilt für alle unter 16 Jahren [s70b5f1].
  with: |-
    der Anbieter schreibt dazu [s70b5f1]:

    > Kinder fahren auch auf sämtlichen Bergbahnen kostenlos mit. [s70b5f1]
  planted: |-
    Kinder fahren auch auf sämtlichen Bergbahnen kostenlos mit.
- case: de-quartalszahlen
  kind: figure
  replace: |-
    **1,24 Mrd. US-Dollar**
  with: |-
    **1,42 Mrd. US-Dollar**
  planted: |-
    1,42
- case: de-quartalszahlen
  kind: quotation
  replace: |-
    „We expect demand to stay soft in Europe well into next year“
  with: |-
    „We expect demand to collapse in Europe early next year“
  planted: |-
    We expect demand to collapse in Europe early next year
- case: de-router-reset
  kind: figure
  replace: |-
    **12 Sekunden**
  with: |-
    **30 Sekunden**
  planted: |-
    30
- case: de-router-reset
  kind: link
  replace: |-
    vom Aufkleber an
  with: |-
    vom Aufkleber an; das Handbuch liegt unter `https://downloads.example.net/netlio/r60.pdf`
  planted: |-
    https://downloads.example.net/netlio/r60.pdf
- case: de-bildungsurlaub
  kind: figure
  replace: |-
    spätestens 6 Wochen
  with: |-
    spätestens 8 Wochen
  planted: |-
    8 Wochen
- case: de-bildungsurlaub
  kind: quotation
  replace: |-
    Dein Gehalt läuft weiter;
  with: |-
    Im Ratgeber heißt es „full pay is guaranteed by federal law“;
  planted: |-
    full pay is guaranteed by federal law
