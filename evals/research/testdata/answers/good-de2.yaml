name: de2-balkonkraftwerk-amortisation
has: [arithmetic]
question: |
  Ich kann ein Balkonkraftwerk für 540 € bekommen und zahle 36 Cent pro kWh. Es käme senkrecht ans Südgeländer. Nach wie vielen Jahren hat sich das gerechnet?
sources:
  - id: s3a91c4
    url: https://energieberatung.example.org/steckersolar/ertrag
    title: Was bringt Steckersolar wirklich? | Energieberatung
    text: |
      Der Ertrag hängt vor allem von Ausrichtung und Neigung ab. Zwei Module mit zusammen 860 Wp liefern senkrecht an einem unverschatteten Südbalkon rund 600 kWh im Jahr. Um 30 Grad angewinkelt sind es etwa 820 kWh, senkrecht nach Osten nur 430 kWh. Ohne Speicher verbraucht ein typischer Haushalt etwa 50 Prozent des erzeugten Stroms selbst. Der Rest fließt in der Regel ohne Vergütung ins Netz. Die Module halten 20 Jahre und länger, der Wechselrichter muss meist nach 10 bis 15 Jahren ersetzt werden.
    notes:
      - claim: |
          Zwei Module mit zusammen 860 Wp liefern senkrecht am unverschatteten Südbalkon rund 600 kWh im Jahr.
        quote: |
          Zwei Module mit zusammen 860 Wp liefern senkrecht an einem unverschatteten Südbalkon rund 600 kWh im Jahr.
      - claim: |
          Ohne Speicher liegt der Eigenverbrauch bei etwa 50 Prozent; der Rest wird in der Regel nicht vergütet.
        quote: |
          Ohne Speicher verbraucht ein typischer Haushalt etwa 50 Prozent des erzeugten Stroms selbst. Der Rest fließt in der Regel ohne Vergütung ins Netz.
      - claim: |
          Der Wechselrichter hält meist 10 bis 15 Jahre.
        quote: |
          der Wechselrichter muss meist nach 10 bis 15 Jahren ersetzt werden
answer: |
  Nach **etwa fünf Jahren**, sofern dein Set rund 860 Wp hat und der Balkon unverschattet ist. Dann liefert es senkrecht nach Süden rund 600 kWh im Jahr, von denen ein typischer Haushalt ohne Speicher etwa die Hälfte selbst nutzt. [s3a91c4]

  - Eigenverbrauch: 600 kWh × 50 % = 300 kWh pro Jahr [s3a91c4]
  - Ersparnis: 300 kWh × 0,36 €/kWh = 108 € pro Jahr [s3a91c4]
  - Amortisation: 540 € ÷ 108 € pro Jahr = 5 Jahre [s3a91c4]

  Für den eingespeisten Rest bekommst du in der Regel nichts. Ein neuer Wechselrichter wird meist erst nach 10 bis 15 Jahren fällig. [s3a91c4]
---
name: de2-postgres-verbindungen
has: [code]
question: |
  Seit wir auf 8 Worker mit je 20 Verbindungen im Pool hochgegangen sind, meldet Postgres „FATAL: sorry, too many clients already“. Was tun?
sources:
  - id: s7be210
    url: https://dbhandbook.example.com/postgres/connections
    title: Connection limits | The DB Handbook
    text: |
      PostgreSQL rejects new sessions with "sorry, too many clients already" once max_connections is reached. The default is typically 100, of which 3 slots are reserved for superusers. To see who holds the slots, run SELECT state, count(*) FROM pg_stat_activity GROUP BY state; and look for idle sessions. You can raise the limit with ALTER SYSTEM SET max_connections = 200; but the change only takes effect after a server restart. Each backend uses roughly 5 to 10 MB of memory, so shrinking application pools is usually the better fix. This page was tested against versions 14 through 17.
    notes:
      - claim: |
          Der Fehler erscheint, wenn max_connections erreicht ist; Standard sind meist 100, davon 3 für Superuser.
        quote: |
          PostgreSQL rejects new sessions with "sorry, too many clients already" once max_connections is reached. The default is typically 100, of which 3 slots are reserved for superusers.
      - claim: |
          Die Belegung zeigt eine Abfrage auf pg_stat_activity.
        quote: |
          run SELECT state, count(*) FROM pg_stat_activity GROUP BY state; and look for idle sessions
      - claim: |
          Das Limit lässt sich per ALTER SYSTEM erhöhen, was einen Neustart erfordert.
        quote: |
          You can raise the limit with ALTER SYSTEM SET max_connections = 200; but the change only takes effect after a server restart.
      - claim: |
          Jede Verbindung braucht etwa 5 bis 10 MB Speicher; kleinere Pools sind meist die bessere Lösung.
        quote: |
          Each backend uses roughly 5 to 10 MB of memory, so shrinking application pools is usually the better fix.
answer: |
  Verkleinert am besten die Pools. Eure Worker können 8 × 20 = 160 Verbindungen öffnen, `max_connections` steht aber standardmäßig meist auf 100, und 3 Plätze davon sind für Superuser reserviert. [s7be210]

  So seht ihr, wie viele Sitzungen nur untätig herumliegen: [s7be210]

  ```sql
  SELECT state, count(*) FROM pg_stat_activity GROUP BY state;
  ```

  Braucht ihr wirklich alle, erhöht das Limit und startet den Server anschließend neu: [s7be210]

  ```sql
  ALTER SYSTEM SET max_connections = 200;
  ```

  Rechnet dabei mit etwa 5–10 MB Arbeitsspeicher je Verbindung. [s7be210]
---
name: de2-kleingarten-laube
has: [quotation]
question: |
  Wie groß darf die Laube im Kleingarten sein, und zählt die überdachte Terrasse mit? Bitte mit Wortlaut aus der Gartenordnung des Stadtverbands Lindenau.
sources:
  - id: sc04d7e
    url: https://gartenfreunde-lindenau.example.org/gartenordnung
    title: Gartenordnung | Stadtverband der Gartenfreunde Lindenau
    text: |
      § 6 Bauten. (1) Je Parzelle ist eine Laube zulässig, deren Grundfläche samt überdachtem Freisitz 24 Quadratmeter nicht überschreiten darf. (2) Die Firsthöhe ist auf 3,50 Meter begrenzt. (3) Mit dem Bau darf erst begonnen werden, wenn der Vorstand schriftlich zugestimmt hat. (4) Ein Gewächshaus bis 8 Quadratmeter bleibt außer Ansatz, solange es allein dem Anbau dient. § 7 Hecken. An den Hauptwegen sind Hecken auf 1,20 Meter zu halten. Beschlossen von der Delegiertenversammlung am 18. März 2023; die Fassung von 2009 tritt außer Kraft.
    notes:
      - claim: |
          Nach § 6 Abs. 1 darf die Laube samt überdachtem Freisitz höchstens 24 m² Grundfläche haben.
        quote: |
          § 6 Bauten. (1) Je Parzelle ist eine Laube zulässig, deren Grundfläche samt überdachtem Freisitz 24 Quadratmeter nicht überschreiten darf.
      - claim: |
          Der First darf höchstens 3,50 m hoch sein.
        quote: |
          Die Firsthöhe ist auf 3,50 Meter begrenzt.
      - claim: |
          Vor Baubeginn ist die schriftliche Zustimmung des Vorstands nötig.
        quote: |
          Mit dem Bau darf erst begonnen werden, wenn der Vorstand schriftlich zugestimmt hat.
answer: |
  Höchstens **24 m²**, und die überdachte Terrasse zählt mit. Nach § 6 Abs. 1 der Gartenordnung ist je Parzelle eine Laube zulässig, „deren Grundfläche samt überdachtem Freisitz 24 Quadratmeter nicht überschreiten darf“. [sc04d7e]

  Der First darf maximal 3,50 m hoch sein. Anfangen darfst du erst, „wenn der Vorstand schriftlich zugestimmt hat“. [sc04d7e]
---
name: de2-nebenkosten-belegeinsicht
has: [draft, dates]
question: |
  Meine Nebenkostenabrechnung für 2024 kam am 14.10.2025, ich soll 687,40 € nachzahlen. Darf ich die Belege sehen? Schreib mir bitte eine kurze Mail an die Hausverwaltung.
sources:
  - id: s51f8a3
    url: https://mieterhilfe.example.org/betriebskosten/belege
    title: Belegeinsicht bei den Betriebskosten | Mieterhilfe
    text: |
      Im Schnitt zahlen Mieterhaushalte in unserer Beratung 2,51 Euro Betriebskosten je Quadratmeter und Monat. Wer an seiner Abrechnung zweifelt, darf alle zugrunde liegenden Rechnungen, Verträge und Zahlungsbelege einsehen. Vermieter dürfen die Unterlagen auch elektronisch bereitstellen. Solange die verlangte Einsicht verweigert wird, kann die Nachzahlung zurückbehalten werden. Einwendungen müssen binnen zwölf Monaten nach Zugang der Abrechnung beim Vermieter sein. Für Kopien werden häufig 25 Cent je Seite verlangt. Unsere Sprechstunde findet dienstags von 16 bis 18 Uhr statt.
    notes:
      - claim: |
          Mieter dürfen Rechnungen, Verträge und Zahlungsbelege einsehen; die Bereitstellung darf elektronisch erfolgen.
        quote: |
          darf alle zugrunde liegenden Rechnungen, Verträge und Zahlungsbelege einsehen. Vermieter dürfen die Unterlagen auch elektronisch bereitstellen.
      - claim: |
          Bei verweigerter Einsicht darf die Nachzahlung zurückbehalten werden.
        quote: |
          Solange die verlangte Einsicht verweigert wird, kann die Nachzahlung zurückbehalten werden.
      - claim: |
          Die Frist für Einwendungen beträgt zwölf Monate ab Zugang.
        quote: |
          Einwendungen müssen binnen zwölf Monaten nach Zugang der Abrechnung beim Vermieter sein.
answer: |
  Ja, du darfst Rechnungen, Verträge und Zahlungsbelege einsehen. Solange dir das verweigert wird, kannst du die Nachzahlung zurückbehalten. Für Einwendungen hast du ab Zugang 12 Monate Zeit. [s51f8a3]

  Vorschlag für die Mail:

  > **Betreff:** Belegeinsicht zur Nebenkostenabrechnung 2024
  >
  > Sehr geehrte Damen und Herren,
  >
  > Ihre Abrechnung mit einer Nachforderung von 687,40 € habe ich am 14. Oktober 2025 erhalten. Um sie prüfen zu können, bitte ich um Einsicht in alle zugrunde liegenden Rechnungen, Verträge und Zahlungsbelege. Bitte nennen Sie mir einen Termin oder stellen Sie mir die Unterlagen elektronisch bereit.
  >
  > Einwendungen behalte ich mir vor, ebenso, die Nachzahlung zurückzubehalten, falls mir die Einsicht nicht gewährt wird.
  >
  > Mit freundlichen Grüßen
  > [Name, Anschrift]
---
name: de2-huetten-vergleich
has: [table, dates]
question: |
  Rotkarhütte oder Steinbachhaus für eine Übernachtung Anfang Oktober mit Hund? Vergleich mir bitte Preis, Zustieg und Saison.
sources:
  - id: s9d22b6
    url: https://rotkarhuette.example.com/infos
    title: Preise und Zustieg | Rotkarhütte
    text: |
      Grüß Gott auf der Rotkarhütte! Wir haben 2026 vom 13. Juni bis 27. September geöffnet. Der Zustieg vom Parkplatz Klammbrücke dauert 3,5 Stunden bei 1.180 Höhenmetern. Ein Platz im Matratzenlager kostet 29 Euro, ein Bett im Zimmer 44 Euro. Halbpension bieten wir für 42 Euro an. Hunde können bei uns leider nicht übernachten. Wir haben 64 Schlafplätze, bitte bringt einen Hüttenschlafsack mit. Kartenzahlung ist wegen des schwachen Empfangs nicht möglich. Hüttenruhe ist ab 22 Uhr.
    notes:
      - claim: |
          Die Rotkarhütte ist 2026 vom 13. Juni bis 27. September geöffnet.
        quote: |
          Wir haben 2026 vom 13. Juni bis 27. September geöffnet.
      - claim: |
          Zustieg zur Rotkarhütte: 3,5 Stunden und 1.180 Höhenmeter; das Lager kostet 29 Euro.
        quote: |
          Der Zustieg vom Parkplatz Klammbrücke dauert 3,5 Stunden bei 1.180 Höhenmetern. Ein Platz im Matratzenlager kostet 29 Euro
      - claim: |
          Auf der Rotkarhütte dürfen Hunde nicht übernachten.
        quote: |
          Hunde können bei uns leider nicht übernachten.
  - id: s08e5f1
    url: https://alpinehuts.example.net/steinbachhaus
    title: Steinbachhaus | Alpine Hut Guide
    text: |
      Built in 1908 and extended in 2017, the Steinbachhaus sits at 1,845 m on a sunny shelf above the tree line. The 2026 season runs from May 23 to October 18. Allow 2.5 hours for the 790 m climb from the valley. Dormitory places cost €26 and private rooms €48 per person. Dogs are welcome in private rooms only, for €12 a night, and must be announced when booking. Breakfast is served from 6:30 and a three-minute shower costs €4.
    notes:
      - claim: |
          Das Steinbachhaus ist 2026 vom 23. Mai bis 18. Oktober geöffnet.
        quote: |
          The 2026 season runs from May 23 to October 18.
      - claim: |
          Zustieg zum Steinbachhaus: 2,5 Stunden und 790 Höhenmeter.
        quote: |
          Allow 2.5 hours for the 790 m climb from the valley.
      - claim: |
          Das Lager kostet 26 €, das Zimmer 48 € pro Person; Hunde dürfen nach Anmeldung für 12 € pro Nacht nur ins Zimmer.
        quote: |
          Dormitory places cost €26 and private rooms €48 per person. Dogs are welcome in private rooms only, for €12 a night, and must be announced when booking.
answer: |
  Nimm das **Steinbachhaus**: Es hat Anfang Oktober noch offen und nimmt Hunde auf. [s08e5f1] Die Rotkarhütte ist dann schon geschlossen. [s9d22b6]

  | Hütte | Saison 2026 | Zustieg | Lager | Hund |
  |---|---|---|---|---|
  | Steinbachhaus | 23.05.–18.10. | 2,5 Std., 790 Hm | 26 € | nur im Zimmer, 12 € pro Nacht [s08e5f1] |
  | Rotkarhütte | 13.06.–27.09. | 3,5 Std., 1.180 Hm | 29 € | keine Übernachtung [s9d22b6] |

  Mit Hund brauchst du also ein Zimmer für 48 € pro Person und musst ihn bei der Buchung anmelden. [s08e5f1]
---
name: de2-dahlien-ueberwintern
has: [list, units]
question: |
  Wie überwintere ich Dahlienknollen richtig, und soll ich sie vorher abwaschen?
sources:
  - id: s6c7a09
    url: https://staudenwissen.example.org/dahlien/winter
    title: Dahlien einlagern | Staudenwissen
    text: |
      Dahlien stammen aus Mexiko und vertragen keinen Bodenfrost. Nach der ersten Frostnacht kürzt man die Stängel auf 10 Zentimeter und hebt die Knollen mit der Grabegabel heraus. Die Erde wird nur abgeschüttelt, denn Waschen fördert Fäulnis. Danach trocknen die Knollen drei Tage kopfüber an einem luftigen Platz. Gelagert wird dunkel in Kisten mit Sand bei 4 bis 8 Grad. Ab Ende April kommen sie wieder ins Beet, mit 60 Zentimetern Abstand zueinander.
    notes:
      - claim: |
          Nach dem ersten Frost die Stängel auf 10 cm kürzen und die Knollen ausgraben.
        quote: |
          Nach der ersten Frostnacht kürzt man die Stängel auf 10 Zentimeter und hebt die Knollen mit der Grabegabel heraus.
      - claim: |
          Staudenwissen rät vom Waschen ab, weil es Fäulnis fördere.
        quote: |
          Die Erde wird nur abgeschüttelt, denn Waschen fördert Fäulnis.
      - claim: |
          Drei Tage kopfüber trocknen, dann dunkel in Sand bei 4 bis 8 Grad lagern.
        quote: |
          Danach trocknen die Knollen drei Tage kopfüber an einem luftigen Platz. Gelagert wird dunkel in Kisten mit Sand bei 4 bis 8 Grad.
  - id: se13b58
    url: https://dahliagrowers.example.net/storage
    title: Storing tubers | Dahlia Growers Circle
    text: |
      Our members lift more than 3,000 clumps every fall, and most of the losses we see come from neglect in January. We recommend hosing off all soil, because it hides slugs and damaged tissue. Label each clump right away. Check stored tubers every four weeks and discard any that have turned soft. A single clump can yield 5 to 12 divisions in spring, provided that each has an eye. Our annual tuber sale takes place on April 11.
    notes:
      - claim: |
          Der Dahlia Growers Circle empfiehlt, alle Erde abzuspritzen, weil sie Schnecken und Schäden verdeckt.
        quote: |
          We recommend hosing off all soil, because it hides slugs and damaged tissue.
      - claim: |
          Alle vier Wochen kontrollieren und weiche Knollen entsorgen.
        quote: |
          Check stored tubers every four weeks and discard any that have turned soft.
answer: |
  Lagere die Knollen dunkel in Sand bei 4–8 °C. [s6c7a09]

  1. Nach der ersten Frostnacht die Stängel auf 10 cm kürzen und die Knollen ausgraben. [s6c7a09]
  2. Drei Tage kopfüber an einem luftigen Platz trocknen lassen, dann einlagern. [s6c7a09]
  3. Alle vier Wochen nachsehen und weiche Knollen wegwerfen. [se13b58]

  Beim Waschen widersprechen sich die Quellen: Staudenwissen rät wegen Fäulnisgefahr davon ab. [s6c7a09] Der Dahlia Growers Circle empfiehlt dagegen, die Erde abzuspritzen, weil sie Schnecken und Schadstellen verdeckt. [se13b58]
---
name: de2-commit-tabulix
has: [draft, code, dates]
question: |
  Ich hebe tabulix von 2.8.1 auf 3.2.0 an. Was muss ich anpassen? Und formulier mir eine deutsche Commit-Message dazu.
sources:
  - id: s2fa6d0
    url: https://tabulix.example.org/changelog
    title: Changelog | tabulix
    text: |
      3.2.0 (2025-09-04)

      - Fixed a memory leak when reading workbooks with more than 50,000 rows.
      - Added support for frozen panes (#1184).

      3.1.0 (2025-06-17)

      - CSV export is about 18% faster.

      3.0.0 (2025-03-02)

      - Breaking: read_sheet() has been renamed to load_sheet().
      - Breaking: Python 3.10 or newer is now required.

      Upgrade with pip install tabulix==3.2.0. The 2.x line will receive security fixes until the end of 2025 and no new features.
    notes:
      - claim: |
          Version 3.2.0 vom 4. September 2025 behebt ein Speicherleck bei Arbeitsmappen mit über 50.000 Zeilen.
        quote: |
          3.2.0 (2025-09-04) - Fixed a memory leak when reading workbooks with more than 50,000 rows.
      - claim: |
          Seit 3.0.0 heißt read_sheet() load_sheet(), und Python 3.10 oder neuer ist nötig.
        quote: |
          3.0.0 (2025-03-02) - Breaking: read_sheet() has been renamed to load_sheet(). - Breaking: Python 3.10 or newer is now required.
      - claim: |
          Das Upgrade erfolgt mit pip.
        quote: |
          Upgrade with pip install tabulix==3.2.0.
answer: |
  Ersetze `read_sheet()` durch `load_sheet()` und stelle sicher, dass mindestens Python 3.10 läuft; beides gilt seit Version 3.0.0. Das Upgrade selbst: [s2fa6d0]

  ```bash
  pip install tabulix==3.2.0
  ```

  Commit-Message:

  > tabulix von 2.8.1 auf 3.2.0 anheben
  >
  > Die Version vom 04.09.2025 behebt ein Speicherleck beim Lesen von Arbeitsmappen mit mehr als 50.000 Zeilen.
  >
  > - Aufrufe von read_sheet() auf load_sheet() umgestellt
  > - Setzt jetzt Python 3.10 oder neuer voraus
---
name: de2-aquarium-gallonen
has: [arithmetic, units]
question: |
  Reicht mein 112-Liter-Becken für zwei Axolotl? Im Sommer hat das Wasser bei mir bis zu 24 Grad.
sources:
  - id: sb8437c
    url: https://amphibiancare.example.com/axolotl/housing
    title: Housing axolotls | Amphibian Care
    text: |
      Adults reach 9 to 12 inches and can live for 15 years, so plan for a permanent setup. A pair needs at least 40 US gallons (one gallon is 3.785 liters), and floor space matters more than height. Keep the water between 60 and 64 °F (16 to 18 °C). Prolonged temperatures above 72 °F (22 °C) cause stress and fungal infections. Avoid gravel, which is easily swallowed, and change 25 percent of the water every week. Cycling a new tank takes about six weeks.
    notes:
      - claim: |
          Ein Paar braucht mindestens 40 US-Gallonen (1 Gallone = 3,785 Liter); Grundfläche zählt mehr als Höhe.
        quote: |
          A pair needs at least 40 US gallons (one gallon is 3.785 liters), and floor space matters more than height.
      - claim: |
          Das Wasser sollte 16 bis 18 °C haben; längere Zeit über 22 °C führt zu Stress und Pilzinfektionen.
        quote: |
          Keep the water between 60 and 64 °F (16 to 18 °C). Prolonged temperatures above 72 °F (22 °C) cause stress and fungal infections.
answer: |
  Nein, das Becken ist zu klein. Zwei Tiere brauchen mindestens 40 US-Gallonen, also 40 × 3,785 l = 151,4 l. Dir fehlen 151,4 l − 112 l = 39,4 l. Achte bei einem neuen Becken mehr auf die Grundfläche als auf die Höhe. [sb8437c]

  Auch 24 Grad sind zu warm: Empfohlen werden 16 bis 18 °C, und längere Phasen über 22 °C verursachen Stress und Pilzinfektionen. [sb8437c]
---
name: de2-kogge-datierung
has: [quotation, dates]
question: |
  Wie alt ist das Wrack, das im Hafen von Norrvik gefunden wurde, und ist es sicher eine Kogge?
sources:
  - id: s40c9ee
    url: https://maritimemuseum.example.org/news/norrvik-wreck
    title: Norrvik wreck dated | Maritime Museum
    text: |
      Dredging crews struck the wreck on 7 May 2024 at a depth of 6 metres. Tree-ring analysis of 14 samples shows that the oak was felled in the winter of 1362/63. The surviving hull is 19.5 metres long. In its interim report the excavation team calls the vessel "almost certainly a cog", pointing to its flat bottom and straight stem. Some 340 objects have been recovered, among them leather shoes and barrel staves. Conservation is expected to take eight years.
    notes:
      - claim: |
          Laut Jahrringanalyse von 14 Proben wurde das Eichenholz im Winter 1362/63 gefällt.
        quote: |
          Tree-ring analysis of 14 samples shows that the oak was felled in the winter of 1362/63.
      - claim: |
          Das Grabungsteam hält das Schiff wegen des flachen Bodens und geraden Stevens fast sicher für eine Kogge.
        quote: |
          In its interim report the excavation team calls the vessel "almost certainly a cog", pointing to its flat bottom and straight stem.
  - id: sd7715a
    url: https://archaeologie-journal.example.net/norrvik
    title: Streit um ein Wrack | Archäologie-Journal
    text: |
      Kaum ein Fund hat die Fachwelt 2025 so beschäftigt wie das Schiff von Norrvik. Auf einer Tagung mit 120 Teilnehmenden regte sich nun Widerspruch. Das Institut für Küstenarchäologie nennt die Zuordnung „verfrüht, solange das Heck nicht freigelegt ist“. Die Datierung des Holzes zweifelt es dagegen nicht an. Die nächste Tauchkampagne soll im Juni 2026 beginnen und sich dem Heck widmen. Die Kosten von 1,4 Millionen Euro teilen sich Stadt und Hafenbetreiber.
    notes:
      - claim: |
          Das Institut für Küstenarchäologie hält die Zuordnung als Kogge für verfrüht, akzeptiert aber die Datierung.
        quote: |
          Das Institut für Küstenarchäologie nennt die Zuordnung „verfrüht, solange das Heck nicht freigelegt ist“. Die Datierung des Holzes zweifelt es dagegen nicht an.
      - claim: |
          Das Heck soll ab Juni 2026 untersucht werden.
        quote: |
          Die nächste Tauchkampagne soll im Juni 2026 beginnen und sich dem Heck widmen.
answer: |
  Das Wrack stammt aus dem 14. Jahrhundert: Sein Eichenholz wurde laut Jahrringanalyse im Winter 1362/63 gefällt. [s40c9ee]

  Der Schiffstyp ist umstritten. Für das Grabungsteam ist es wegen des flachen Bodens und des geraden Stevens „almost certainly a cog“, also fast sicher eine Kogge. [s40c9ee] Das Institut für Küstenarchäologie akzeptiert zwar die Datierung, hält die Zuordnung aber für „verfrüht, solange das Heck nicht freigelegt ist“. Das Heck soll ab Juni 2026 untersucht werden. [sd7715a]
---
name: de2-marathon-qualizeit
has: [table, dates]
question: |
  Ich bin am Renntag 47, männlich, und bin im April 2025 eine 3:18:40 gelaufen. Reicht das für den Harbor City Marathon 2026, und wann ist die Anmeldung?
sources:
  - id: s1e6b93
    url: https://harborcitymarathon.example.com/qualify
    title: Qualifying standards 2026 | Harbor City Marathon
    text: |
      Standards are based on your age on race day.

      | Age | Men | Women |
      |---|---|---|
      | 40-44 | 3:10:00 | 3:40:00 |
      | 45-49 | 3:20:00 | 3:50:00 |
      | 50-54 | 3:30:00 | 4:00:00 |

      Times must have been run on a certified course on or after September 1, 2024. Registration is open November 3-14, 2025. Meeting the standard does not guarantee entry: last year runners had to be 2 minutes 15 seconds faster than their standard. The field is capped at 22,000 and the fee is $215.
    notes:
      - claim: |
          Die Norm für 45- bis 49-Jährige beträgt 3:20:00 bei Männern und 3:50:00 bei Frauen.
        quote: |
          | 45-49 | 3:20:00 | 3:50:00 |
      - claim: |
          Die Zeit muss ab dem 1. September 2024 auf zertifizierter Strecke gelaufen worden sein.
        quote: |
          Times must have been run on a certified course on or after September 1, 2024.
      - claim: |
          Die Anmeldung läuft vom 3. bis 14. November 2025.
        quote: |
          Registration is open November 3-14, 2025.
      - claim: |
          Die Norm garantiert keinen Startplatz; im Vorjahr musste man 2 Minuten 15 Sekunden schneller sein.
        quote: |
          Meeting the standard does not guarantee entry: last year runners had to be 2 minutes 15 seconds faster than their standard.
answer: |
  Die Norm hast du erfüllt, sofern die Strecke zertifiziert war. Ein Startplatz ist damit aber nicht garantiert, und im Vorjahr hätte dein Puffer nicht gereicht. Die Anmeldung läuft vom 3. bis 14. November 2025. [s1e6b93]

  | Kriterium | Verlangt | Bei dir |
  |---|---|---|
  | Norm Männer 45–49 | 3:20:00 | 3:18:40 [s1e6b93] |
  | Datum des Laufs | ab 01.09.2024 | April 2025 [s1e6b93] |
  | Puffer zur Norm | im Vorjahr 2:15 min | 3:20:00 − 3:18:40 = 1:20 min [s1e6b93] |

  Welcher Puffer für 2026 nötig sein wird, geht aus den Notizen nicht hervor. [open]
---
name: de2-ffmpeg-ungerade-hoehe
has: [code]
question: |
  ffmpeg bricht mit „height not divisible by 2 (1280x853)“ ab, wenn ich mein Zeitraffervideo mit scale=1280:-1 verkleinere. Wie behebe ich das?
sources:
  - id: sa5d384
    url: https://videorecipes.example.net/ffmpeg/even-dimensions
    title: Odd dimensions and libx264 | Video Recipes
    text: |
      With the yuv420p pixel format, libx264 needs both width and height to be even, because color is stored in blocks of 2x2 pixels. A value of -1 in the scale filter keeps the aspect ratio but may produce an odd number. Use -2 instead, which rounds to an even one: ffmpeg -i in.mp4 -vf "scale=1280:-2" -c:v libx264 out.mp4. Switching to yuv444p also avoids the error, but many phones and TVs cannot play the result. The default CRF is 23; we tested these commands with versions 6.1 and 7.0.
    notes:
      - claim: |
          libx264 braucht bei yuv420p gerade Maße, weil Farbe in Blöcken von 2×2 Pixeln gespeichert wird.
        quote: |
          With the yuv420p pixel format, libx264 needs both width and height to be even, because color is stored in blocks of 2x2 pixels.
      - claim: |
          -1 kann eine ungerade Höhe ergeben; -2 rundet auf eine gerade Zahl.
        quote: |
          A value of -1 in the scale filter keeps the aspect ratio but may produce an odd number. Use -2 instead, which rounds to an even one: ffmpeg -i in.mp4 -vf "scale=1280:-2" -c:v libx264 out.mp4.
      - claim: |
          yuv444p vermeidet den Fehler, läuft aber auf vielen Handys und Fernsehern nicht.
        quote: |
          Switching to yuv444p also avoids the error, but many phones and TVs cannot play the result.
answer: |
  Schreib `-2` statt `-1`, dann rundet ffmpeg die Höhe auf eine gerade Zahl: [sa5d384]

  ```bash
  ffmpeg -i in.mp4 -vf "scale=1280:-2" -c:v libx264 out.mp4
  ```

  Die Meldung „height not divisible by 2“ kommt, weil libx264 bei `yuv420p` Farbe in Blöcken von 2×2 Pixeln speichert und deine 853 Pixel Höhe ungerade sind. Mit `yuv444p` verschwindet der Fehler zwar auch, aber viele Handys und Fernseher spielen das Ergebnis nicht ab. [sa5d384]
---
name: de2-keramik-kegel
has: [table, units]
question: |
  Auf meiner amerikanischen Glasur steht „Cone 6“, beim Schrühbrand „Cone 06“. Ist das dasselbe? Mein Ofen zeigt nur Celsius und schafft 1.280 Grad.
sources:
  - id: s77f0b2
    url: https://claystudio.example.com/firing/cones
    title: Reading cone numbers | Clay Studio
    text: |
      A leading zero works like a minus sign, so cone 06 is far cooler than cone 6. The values below assume a final ramp of 60 °C per hour.

      | Cone | °F | °C | Typical use |
      |---|---|---|---|
      | 06 | 1828 | 998 | bisque |
      | 6 | 2232 | 1222 | mid-fire stoneware glaze |
      | 10 | 2345 | 1285 | high-fire porcelain |

      Earthenware fired to cone 6 can melt and ruin your shelves. Elements typically last 100 to 150 glaze firings. Do not open the kiln above 200 °F.
    notes:
      - claim: |
          Kegel 06 ist viel kühler als Kegel 6; die Werte gelten für zuletzt 60 °C Anstieg pro Stunde.
        quote: |
          A leading zero works like a minus sign, so cone 06 is far cooler than cone 6. The values below assume a final ramp of 60 °C per hour.
      - claim: |
          Kegel 06 entspricht 998 °C (1828 °F, Schrühbrand), Kegel 6 entspricht 1222 °C (2232 °F, Steinzeugglasur).
        quote: |
          | 06 | 1828 | 998 | bisque | | 6 | 2232 | 1222 | mid-fire stoneware glaze |
      - claim: |
          Irdenware kann bei Kegel 6 schmelzen und die Ofenplatten ruinieren.
        quote: |
          Earthenware fired to cone 6 can melt and ruin your shelves.
answer: |
  Nein. Die führende Null wirkt wie ein Minuszeichen, Kegel 06 ist also viel kühler als Kegel 6. Dein Ofen schafft mit 1.280 °C beide. [s77f0b2]

  | Kegel | Celsius | Fahrenheit | Verwendung |
  |---|---|---|---|
  | 06 | 998 °C | 1.828 °F | Schrühbrand [s77f0b2] |
  | 6 | 1.222 °C | 2.232 °F | Glasurbrand für Steinzeug [s77f0b2] |

  Die Werte gelten, wenn du zum Schluss mit 60 °C pro Stunde aufheizt. Prüfe vorher deinen Ton: Irdenware kann bei Kegel 6 schmelzen und die Ofenplatten ruinieren. [s77f0b2]
---
name: de2-chor-notenbestellung
has: [draft, arithmetic]
question: |
  Wir sind 32 Leute im Chor und brauchen die Chorpartitur der „Missa in tempore nivis“ vom Amsel-Verlag. Was kostet das pro Kopf? Schreib mir eine Nachricht für unsere Chorgruppe.
sources:
  - id: s3c58ad
    url: https://amsel-verlag.example.com/missa-in-tempore-nivis
    title: Missa in tempore nivis, Chorpartitur | Amsel-Verlag
    text: |
      Messe für vierstimmigen Chor und Orgel, 48 Seiten, Aufführungsdauer etwa 26 Minuten. Die Chorpartitur kostet einzeln 11,50 Euro, ab 20 Exemplaren 9,80 Euro und ab 50 Exemplaren 8,60 Euro je Stück. Für Verpackung und Versand berechnen wir pauschal 6,40 Euro je Bestellung. Die Lieferzeit beträgt 5 bis 7 Werktage. Die Orgelstimme ist für 24 Euro gesondert erhältlich. Bitte beachten Sie, dass das Kopieren der Noten auch für Proben nicht gestattet ist.
    notes:
      - claim: |
          Die Chorpartitur kostet einzeln 11,50 Euro, ab 20 Stück 9,80 Euro.
        quote: |
          Die Chorpartitur kostet einzeln 11,50 Euro, ab 20 Exemplaren 9,80 Euro
      - claim: |
          Der Versand kostet pauschal 6,40 Euro und dauert 5 bis 7 Werktage.
        quote: |
          Für Verpackung und Versand berechnen wir pauschal 6,40 Euro je Bestellung. Die Lieferzeit beträgt 5 bis 7 Werktage.
      - claim: |
          Kopieren ist auch für Proben nicht erlaubt.
        quote: |
          das Kopieren der Noten auch für Proben nicht gestattet ist
answer: |
  Es sind **10 € pro Person** inklusive Versand. Ab 20 Exemplaren gilt der Staffelpreis: 32 × 9,80 € + 6,40 € Versand = 320 €, und 320 € ÷ 32 = 10 €. [s3c58ad]

  Für eure Gruppe:

  > Hallo ihr Lieben! Ich bestelle für uns alle die Noten der „Missa in tempore nivis“. Als Sammelbestellung kostet das Heft 10 € inklusive Versand (einzeln wären es 11,50 € plus Porto). Kopieren dürfen wir leider auch für die Proben nicht. Die Lieferung dauert 5–7 Werktage. Bitte gebt mir das Geld bis [Datum]. Danke! 🎶
---
name: de2-inselfaehre-lastenrad
has: []
question: |
  Kann ich mein Lastenrad mit auf die Fähre nach Süderoor nehmen, und darf ich den Akku an Bord laden?
sources:
  - id: sf2094b
    url: https://inselreederei.example.net/fahrrad
    title: Mit dem Rad nach Süderoor | Inselreederei
    text: |
      Die Überfahrt dauert je nach Tide 45 bis 60 Minuten. Gewöhnliche Fahrräder befördern wir ohne Anmeldung für 9 Euro hin und zurück. Lastenräder bis 2,80 Meter Länge kosten 23 Euro hin und zurück und müssen spätestens 48 Stunden vor Abfahrt angemeldet werden. Auf der Schnellfähre ist ihre Mitnahme ausgeschlossen. Bitte finden Sie sich 30 Minuten vor dem Ablegen an der Rampe ein. Die Insel ist autofrei und bietet 38 Kilometer befestigte Wege.
    notes:
      - claim: |
          Lastenräder bis 2,80 m kosten hin und zurück 23 Euro und sind spätestens 48 Stunden vorher anzumelden.
        quote: |
          Lastenräder bis 2,80 Meter Länge kosten 23 Euro hin und zurück und müssen spätestens 48 Stunden vor Abfahrt angemeldet werden.
      - claim: |
          Die Schnellfähre nimmt keine Lastenräder mit.
        quote: |
          Auf der Schnellfähre ist ihre Mitnahme ausgeschlossen.
answer: |
  Ja, wenn es höchstens 2,80 m lang ist, allerdings nicht auf der Schnellfähre. Die Mitnahme kostet hin und zurück 23 Euro; anmelden musst du das Rad spätestens zwei Tage (48 Stunden) vor der Abfahrt. [sf2094b]

  Ob du den Akku an Bord laden darfst, lassen die Notizen offen. [open]
---
name: de2-schriftlizenz-logo
has: [quotation, list]
question: |
  Darf ich die Schrift Marlow Grotesk mit der Desktop-Lizenz für ein Kundenlogo und auf der Website des Kunden verwenden? Was steht genau in der Lizenz?
sources:
  - id: s86ad17
    url: https://typefoundry.example.com/eula/desktop
    title: Desktop licence | Northlight Type
    text: |
      Version 4.2, effective 1 February 2025. This licence covers installation of Marlow Grotesk on up to 5 computers within one organisation. You may create logos and wordmarks for clients, provided the artwork is delivered as outlines. The font files themselves may not be shared with any third party. Embedding in websites requires a separate web licence held by the site owner. Web licences start at €85 per year for up to 100,000 monthly page views. App licences start at €340. Students receive a 60% discount.
    notes:
      - claim: |
          Kundenlogos sind erlaubt, wenn sie in Pfade umgewandelt geliefert werden.
        quote: |
          You may create logos and wordmarks for clients, provided the artwork is delivered as outlines.
      - claim: |
          Die Schriftdateien dürfen nicht weitergegeben werden.
        quote: |
          The font files themselves may not be shared with any third party.
      - claim: |
          Für Websites braucht der Seiteninhaber eine eigene Weblizenz, ab 85 € im Jahr für bis zu 100.000 Aufrufe monatlich.
        quote: |
          Embedding in websites requires a separate web licence held by the site owner. Web licences start at €85 per year for up to 100,000 monthly page views.
answer: |
  Für das Logo ja, als eingebettete Schrift auf der Website nein. [s86ad17]

  - **Logo:** Erlaubt, wenn du es in Pfade umgewandelt übergibst: „You may create logos and wordmarks for clients, provided the artwork is delivered as outlines.“ [s86ad17]
  - **Schriftdateien:** Sie dürfen nicht an Dritte gehen, also auch nicht an den Kunden. [s86ad17]
  - **Website:** Verlangt wird »a separate web licence held by the site owner«. Dein Kunde braucht also eine eigene Weblizenz; sie kostet ab 85 € im Jahr für bis zu 100.000 Seitenaufrufe im Monat. [s86ad17]
---
name: de2-systemd-timer-nachholen
has: [code]
question: |
  Mein Backup soll täglich um 2:30 Uhr per systemd-Timer laufen, aber der Rechner ist nachts oft aus. Wie wird der Lauf nachgeholt?
sources:
  - id: s0b7e65
    url: https://linuxwiki.example.org/systemd/timer
    title: Timer-Units | Linuxwiki
    text: |
      Timer ersetzen auf vielen Systemen den klassischen Cronjob. Im Abschnitt [Timer] legt OnCalendar=*-*-* 02:30:00 einen täglichen Start fest. Mit Persistent=true wird ein verpasster Lauf nach dem nächsten Einschalten nachgeholt, und zwar nur einmal, auch wenn mehrere Termine ausgefallen sind. Die Genauigkeit liegt standardmäßig bei einer Minute. Nach einer Änderung führt man systemctl daemon-reload und systemctl restart backup.timer aus. Dieser Artikel wurde mit Debian 12 und systemd 252 getestet und zuletzt am 9. Januar 2025 überarbeitet.
    notes:
      - claim: |
          OnCalendar im Abschnitt [Timer] legt den täglichen Start fest.
        quote: |
          Im Abschnitt [Timer] legt OnCalendar=*-*-* 02:30:00 einen täglichen Start fest.
      - claim: |
          Persistent=true holt verpasste Läufe nach dem Einschalten einmal nach.
        quote: |
          Mit Persistent=true wird ein verpasster Lauf nach dem nächsten Einschalten nachgeholt, und zwar nur einmal, auch wenn mehrere Termine ausgefallen sind.
      - claim: |
          Nach Änderungen sind daemon-reload und ein Neustart des Timers nötig.
        quote: |
          Nach einer Änderung führt man systemctl daemon-reload und systemctl restart backup.timer aus.
answer: |
  Setze `Persistent=true` in der Timer-Unit. War der Rechner um 2:30 Uhr aus, läuft das Backup dann nach dem nächsten Einschalten. [s0b7e65]

  ```ini
  [Timer]
  OnCalendar=*-*-* 02:30:00
  Persistent=true
  ```

  Übernimm die Änderung anschließend (den Namen des Timers ggf. anpassen): [s0b7e65]

  ```bash
  systemctl daemon-reload
  systemctl restart backup.timer
  ```

  Auch wenn mehrere Termine ausgefallen sind, wird nur ein Lauf nachgeholt. [s0b7e65]
---
name: de2-transkription-kosten
has: [table, arithmetic, units]
question: |
  Für meine Masterarbeit muss ich 18 Stunden Interviews transkribieren lassen. Was ist günstiger, Scribello oder Wortfang, und wo liegen die Daten?
sources:
  - id: s5e3f28
    url: https://scribello.example.com/pricing
    title: Pricing | Scribello
    text: |
      Turn recordings into text in 41 languages. Pay as you go costs €0.15 per audio minute, with no subscription. Speaker labels and timestamps are always included. Teams can choose the Studio plan at €249 a month for 50 hours and 10 seats. All audio is processed in the United States and deleted after 90 days. Files may be up to 4 GB in size. Prices include VAT and were last changed on July 1, 2025.
    notes:
      - claim: |
          Scribello kostet ohne Abo 0,15 € je Audiominute.
        quote: |
          Pay as you go costs €0.15 per audio minute, with no subscription.
      - claim: |
          Scribello verarbeitet die Aufnahmen in den USA und löscht sie nach 90 Tagen.
        quote: |
          All audio is processed in the United States and deleted after 90 days.
  - id: sca61d9
    url: https://wortfang.example.net/preise
    title: Preise | Wortfang
    text: |
      Wortfang verschriftlicht Interviews, Vorträge und Sitzungen automatisch. Jede angefangene Audiostunde kostet 10,50 Euro inklusive Mehrwertsteuer. Studierende erhalten gegen Immatrikulationsbescheinigung 20 Prozent Rabatt. Die Verarbeitung erfolgt ausschließlich in Deutschland, Aufnahmen löschen wir nach 14 Tagen. Wer eine Korrektur von Hand wünscht, zahlt 1,90 Euro je Minute zusätzlich. Seit 2019 haben über 30.000 Forschende mit uns gearbeitet. Der Export ist als Word-, Text- oder Untertiteldatei möglich, auf Wunsch mit Zeitmarken.
    notes:
      - claim: |
          Wortfang kostet 10,50 Euro je angefangene Audiostunde; Studierende bekommen mit Nachweis 20 Prozent Rabatt.
        quote: |
          Jede angefangene Audiostunde kostet 10,50 Euro inklusive Mehrwertsteuer. Studierende erhalten gegen Immatrikulationsbescheinigung 20 Prozent Rabatt.
      - claim: |
          Wortfang verarbeitet nur in Deutschland und löscht Aufnahmen nach 14 Tagen.
        quote: |
          Die Verarbeitung erfolgt ausschließlich in Deutschland, Aufnahmen löschen wir nach 14 Tagen.
answer: |
  Mit Studierendenrabatt ist **Wortfang** günstiger, ohne ihn Scribello. Deine Aufnahmen umfassen 18 × 60 = 1.080 Minuten. [s5e3f28] [sca61d9]

  | Anbieter | Kosten | Verarbeitung | Löschung |
  |---|---|---|---|
  | Scribello | 1.080 × 0,15 € = 162 € | USA | nach 90 Tagen [s5e3f28] |
  | Wortfang regulär | 18 × 10,50 € = 189 € | Deutschland | nach 14 Tagen [sca61d9] |
  | Wortfang mit 20 % Rabatt | 189 € × 0,8 = 151,20 € | Deutschland | nach 14 Tagen [sca61d9] |

  Du sparst also 162 € − 151,20 € = 10,80 €. [s5e3f28] [sca61d9] Für den Rabatt brauchst du eine Immatrikulationsbescheinigung. [sca61d9]

  Ob Wortfang angefangene Stunden je Datei oder für den ganzen Auftrag zählt, bleibt offen; das könnte den Vergleich kippen. [open]
---
name: de2-blutspende-tattoo
has: [list, units]
question: |
  Ich habe mir vor sechs Wochen ein Tattoo stechen lassen. Darf ich schon Blut spenden, und was muss ich sonst erfüllen?
sources:
  - id: s94b0c7
    url: https://blutspendedienst.example.org/wer-darf-spenden
    title: Wer darf spenden? | Blutspendedienst
    text: |
      Spenden kann, wer gesund ist, mindestens 18 Jahre alt ist und wenigstens 50 Kilogramm wiegt. Bringen Sie bitte einen amtlichen Lichtbildausweis mit. Nach einer Tätowierung oder einem Piercing gilt eine Wartezeit von vier Monaten, weil sich frische Infektionen nicht sofort nachweisen lassen. Trinken Sie am Spendetag vorher mindestens 1,5 Liter. Entnommen werden 500 Milliliter, was etwa zehn Minuten dauert. Zwischen zwei Vollblutspenden müssen 56 Tage liegen. Nach einer Zahnreinigung genügt ein Tag Pause.
    notes:
      - claim: |
          Nach einer Tätowierung muss man vier Monate warten, weil frische Infektionen nicht sofort nachweisbar sind.
        quote: |
          Nach einer Tätowierung oder einem Piercing gilt eine Wartezeit von vier Monaten, weil sich frische Infektionen nicht sofort nachweisen lassen.
      - claim: |
          Voraussetzungen: gesund, mindestens 18 Jahre, mindestens 50 kg, amtlicher Lichtbildausweis.
        quote: |
          Spenden kann, wer gesund ist, mindestens 18 Jahre alt ist und wenigstens 50 Kilogramm wiegt. Bringen Sie bitte einen amtlichen Lichtbildausweis mit.
      - claim: |
          Vor der Spende soll man mindestens 1,5 Liter trinken.
        quote: |
          Trinken Sie am Spendetag vorher mindestens 1,5 Liter.
answer: |
  Noch nicht. Nach einem Tattoo musst du **vier Monate** warten, weil frische Infektionen nicht sofort nachweisbar sind; sechs Wochen reichen also nicht. [s94b0c7]

  - Du musst gesund und mindestens 18 Jahre alt sein. [s94b0c7]
  - Du musst mindestens 50 kg wiegen. [s94b0c7]
  - Bring einen amtlichen Lichtbildausweis mit. [s94b0c7]
  - Trink am Spendetag vorher mindestens anderthalb Liter. [s94b0c7]
---
name: de2-issue-umlaute-export
has: [draft, code]
question: |
  Seit Notara 5.4.2 bricht bei mir unter Windows 11 der Export mit „UnicodeEncodeError: 'charmap' codec can't encode character“ ab, sobald Emojis in der Notiz sind. Gibt es einen Workaround? Entwirf mir auch ein Issue auf Deutsch.
sources:
  - id: s6d19f4
    url: https://forum.notara.example.org/t/export-crash/2217
    title: Export crashes on Windows | Notara Forum
    text: |
      Maintainer reply, 12 August 2025: Since 5.4.0 the exporter opens files with the system code page instead of UTF-8. Version 5.3.7 is the last one that is not affected. As a workaround, run $env:PYTHONUTF8=1 in PowerShell before notara export. Nobody has filed an issue yet, so please open one and include your version, operating system and the full traceback. German reports are fine. This thread has 9 replies and 412 views and will close automatically after 60 days.
    notes:
      - claim: |
          Seit 5.4.0 nutzt der Export die System-Codepage statt UTF-8; 5.3.7 ist die letzte nicht betroffene Version.
        quote: |
          Since 5.4.0 the exporter opens files with the system code page instead of UTF-8. Version 5.3.7 is the last one that is not affected.
      - claim: |
          Als Workaround setzt man in PowerShell PYTHONUTF8=1.
        quote: |
          As a workaround, run $env:PYTHONUTF8=1 in PowerShell before notara export.
      - claim: |
          Ein Issue soll Version, Betriebssystem und den vollständigen Traceback enthalten; Deutsch ist in Ordnung.
        quote: |
          please open one and include your version, operating system and the full traceback. German reports are fine.
answer: |
  Ja, erzwinge vor dem Export in der PowerShell UTF-8: [s6d19f4]

  ```powershell
  $env:PYTHONUTF8=1
  notara export
  ```

  Seit 5.4.0 verwendet der Export nämlich die System-Codepage. Ins Issue gehören Version, Betriebssystem und der vollständige Traceback. [s6d19f4]

  Entwurf:

  > **Export bricht unter Windows bei Emojis ab**
  >
  > **Umgebung:** Notara 5.4.2, Windows 11
  >
  > **Schritte:** Notiz mit einem Emoji anlegen und exportieren.
  >
  > **Ergebnis:** Abbruch mit „UnicodeEncodeError: 'charmap' codec can't encode character“.
  >
  > **Vermutete Ursache:** Laut Forum öffnet der Export Dateien seit 5.4.0 mit der System-Codepage statt mit UTF-8. Version 5.3.7 ist demnach nicht betroffen.
  >
  > **Traceback:** [hier vollständig einfügen]
---
name: de2-brueckensperrung
has: [quotation, dates]
question: |
  Warum ist die Mühlentorbrücke in Eschenfurt gesperrt, und wann wird sie wieder freigegeben? Was sagt die Stadt dazu?
sources:
  - id: sbe4702
    url: https://eschenfurt.example.org/presse/muehlentorbruecke
    title: Mühlentorbrücke gesperrt | Stadt Eschenfurt
    text: |
      Die Mühlentorbrücke ist seit dem 06.02.2026 für Kraftfahrzeuge gesperrt. Bei einer Sonderprüfung wurden an 11 Spanngliedern Risse festgestellt. „Eine akute Einsturzgefahr besteht nicht, wir handeln aus Vorsicht“, teilt das Tiefbauamt mit. Zu Fuß und mit dem Rad bleibt die Brücke passierbar. Nach dem Einbau von Hilfsstützen soll sie am 30.09.2026 wieder für Pkw öffnen. Das Bauwerk stammt von 1968 und wurde zuletzt von 17.500 Fahrzeugen am Tag genutzt. Die Buslinien 4 und 12 werden umgeleitet.
    notes:
      - claim: |
          Die Brücke ist seit dem 06.02.2026 für Kraftfahrzeuge gesperrt, weil 11 Spannglieder Risse haben.
        quote: |
          Die Mühlentorbrücke ist seit dem 06.02.2026 für Kraftfahrzeuge gesperrt. Bei einer Sonderprüfung wurden an 11 Spanngliedern Risse festgestellt.
      - claim: |
          Das Tiefbauamt sieht keine akute Einsturzgefahr.
        quote: |
          „Eine akute Einsturzgefahr besteht nicht, wir handeln aus Vorsicht“, teilt das Tiefbauamt mit.
      - claim: |
          Fuß- und Radverkehr sind weiter möglich; die Freigabe für Pkw ist für den 30.09.2026 geplant.
        quote: |
          Zu Fuß und mit dem Rad bleibt die Brücke passierbar. Nach dem Einbau von Hilfsstützen soll sie am 30.09.2026 wieder für Pkw öffnen.
  - id: s29c8e0
    url: https://eschenfurter-bote.example.com/lokales/bruecke-zeitplan
    title: Zeitplan für Brücke wackelt | Eschenfurter Bote
    text: |
      Der Stau auf der Umleitung kostet Pendler jeden Morgen bis zu 25 Minuten, und dabei könnte es länger bleiben als gedacht. Ein internes Gutachten, das unserer Redaktion vorliegt, bezeichnet den Termin der Stadt als „kaum zu halten“ und rechnet wegen langer Lieferzeiten für Stahl erst im März 2027 mit der Freigabe. Die Notsicherung soll 2,3 Millionen Euro kosten. Händler in der Altstadt berichten von 15 Prozent weniger Umsatz. Der Bauausschuss tagt am 21. April.
    notes:
      - claim: |
          Laut Eschenfurter Bote erwartet ein internes Gutachten wegen Stahl-Lieferzeiten die Freigabe erst im März 2027.
        quote: |
          bezeichnet den Termin der Stadt als „kaum zu halten“ und rechnet wegen langer Lieferzeiten für Stahl erst im März 2027 mit der Freigabe
answer: |
  Die Brücke ist seit dem 6. Februar 2026 für Kraftfahrzeuge gesperrt, weil an elf Spanngliedern Risse gefunden wurden. Die Stadt will sie am 30. September 2026 wieder für Pkw öffnen; zu Fuß und mit dem Rad kommt man weiterhin hinüber. [sbe4702]

  Das Tiefbauamt erklärt dazu:

  > „Eine akute Einsturzgefahr besteht nicht, wir handeln aus Vorsicht“ [sbe4702]

  Der Termin ist allerdings strittig. Laut dem *Eschenfurter Boten* nennt ihn ein internes Gutachten „kaum zu halten“ und erwartet die Freigabe wegen langer Lieferzeiten für Stahl erst im März 2027. [s29c8e0]
---
name: de2-zisterne-groesse
has: [arithmetic, units]
question: |
  Wie groß sollte meine Zisterne für den Garten sein? Ziegeldach mit 125 m² Grundfläche, bei uns fallen 720 mm Regen im Jahr.
sources:
  - id: s4477da
    url: https://bauratgeber.example.org/regenwasser/zisterne
    title: Zisterne richtig bemessen | Bauratgeber
    text: |
      Der Jahresertrag in Litern ergibt sich aus Dachgrundfläche in Quadratmetern mal Jahresniederschlag in Millimetern mal Abflussbeiwert. Für Ziegeldächer setzt man 0,8 an, für Kiesdächer 0,6 und für Gründächer 0,4. Der Tank sollte 6 Prozent des Jahresertrags fassen, das überbrückt etwa drei trockene Wochen. Liegt der Jahresbedarf unter dem Ertrag, rechnet man stattdessen mit dem Bedarf; ein Garten braucht rund 60 Liter je Quadratmeter und Jahr. Betontanks kosten ab 1.400 Euro, der Einbau schlägt mit weiteren 2.000 Euro zu Buche.
    notes:
      - claim: |
          Jahresertrag = Dachgrundfläche × Niederschlag × Abflussbeiwert; für Ziegel gilt 0,8.
        quote: |
          Der Jahresertrag in Litern ergibt sich aus Dachgrundfläche in Quadratmetern mal Jahresniederschlag in Millimetern mal Abflussbeiwert. Für Ziegeldächer setzt man 0,8 an
      - claim: |
          Der Tank sollte 6 Prozent des Jahresertrags fassen, genug für etwa drei trockene Wochen.
        quote: |
          Der Tank sollte 6 Prozent des Jahresertrags fassen, das überbrückt etwa drei trockene Wochen.
      - claim: |
          Ist der Bedarf kleiner als der Ertrag, zählt der Bedarf: rund 60 Liter je m² Garten und Jahr.
        quote: |
          Liegt der Jahresbedarf unter dem Ertrag, rechnet man stattdessen mit dem Bedarf; ein Garten braucht rund 60 Liter je Quadratmeter und Jahr.
answer: |
  Nach deinem Dach bemessen **rund 4.300 Liter**, also etwa 4,3 m³. Das überbrückt ungefähr drei trockene Wochen. [s4477da]

  - Jahresertrag: 125 m² × 720 mm × 0,8 (Abflussbeiwert für Ziegel) = 72.000 Liter [s4477da]
  - Tankgröße: 72.000 Liter × 6 % = 4.320 Liter [s4477da]

  Braucht dein Garten weniger, als das Dach liefert, zählt stattdessen der Bedarf von rund 60 Litern je Quadratmeter und Jahr. Unter 72.000 ÷ 60 = 1.200 m² Gartenfläche genügt deshalb ein kleinerer Tank. [s4477da]

  Für die endgültige Größe fehlt also noch die Fläche, die du bewässern willst. [open]
---
name: de2-filament-aussen
has: [table]
question: |
  PLA, PETG oder ASA für eine Halterung, die ganzjährig draußen in der Sonne hängt? Mein Drucker hat kein Gehäuse.
sources:
  - id: s13e9b5
    url: https://printlab.example.com/materials/outdoor
    title: Filaments for outdoor parts | PrintLab
    text: |
      We left 36 test brackets on a south-facing roof for 18 months.

      | Material | Softens at | Nozzle | Strength retained |
      |---|---|---|---|
      | PLA | 55 °C | 210 °C | 58% |
      | PETG | 78 °C | 240 °C | 84% |
      | ASA | 98 °C | 260 °C | 96% |

      ASA warps badly without an enclosure, while PETG prints well on open machines. Black parts reached 67 °C in direct sun, so choose a light color. All samples used 0.2 mm layers and 40% infill.
    notes:
      - claim: |
          Der Test lief 18 Monate auf einem Süddach.
        quote: |
          We left 36 test brackets on a south-facing roof for 18 months.
      - claim: |
          Erweichung, Düsentemperatur und Restfestigkeit: PLA 55 °C, 210 °C, 58 %; PETG 78 °C, 240 °C, 84 %; ASA 98 °C, 260 °C, 96 %.
        quote: |
          | PLA | 55 °C | 210 °C | 58% | | PETG | 78 °C | 240 °C | 84% | | ASA | 98 °C | 260 °C | 96% |
      - claim: |
          ASA verzieht sich ohne Gehäuse stark, PETG druckt auch offen gut.
        quote: |
          ASA warps badly without an enclosure, while PETG prints well on open machines.
      - claim: |
          Schwarze Teile wurden in der Sonne 67 °C heiß; helle Farben sind besser.
        quote: |
          Black parts reached 67 °C in direct sun, so choose a light color.
answer: |
  Nimm **PETG in einer hellen Farbe**. ASA hält draußen zwar am besten, verzieht sich ohne Gehäuse aber stark. [s13e9b5]

  | Material | Erweicht bei | Düse | Restfestigkeit nach 18 Monaten im Freien |
  |---|---|---|---|
  | PLA | 55 °C | 210 °C | 58 % [s13e9b5] |
  | PETG | 78 °C | 240 °C | 84 % [s13e9b5] |
  | ASA | 98 °C | 260 °C | 96 % [s13e9b5] |

  Schwarze Teile wurden im Test in der Sonne 67 °C heiß, also heißer, als PLA verträgt. [s13e9b5]
---
name: de2-bildungsurlaub-antrag
has: [draft, dates]
question: |
  Ich arbeite seit drei Jahren in Vollzeit bei einer Firma in Hessen und möchte vom 18. bis 22.5.2026 Bildungsurlaub für einen anerkannten Gebärdensprachkurs nehmen. Welche Frist gilt? Bitte mit Antragstext an meine Chefin.
sources:
  - id: s8f52c1
    url: https://weiterbildung.example.org/bildungsurlaub/hessen
    title: Bildungsurlaub in Hessen | Weiterbildungsportal
    text: |
      Vollzeitbeschäftigte in Hessen haben Anspruch auf fünf bezahlte Tage Bildungsurlaub im Jahr, sobald ihr Arbeitsverhältnis sechs Monate besteht. Der Antrag muss dem Arbeitgeber spätestens sechs Wochen vor Kursbeginn in Textform vorliegen. Beizufügen sind Anmeldebestätigung, Anerkennungsnachweis und Programm. Lehnt der Arbeitgeber nicht binnen drei Wochen ab, gilt die Freistellung als erteilt. Die Kursgebühr tragen die Beschäftigten selbst, im Mittel 380 Euro. Nur etwa 2 Prozent der Berechtigten nutzen das Angebot. In unserer Datenbank stehen 4.600 Seminare.
    notes:
      - claim: |
          Vollzeitbeschäftigte haben nach sechs Monaten Anspruch auf fünf bezahlte Tage im Jahr.
        quote: |
          Vollzeitbeschäftigte in Hessen haben Anspruch auf fünf bezahlte Tage Bildungsurlaub im Jahr, sobald ihr Arbeitsverhältnis sechs Monate besteht.
      - claim: |
          Der Antrag muss sechs Wochen vor Beginn in Textform vorliegen, mit Anmeldebestätigung, Anerkennungsnachweis und Programm.
        quote: |
          Der Antrag muss dem Arbeitgeber spätestens sechs Wochen vor Kursbeginn in Textform vorliegen. Beizufügen sind Anmeldebestätigung, Anerkennungsnachweis und Programm.
      - claim: |
          Ohne Ablehnung binnen drei Wochen gilt die Freistellung als erteilt.
        quote: |
          Lehnt der Arbeitgeber nicht binnen drei Wochen ab, gilt die Freistellung als erteilt.
answer: |
  Dein Antrag muss **spätestens sechs Wochen vor Kursbeginn** in Textform vorliegen: 18.05.2026 − 6 Wochen = 06.04.2026. Dir stehen fünf bezahlte Tage im Jahr zu. Kommt binnen drei Wochen keine Ablehnung, gilt die Freistellung als erteilt. [s8f52c1]

  So kannst du schreiben:

  > **Betreff:** Antrag auf Bildungsurlaub
  >
  > Sehr geehrte Frau [Name],
  >
  > hiermit beantrage ich für die Zeit vom 18. bis 22. Mai 2026 fünf Tage Bildungsurlaub, um an einem anerkannten Gebärdensprachkurs teilzunehmen. Anmeldebestätigung, Anerkennungsnachweis und Programm füge ich bei.
  >
  > Über eine kurze Bestätigung würde ich mich freuen.
  >
  > Mit freundlichen Grüßen
  > [Dein Name]
---
name: de2-schach-handy-karenz
has: [quotation]
question: |
  Verliere ich beim Lakeside Chess Open sofort, wenn mein Handy im Rucksack klingelt? Und wie viel darf ich zu spät kommen? Ich hätte gern den Originalwortlaut.
sources:
  - id: se6a43f
    url: https://lakesideopen.example.net/regulations
    title: Tournament regulations | Lakeside Chess Open
    text: |
      The event is a 9-round Swiss with a time control of 90 minutes plus 30 seconds per move. Article 7: Phones may be kept in a bag if they are completely switched off. A player whose device makes any sound during play shall lose the game. Article 8: Any player who arrives more than 20 minutes after the scheduled start forfeits, unless the chief arbiter decides otherwise. Article 9: Draw offers are not allowed before move 25. The prize fund totals €12,000, with €2,500 for the winner.
    notes:
      - claim: |
          Nach Artikel 7 dürfen Handys ausgeschaltet in der Tasche sein; jedes Geräusch während der Partie führt zum Verlust.
        quote: |
          Article 7: Phones may be kept in a bag if they are completely switched off. A player whose device makes any sound during play shall lose the game.
      - claim: |
          Nach Artikel 8 verliert kampflos, wer über 20 Minuten zu spät kommt, sofern der Hauptschiedsrichter nicht anders entscheidet.
        quote: |
          Article 8: Any player who arrives more than 20 minutes after the scheduled start forfeits, unless the chief arbiter decides otherwise.
answer: |
  Ja. In Artikel 7 heißt es: „A player whose device makes any sound during play shall lose the game.“ Im Rucksack darf das Handy nur liegen, wenn es vollständig ausgeschaltet ist. [se6a43f]

  Verspäten darfst du dich um höchstens 20 Minuten. Danach verlierst du laut Artikel 8 kampflos, „unless the chief arbiter decides otherwise“ – der Hauptschiedsrichter kann also eine Ausnahme machen. [se6a43f]
---
name: de2-excel-plz-nullen
has: [code]
question: |
  Excel macht aus der Postleitzahl 01067 immer 1067. Wie bekomme ich die Null in rund 3.500 Zeilen zurück?
sources:
  - id: s70d8a6
    url: https://tabellentipps.example.com/fuehrende-nullen
    title: Führende Nullen retten | Tabellentipps
    text: |
      Excel behandelt Ziffernfolgen als Zahlen und streicht deshalb führende Nullen. Fünfstellige Postleitzahlen stellt die Formel =TEXT(A2;"00000") in einer Hilfsspalte wieder her; danach nach unten ausfüllen und das Ergebnis als Werte einfügen. Ein benutzerdefiniertes Zahlenformat ändert dagegen nur die Anzeige. In Microsoft 365 lässt sich das Entfernen seit Version 2309 in den Optionen unter „Automatische Datenkonvertierung“ abschalten. Ein verwandtes Problem betrifft Kartennummern, denn Excel speichert höchstens 15 signifikante Stellen. Lesezeit für diesen Tipp: 2 Minuten.
    notes:
      - claim: |
          Excel streicht führende Nullen, weil es Ziffernfolgen als Zahlen behandelt.
        quote: |
          Excel behandelt Ziffernfolgen als Zahlen und streicht deshalb führende Nullen.
      - claim: |
          Die TEXT-Formel in einer Hilfsspalte stellt die Nullen wieder her; ein Zahlenformat ändert nur die Anzeige.
        quote: |
          Fünfstellige Postleitzahlen stellt die Formel =TEXT(A2;"00000") in einer Hilfsspalte wieder her; danach nach unten ausfüllen und das Ergebnis als Werte einfügen. Ein benutzerdefiniertes Zahlenformat ändert dagegen nur die Anzeige.
      - claim: |
          In Microsoft 365 ist das Entfernen seit Version 2309 abschaltbar.
        quote: |
          In Microsoft 365 lässt sich das Entfernen seit Version 2309 in den Optionen unter „Automatische Datenkonvertierung“ abschalten.
answer: |
  Trage in einer Hilfsspalte diese Formel ein (hier für eine Postleitzahl in Zelle A2): [s70d8a6]

  ```
  =TEXT(A2;"00000")
  ```

  Fülle sie über alle rund 3.500 Zeilen nach unten aus und füge das Ergebnis als Werte ein. Aus 1067 wird so wieder 01067. Ein eigenes Zahlenformat würde nur die Anzeige ändern. [s70d8a6]

  Damit es nicht wieder passiert, kannst du das Entfernen der Nullen in Microsoft 365 ab Version 2309 in den Optionen unter „Automatische Datenkonvertierung“ abschalten. [s70d8a6]
---
name: de2-mauersegler-flug
has: []
question: |
  Stimmt es, dass Mauersegler monatelang nicht landen?
sources:
  - id: sd30f7b
    url: https://birdscience.example.org/swifts-airborne
    title: Life on the wing | Bird Science Notes
    text: |
      Common swifts weigh about 40 grams and winter south of the Sahara. Researchers fitted them with tiny activity loggers and recovered data from 19 birds. Outside the breeding season the swifts spent more than 99 percent of their time in the air, and three of them did not land at all for ten months. Whether they sleep in flight has not been measured directly. At dawn and dusk they climb to as much as 2,500 metres. The oldest ringed individual lived for 21 years.
    notes:
      - claim: |
          Von 19 mit Loggern untersuchten Mauerseglern landeten drei zehn Monate lang gar nicht; außerhalb der Brutzeit waren die Vögel über 99 Prozent der Zeit in der Luft.
        quote: |
          recovered data from 19 birds. Outside the breeding season the swifts spent more than 99 percent of their time in the air, and three of them did not land at all for ten months.
      - claim: |
          Ob sie im Flug schlafen, wurde nicht direkt gemessen.
        quote: |
          Whether they sleep in flight has not been measured directly.
answer: |
  Ja. In einer Studie mit Datenloggern landeten drei von 19 Mauerseglern zehn Monate lang kein einziges Mal. Außerhalb der Brutzeit verbrachten die Vögel über 99 % ihrer Zeit in der Luft. Ob sie dabei im Flug schlafen, wurde bisher nicht direkt gemessen. [sd30f7b]
