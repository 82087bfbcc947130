name: de-fitness-kuendigung
has: [draft, dates]
question: |
  Ich will meinen Vertrag bei Kraftwerk Fitness (Mitgliedsnummer 482913) zum 31.08.2025 kündigen, da endet die Erstlaufzeit. Welche Frist gilt und reicht eine Mail? Schreib mir bitte gleich den Text.
sources:
  - id: s1a40c2
    url: https://kraftwerk.example.com/agb
    title: AGB | Kraftwerk Fitness
    text: |
      § 7 Laufzeit und Kündigung (Stand: 1. März 2024). Die Erstlaufzeit beträgt je nach Tarif 12 oder 24 Monate. Der Vertrag kann mit einer Frist von einem Monat zum Ende der Erstlaufzeit gekündigt werden. Andernfalls läuft er auf unbestimmte Zeit weiter. Die Kündigung bedarf der Textform; eine E-Mail an kuendigung@example.com unter Angabe der Mitgliedsnummer genügt. § 8 Zugangschip. Der Chip ist binnen 14 Tagen nach Vertragsende zurückzugeben, sonst verfällt das Pfand von 19,90 €. Für Rücklastschriften berechnen wir 4,50 €.
    notes:
      - claim: |
          Die Kündigungsfrist beträgt einen Monat zum Ende der Erstlaufzeit.
        quote: |
          Der Vertrag kann mit einer Frist von einem Monat zum Ende der Erstlaufzeit gekündigt werden.
      - claim: |
          Eine E-Mail mit Mitgliedsnummer an kuendigung@example.com reicht.
        quote: |
          eine E-Mail an kuendigung@example.com unter Angabe der Mitgliedsnummer genügt
      - claim: |
          Der Zugangschip muss binnen 14 Tagen nach Vertragsende zurück, sonst verfallen 19,90 € Pfand.
        quote: |
          Der Chip ist binnen 14 Tagen nach Vertragsende zurückzugeben, sonst verfällt das Pfand von 19,90 €.
answer: |
  Die Frist beträgt **einen Monat** zum Ende der Erstlaufzeit, und eine E-Mail mit deiner Mitgliedsnummer an kuendigung@example.com reicht [s1a40c2].

  > **Betreff:** Kündigung meiner Mitgliedschaft, Nr. 482913
  >
  > Sehr geehrte Damen und Herren,
  >
  > hiermit kündige ich meinen Vertrag (Mitgliedsnummer 482913) fristgerecht zum 31. August 2025, hilfsweise zum nächstmöglichen Termin. Bitte bestätigen Sie mir den Eingang und das Vertragsende.
  >
  > Mit freundlichen Grüßen
  > [Vor- und Nachname]

  Gib den Zugangschip binnen 14 Tagen nach Vertragsende zurück, sonst verfällt das Pfand von 19,90 € [s1a40c2].
---
name: de-cloud-teamkosten
has: [table, arithmetic]
question: |
  Was kostet Notewell für 14 Leute im Jahr, Team vs. Business? Wir brauchen SSO.
sources:
  - id: s2b7e10
    url: https://notewell.example.com/pricing
    title: Pricing | Notewell
    text: |
      Pick the plan that suits your team. Every paid plan starts with a 21-day trial.

      | Plan | Per user per month, billed annually | Storage |
      |---|---|---|
      | Free | €0 | 2 GB |
      | Team | €8.50 | 250 GB |
      | Business | €15.00 | 1 TB |

      SAML single sign-on is available on Business only. All prices exclude VAT. Paying month by month costs 20% more. Registered charities can apply for a 35% discount, and organisations above 300 seats should talk to sales.
    notes:
      - claim: |
          Team kostet bei jährlicher Zahlung 8,50 € pro Nutzer und Monat, mit 250 GB Speicher.
        quote: |
          | Team | €8.50 | 250 GB |
      - claim: |
          Business kostet bei jährlicher Zahlung 15,00 € pro Nutzer und Monat, mit 1 TB Speicher.
        quote: |
          | Business | €15.00 | 1 TB |
      - claim: |
          SAML-SSO gibt es nur in Business; alle Preise sind netto.
        quote: |
          SAML single sign-on is available on Business only. All prices exclude VAT.
answer: |
  Für SSO braucht ihr **Business**, das kostet bei jährlicher Zahlung **2.520 € netto im Jahr** [s2b7e10].

  | Tarif | Jahrespreis für 14 Personen | Speicher | SSO |
  |---|---|---|---|
  | Team | 14 × 8,50 € × 12 = 1.428 € | 250 GB | nein [s2b7e10] |
  | Business | 14 × 15 € × 12 = 2.520 € | 1 TB | ja [s2b7e10] |

  Der Aufpreis beträgt also 2.520 € − 1.428 € = 1.092 € pro Jahr, jeweils zuzüglich Mehrwertsteuer [s2b7e10].
---
name: de-upload-413
has: [code, quotation]
question: |
  Beim Hochladen eines 38-MB-Videos bekomme ich hinter Portiq "413 Request Entity Too Large". Wie behebe ich das?
sources:
  - id: s3c91fa
    url: https://docs.example.org/portiq/limits
    title: Request limits - Portiq 2.9 documentation
    text: |
      Portiq rejects request bodies larger than max_body_size with status 413. The default is 8 MB. To raise it, put a line such as max_body_size = "64MB" in the [http] section of /etc/portiq/portiq.toml. Apply the change with portiq reload, which keeps open connections alive. A value of 0 turns the check off and is strongly discouraged on public servers. Headers have a separate limit of 16 KB, introduced in version 2.4, and idle clients are dropped after 75 seconds.
    notes:
      - claim: |
          Portiq lehnt Anfragen über max_body_size mit 413 ab; Standard sind 8 MB.
        quote: |
          Portiq rejects request bodies larger than max_body_size with status 413. The default is 8 MB.
      - claim: |
          Das Limit wird im Abschnitt http von /etc/portiq/portiq.toml erhöht und mit portiq reload übernommen.
        quote: |
          put a line such as max_body_size = "64MB" in the [http] section of /etc/portiq/portiq.toml. Apply the change with portiq reload
      - claim: |
          Der Wert 0 schaltet die Prüfung ab; auf öffentlichen Servern wird davon abgeraten.
        quote: |
          A value of 0 turns the check off and is strongly discouraged on public servers.
answer: |
  Erhöhe `max_body_size`: Standardmäßig lässt Portiq nur 8 MB zu, dein Video mit 38 MB wird deshalb mit Status 413 abgewiesen [s3c91fa].

  Trage in `/etc/portiq/portiq.toml` zum Beispiel ein [s3c91fa]:

  ```toml
  [http]
  max_body_size = "64MB"
  ```

  Lade danach die Konfiguration neu [s3c91fa]:

  ```bash
  portiq reload
  ```

  Der Wert `0` schaltet die Prüfung ganz ab, ist laut Dokumentation aber „strongly discouraged on public servers“ [s3c91fa].
---
name: de-brisket-temperatur
has: [units, arithmetic]
question: |
  Bei welcher Temperatur und wie lange muss ein Brisket mit 4 kg in den Smoker? Bitte in Celsius.
sources:
  - id: s4d02b7
    url: https://bbq.example.net/brisket-basics
    title: Brisket basics
    text: |
      Trim the fat cap to about a quarter of an inch and salt the meat the night before. Hold your smoker at 250°F and plan on roughly 2.5 hours per kilogram. Many cooks wrap in butcher paper when the temperature stalls near 165°F. The brisket is done at an internal temperature of about 203°F, when a probe slides in without resistance. Rest it for at least 90 minutes before slicing. Leftovers will keep for 4 days in the fridge.
    notes:
      - claim: |
          Der Smoker soll 250 °F haben; man rechnet etwa 2,5 Stunden pro Kilogramm.
        quote: |
          Hold your smoker at 250°F and plan on roughly 2.5 hours per kilogram.
      - claim: |
          Fertig ist das Fleisch bei etwa 203 °F Kerntemperatur, wenn der Fühler ohne Widerstand hineingleitet.
        quote: |
          The brisket is done at an internal temperature of about 203°F, when a probe slides in without resistance.
      - claim: |
          Es soll mindestens 90 Minuten ruhen.
        quote: |
          Rest it for at least 90 minutes before slicing.
answer: |
  Bei rund **120 °C** (250 °F) braucht es etwa **10 Stunden**: 4 kg × 2,5 Stunden/kg = 10 Stunden [s4d02b7].

  Fertig ist das Brisket bei etwa 203 °F Kerntemperatur, also (203 − 32) × 5/9 = 95 °C. Der Fühler sollte dann ohne Widerstand hineingleiten. Lass es vor dem Anschneiden noch mindestens anderthalb Stunden ruhen [s4d02b7].
---
name: de-mietvertrag-hund
has: [quotation]
question: |
  In meinem Mietvertrag steht „Hunde und Katzen sind ausnahmslos verboten“. Ist das wirksam? Was sagt der Mieterverein wörtlich dazu?
sources:
  - id: s5e6a33
    url: https://mieterverein.example.org/tierhaltung
    title: Tierhaltung in der Mietwohnung | Mieterverein Auental
    text: |
      Rund 900 unserer Beratungen drehten sich 2024 um Haustiere. Ein formularmäßiges Pauschalverbot von Hunden und Katzen benachteiligt Mieter unangemessen und ist unwirksam. Das folgt aus § 307 BGB, wie der Bundesgerichtshof am 20. März 2013 entschieden hat (VIII ZR 168/12). Ein Freibrief ist das nicht: Abzuwägen sind stets die Belange von Mieter, Vermieter und Nachbarn. Individuell ausgehandelte Verbote können dagegen Bestand haben. Mitglieder erhalten eine Erstberatung von 30 Minuten, der Jahresbeitrag liegt bei 84 Euro.
    notes:
      - claim: |
          Ein pauschales Hunde- und Katzenverbot im Formularvertrag ist unwirksam.
        quote: |
          Ein formularmäßiges Pauschalverbot von Hunden und Katzen benachteiligt Mieter unangemessen und ist unwirksam.
      - claim: |
          Grundlage sind § 307 BGB und ein BGH-Urteil vom 20. März 2013.
        quote: |
          Das folgt aus § 307 BGB, wie der Bundesgerichtshof am 20. März 2013 entschieden hat (VIII ZR 168/12).
      - claim: |
          Es bleibt bei einer Interessenabwägung; individuell ausgehandelte Verbote können wirksam sein.
        quote: |
          Ein Freibrief ist das nicht: Abzuwägen sind stets die Belange von Mieter, Vermieter und Nachbarn. Individuell ausgehandelte Verbote können dagegen Bestand haben.
answer: |
  **Nein, sofern es eine vorformulierte Klausel ist.** Der Mieterverein schreibt: „Ein formularmäßiges Pauschalverbot von Hunden und Katzen benachteiligt Mieter unangemessen und ist unwirksam.“ [s5e6a33] Er stützt sich auf § 307 BGB und ein BGH-Urteil vom 20.03.2013 (Az. VIII ZR 168/12) [s5e6a33].

  Automatisch erlaubt ist das Tier damit nicht. Abzuwägen seien „stets die Belange von Mieter, Vermieter und Nachbarn“, und ein individuell ausgehandeltes Verbot kann wirksam sein [s5e6a33].

  Ob Ihre Klausel vorformuliert oder ausgehandelt ist, geht aus den Notizen nicht hervor. [open]
---
name: de-flug-entschaedigung
has: [draft, arithmetic, dates]
question: |
  Unser Flug NV 2714 von Hamburg nach Teneriffa (ca. 3.500 km) am 9.2.2025 kam wegen eines technischen Defekts 4 Std. 20 Min. zu spät an. Wir waren zu dritt. Was steht uns zu? Bitte mit Schreiben an die Airline.
sources:
  - id: s6f18d4
    url: https://rights.example.org/flight-delay
    title: Delayed flights in the EU
    text: |
      Under Regulation 261/2004, you can claim compensation if you arrive at least three hours late. The amount depends on distance. Flights of up to 1,500 km attract €250 per passenger. For flights within the EU of more than 1,500 km, including those to the Canary Islands, it is €400 per passenger. Other routes above 3,500 km attract €600. Ordinary technical faults do not normally excuse the airline from paying. After a wait of 5 hours you may give up the trip and ask for a refund.
    notes:
      - claim: |
          Nach der Verordnung 261/2004 gibt es ab drei Stunden Ankunftsverspätung eine Entschädigung.
        quote: |
          Under Regulation 261/2004, you can claim compensation if you arrive at least three hours late.
      - claim: |
          Bei EU-Flügen über 1.500 km, auch auf die Kanaren, sind es 400 € pro Person.
        quote: |
          For flights within the EU of more than 1,500 km, including those to the Canary Islands, it is €400 per passenger.
      - claim: |
          Gewöhnliche technische Defekte entlasten die Airline in der Regel nicht.
        quote: |
          Ordinary technical faults do not normally excuse the airline from paying.
answer: |
  Euch stehen voraussichtlich **3 × 400 € = 1.200 €** zu. Der Anspruch besteht ab drei Stunden Verspätung, und für EU-Flüge über 1.500 km gelten 400 € pro Person. Ein gewöhnlicher technischer Defekt entlastet die Airline in der Regel nicht [s6f18d4].

  Vorschlag für das Schreiben:

  > Betreff: Ausgleichszahlung für Flug NV 2714 vom 9. Februar 2025
  >
  > Sehr geehrte Damen und Herren,
  >
  > unser Flug von Hamburg nach Teneriffa erreichte sein Ziel wegen eines technischen Defekts mit 4 Stunden und 20 Minuten Verspätung. Nach der Verordnung 261/2004 fordern wir für drei Reisende je 400 Euro, insgesamt 1.200 Euro.
  >
  > Bitte überweisen Sie den Betrag bis zum [Datum] auf das Konto [IBAN]. Unsere Buchungsnummer lautet [Nummer].
  >
  > Mit freundlichen Grüßen
  > [Namen]
---
name: de-laptop-vergleich
has: [table, units]
question: |
  Aerbook 14 oder Tessel X3: Welches ist leichter und hält länger durch?
sources:
  - id: s70aa19
    url: https://reviews.example.com/aerbook-14
    title: Aerbook 14 review
    text: |
      The third Aerbook keeps the aluminium shell of its predecessor and adds a brighter 2880 x 1800 panel. It weighs 2.6 pounds, so you barely notice it in a bag. In our web browsing test at 150 nits, the battery lasted 15 hours and 30 minutes. The fan peaks at 41 dB under load, and the speakers are merely adequate. Our unit came with 16 GB of memory and a 512 GB drive and sells for $1,199.
    notes:
      - claim: |
          Das Aerbook 14 wiegt 2,6 lb.
        quote: |
          It weighs 2.6 pounds
      - claim: |
          Beim Surfen mit 150 Nits hielt der Akku 15 Stunden 30 Minuten.
        quote: |
          In our web browsing test at 150 nits, the battery lasted 15 hours and 30 minutes.
  - id: s70bb28
    url: https://technik.example.net/test/tessel-x3
    title: Tessel X3 im Test
    text: |
      Das Tessel X3 richtet sich an Vielschreiber: Die Tastatur bietet 1,5 mm Hub und einen klaren Druckpunkt. Auf unserer Waage kommt das Gerät auf 1.340 Gramm. Im Videotest bei 200 Nits war der Akku nach 12,8 Stunden leer. Das mitgelieferte Netzteil leistet 65 Watt und füllt ihn in 95 Minuten wieder auf. Der Arbeitsspeicher ist verlötet, die SSD lässt sich tauschen. Im Handel ist das Notebook seit Oktober für 1.049 Euro erhältlich.
    notes:
      - claim: |
          Das Tessel X3 wiegt 1.340 g.
        quote: |
          Auf unserer Waage kommt das Gerät auf 1.340 Gramm.
      - claim: |
          Im Videotest bei 200 Nits hielt es 12,8 Stunden.
        quote: |
          Im Videotest bei 200 Nits war der Akku nach 12,8 Stunden leer.
answer: |
  Das **Aerbook 14** ist leichter und lief im Test länger, allerdings unter anderen Bedingungen [s70aa19][s70bb28].

  | Modell | Gewicht | Laufzeit | Testverfahren |
  |---|---|---|---|
  | Aerbook 14 | 2,6 lb (ca. 1,18 kg) | 15,5 h | Surfen bei 150 Nits [s70aa19] |
  | Tessel X3 | 1,34 kg | 12,8 h | Video bei 200 Nits [s70bb28] |

  Welches Gerät bei gleicher Helligkeit und Nutzung länger durchhält, lassen die Notizen offen. [open]
---
name: de-release-support
has: [dates, list]
question: |
  Was ändert sich mit Larkdb 5.0 und wie lange wird 4.8 noch unterstützt?
sources:
  - id: s81c5e0
    url: https://larkdb.example.org/releases/5.0
    title: Larkdb 5.0 release notes
    text: |
      Larkdb 5.0 was released on 2025-04-15 and contains 612 commits from 47 contributors.

      - Python 3.10 or newer is now required.
      - The default page size grows from 4 KiB to 16 KiB.
      - The legacy XML exporter has been removed.
      - The shell gains tab completion for column names.

      The 4.8 series will receive security fixes until June 30, 2026. Support for 4.6 ended last November. We expect the first maintenance release, 5.0.1, in about six weeks.
    notes:
      - claim: |
          Larkdb 5.0 erschien am 15. April 2025.
        quote: |
          Larkdb 5.0 was released on 2025-04-15
      - claim: |
          Nötig ist Python ab 3.10, die Standard-Seitengröße steigt von 4 auf 16 KiB, der alte XML-Export entfällt.
        quote: |
          - Python 3.10 or newer is now required.
          - The default page size grows from 4 KiB to 16 KiB.
          - The legacy XML exporter has been removed.
      - claim: |
          4.8 erhält Sicherheitskorrekturen bis 30. Juni 2026.
        quote: |
          The 4.8 series will receive security fixes until June 30, 2026.
answer: |
  Larkdb 4.8 bekommt noch bis zum **30.06.2026** Sicherheitsupdates. Version 5.0 vom 15.04.2025 bringt diese Änderungen [s81c5e0]:

  - Python 3.10 oder neuer ist Pflicht [s81c5e0].
  - Die Standard-Seitengröße steigt von 4 auf 16 KiB [s81c5e0].
  - Der alte XML-Export entfällt [s81c5e0].
---
name: de-koffein-schwangerschaft
has: [arithmetic]
question: |
  Ich bin schwanger und trinke täglich 3 Tassen Filterkaffee. Ist das zu viel?
sources:
  - id: s92d7b1
    url: https://ernaehrung.example.org/koffein
    title: Koffein im Alltag
    text: |
      Gesunde Erwachsene vertragen über den Tag verteilt etwa 400 mg Koffein. Für Schwangere gelten bis zu 200 mg pro Tag aus allen Quellen als unbedenklich. Eine Tasse Filterkaffee (200 ml) enthält rund 90 mg, ein Espresso etwa 80 mg. Auch Schwarztee, Cola und Schokolade zählen zur Tagesmenge. Die Wirkung setzt nach 15 bis 30 Minuten ein und hält mehrere Stunden an. Wer schlecht schläft, verzichtet am besten schon ab dem frühen Nachmittag.
    notes:
      - claim: |
          Für Schwangere gelten bis zu 200 mg Koffein täglich als unbedenklich.
        quote: |
          Für Schwangere gelten bis zu 200 mg pro Tag aus allen Quellen als unbedenklich.
      - claim: |
          Eine 200-ml-Tasse Filterkaffee enthält rund 90 mg.
        quote: |
          Eine Tasse Filterkaffee (200 ml) enthält rund 90 mg
      - claim: |
          Schwarztee, Cola und Schokolade zählen mit.
        quote: |
          Auch Schwarztee, Cola und Schokolade zählen zur Tagesmenge.
answer: |
  **Ja, das liegt über dem Richtwert.** Bei Tassen à 200 ml kommst du auf etwa 3 × 90 mg = 270 mg Koffein; in der Schwangerschaft gelten bis zu 200 mg am Tag als unbedenklich [s92d7b1].

  Mit zwei Tassen (2 × 90 mg = 180 mg) bliebest du knapp darunter. Schwarztee, Cola und Schokolade musst du aber mitzählen [s92d7b1].
---
name: de-commit-sicherheitsupdate
has: [draft, code]
question: |
  Wir nutzen zipwright 3.2.1. Welche Version behebt die Path-Traversal-Lücke? Gib mir den Befehl und eine deutsche Commit-Message.
sources:
  - id: sa3e402
    url: https://security.example.org/zipwright/ZW-2025-014
    title: ZW-2025-014 Path traversal in zipwright
    text: |
      Advisory ZW-2025-014 is rated high, with a CVSS score of 8.1. A crafted archive can make extractAll() write files outside the target directory. Versions 3.0.0 through 3.4.1 are affected, and the fix ships in 3.4.2. Upgrade by running npm install zipwright@3.4.2 in your project. The 2.x line uses a different extractor and was never vulnerable. The problem was reported privately on May 6, 2025 and disclosed 28 days later. We know of no exploitation so far.
    notes:
      - claim: |
          Die Lücke ZW-2025-014 hat den Schweregrad hoch (CVSS 8.1).
        quote: |
          Advisory ZW-2025-014 is rated high, with a CVSS score of 8.1.
      - claim: |
          Präparierte Archive können über extractAll() außerhalb des Zielverzeichnisses schreiben.
        quote: |
          A crafted archive can make extractAll() write files outside the target directory.
      - claim: |
          Betroffen sind 3.0.0 bis 3.4.1, behoben ist es in 3.4.2, installierbar per npm.
        quote: |
          Versions 3.0.0 through 3.4.1 are affected, and the fix ships in 3.4.2. Upgrade by running npm install zipwright@3.4.2 in your project.
answer: |
  Behoben ist die Lücke in **3.4.2**. Betroffen sind 3.0.0 bis 3.4.1, also auch eure Version [sa3e402].

  ```bash
  npm install zipwright@3.4.2
  ```

  Commit-Message:

  > fix(deps): zipwright von 3.2.1 auf 3.4.2 anheben
  >
  > Behebt die Path-Traversal-Lücke ZW-2025-014 (CVSS 8,1). Präparierte Archive konnten über `extractAll()` Dateien außerhalb des Zielverzeichnisses schreiben.
---
name: de-bruecke-sperrung
has: [quotation, dates]
question: |
  Wann wird die Lindauer Torbrücke in Auental wieder freigegeben, und warum dauert es länger?
sources:
  - id: sb4f713
    url: https://auental.example.org/presse/torbruecke
    title: Sanierung der Torbrücke | Stadt Auental
    text: |
      Pressemitteilung vom 12. Mai 2025. Die Lindauer Torbrücke soll am 17. November 2025 wieder für den Verkehr freigegeben werden. Grund für die Verzögerung sind Korrosionsschäden an 26 Querträgern, die erst nach dem Abtrag der Fahrbahn sichtbar wurden. Das Bauwerk aus dem Jahr 1962 wird täglich von 18.000 Fahrzeugen genutzt. Die Buslinien 4 und 11 fahren weiter über den Nordring. Für den Fuß- und Radverkehr bleibt der Behelfssteg rund um die Uhr geöffnet.
    notes:
      - claim: |
          Laut Mitteilung der Stadt vom 12. Mai 2025 ist die Freigabe am 17. November 2025 geplant.
        quote: |
          Pressemitteilung vom 12. Mai 2025. Die Lindauer Torbrücke soll am 17. November 2025 wieder für den Verkehr freigegeben werden.
      - claim: |
          Ursache der Verzögerung ist Korrosion an 26 Querträgern.
        quote: |
          Grund für die Verzögerung sind Korrosionsschäden an 26 Querträgern
  - id: sb4f824
    url: https://tagblatt.example.com/lokales/bruecke-spaeter
    title: Torbrücke wohl erst im Frühjahr fertig
    text: |
      Auental, 3. September 2025. Pendler brauchen weiter Geduld. Im Bauausschuss rückte die Verwaltung am Dienstag von ihrem Zeitplan ab. »Vor März 2026 wird dort kein Auto fahren«, sagte die Leiterin des Tiefbauamts. Der bestellte Spezialstahl komme elf Wochen später als zugesagt. Die Kosten steigen von 6,2 auf 7,9 Millionen Euro. Händler in der Altstadt klagen über Umsatzverluste von bis zu 30 Prozent und fordern kostenloses Parken an den Adventssamstagen.
    notes:
      - claim: |
          Laut Tagblatt vom 3. September 2025 schließt die Leiterin des Tiefbauamts eine Freigabe vor März 2026 aus.
        quote: |
          »Vor März 2026 wird dort kein Auto fahren«, sagte die Leiterin des Tiefbauamts.
      - claim: |
          Der Spezialstahl verspätet sich um elf Wochen.
        quote: |
          Der bestellte Spezialstahl komme elf Wochen später als zugesagt.
answer: |
  Wohl **frühestens im März 2026**. Die Leiterin des Tiefbauamts sagte laut Tagblatt vom 3. September 2025: »Vor März 2026 wird dort kein Auto fahren« [sb4f824]. Die Stadt hatte im Mai noch den 17.11.2025 genannt; diese Angabe ist die ältere [sb4f713].

  Gründe sind Korrosionsschäden an 26 Querträgern [sb4f713] und Spezialstahl, der 11 Wochen später kommt als zugesagt [sb4f824].

  Einen genauen neuen Termin nennen die Notizen nicht. [open]
---
name: de-stromtarif
has: [table, arithmetic]
question: |
  Wir verbrauchen 3.200 kWh im Jahr. Ist bei den Stadtwerken Auental „Basis“ oder „Öko Fix“ günstiger?
sources:
  - id: sc50935
    url: https://stadtwerke.example.net/strom/tarife
    title: Stromtarife | Stadtwerke Auental
    text: |
      Unsere Preise gelten ab 1. Januar 2025 und enthalten 19 % Umsatzsteuer. Im Tarif Basis zahlen Sie 36,4 ct/kWh und 11,50 € Grundpreis im Monat. Im Tarif Öko Fix zahlen Sie 31,9 ct/kWh und 15,90 € Grundpreis im Monat. Öko Fix hat eine Mindestlaufzeit von 24 Monaten, Basis ist mit zwei Wochen Frist kündbar. Für Wärmepumpen mit eigenem Zähler bieten wir 26,2 ct/kWh an. Wer Freunde wirbt, erhält eine Gutschrift von 40 €.
    notes:
      - claim: |
          Basis kostet 36,4 ct/kWh plus 11,50 € im Monat.
        quote: |
          Im Tarif Basis zahlen Sie 36,4 ct/kWh und 11,50 € Grundpreis im Monat.
      - claim: |
          Öko Fix kostet 31,9 ct/kWh plus 15,90 € im Monat.
        quote: |
          Im Tarif Öko Fix zahlen Sie 31,9 ct/kWh und 15,90 € Grundpreis im Monat.
      - claim: |
          Öko Fix bindet 24 Monate, Basis hat zwei Wochen Kündigungsfrist.
        quote: |
          Öko Fix hat eine Mindestlaufzeit von 24 Monaten, Basis ist mit zwei Wochen Frist kündbar.
answer: |
  **Öko Fix** ist bei eurem Verbrauch günstiger, und zwar um 1.302,80 € − 1.211,60 € = **91,20 € im Jahr** [sc50935].

  | Tarif | Verbrauchskosten | Grundpreis | Summe |
  |---|---|---|---|
  | Basis | 3.200 kWh × 0,364 € = 1.164,80 € | 12 × 11,50 € = 138,00 € | 1.302,80 € [sc50935] |
  | Öko Fix | 3.200 kWh × 0,319 € = 1.020,80 € | 12 × 15,90 € = 190,80 € | 1.211,60 € [sc50935] |

  Dafür bindet ihr euch bei Öko Fix für zwei Jahre, während Basis mit zwei Wochen Frist kündbar ist [sc50935].
---
name: de-api-ratelimit
has: [code]
question: |
  Die Geovia-API liefert mir ständig „429 Too Many Requests“. Wie hoch ist das Limit und wie fange ich das in Python ab?
sources:
  - id: sd61a46
    url: https://developer.example.com/geovia/rate-limits
    title: Rate limits | Geovia API
    text: |
      Free keys may send 120 requests per minute, and Pro keys 3,000. A throttled call returns status 429 with a Retry-After header giving the wait in seconds. Retry no more than 5 times. With the Python SDK, Client(api_key=key, max_retries=5, respect_retry_after=True) does this for you, from version 1.7 onward. Responses may be cached for up to 30 days. The v1 endpoints will be switched off in December 2026, so new projects should start on v2.
    notes:
      - claim: |
          Kostenlose Schlüssel dürfen 120 Anfragen pro Minute senden, Pro-Schlüssel 3.000.
        quote: |
          Free keys may send 120 requests per minute, and Pro keys 3,000.
      - claim: |
          Bei 429 nennt Retry-After die Wartezeit in Sekunden; höchstens 5 Wiederholungen.
        quote: |
          A throttled call returns status 429 with a Retry-After header giving the wait in seconds. Retry no more than 5 times.
      - claim: |
          Das Python-SDK erledigt das ab Version 1.7 über Client-Optionen.
        quote: |
          With the Python SDK, Client(api_key=key, max_retries=5, respect_retry_after=True) does this for you, from version 1.7 onward.
answer: |
  Das Limit liegt bei **120 Anfragen pro Minute** mit kostenlosem Schlüssel und bei **3.000** mit Pro [sd61a46].

  Warte bei „429 Too Many Requests“ so viele Sekunden, wie der Header `Retry-After` angibt, und wiederhole höchstens fünfmal. Das Python-SDK übernimmt das ab Version 1.7 für dich [sd61a46]:

  ```python
  client = Client(
      api_key=key,
      max_retries=5,
      respect_retry_after=True,
  )
  ```
---
name: de-nationalpark-wanderung
has: [units, dates, list]
question: |
  Wie lang ist der Granite Arch Trail, wann ist er offen und brauche ich ein Permit? Darf der Hund mit?
sources:
  - id: se72b57
    url: https://parks.example.org/granite-arch
    title: Granite Arch Trail | Cedar Basin Park
    text: |
      This strenuous hike is 9 miles round trip and climbs 2,300 feet. The trail is open from May 20 through October 15. Every hiker needs a day permit, which costs $12 and is released online 60 days ahead at 7 a.m. Mountain Time. The trailhead lot holds 85 cars and is usually full by mid-morning. There is no drinking water along the route, so carry at least 3 quarts. Afternoon thunderstorms are common in July and August.
    notes:
      - claim: |
          Der Weg ist hin und zurück 9 Meilen lang, mit 2.300 Fuß Anstieg.
        quote: |
          This strenuous hike is 9 miles round trip and climbs 2,300 feet.
      - claim: |
          Geöffnet ist er vom 20. Mai bis 15. Oktober.
        quote: |
          The trail is open from May 20 through October 15.
      - claim: |
          Jeder braucht ein Tagespermit für 12 $, online 60 Tage vorher ab 7 Uhr Mountain Time.
        quote: |
          Every hiker needs a day permit, which costs $12 and is released online 60 days ahead at 7 a.m. Mountain Time.
answer: |
  Der Trail ist hin und zurück **9 Meilen (rund 14,5 km)** lang, und du brauchst ein Permit [se72b57].

  - **Anstieg:** 2.300 Fuß, etwa 700 Höhenmeter [se72b57]
  - **Saison:** 20. Mai bis 15. Oktober [se72b57]
  - **Permit:** 12 US-Dollar pro Person und Tag, online buchbar 60 Tage vorher ab 7:00 Uhr Mountain Time [se72b57]

  Ob Hunde erlaubt sind, steht nicht in den Notizen. [open]
---
name: de-slack-wartung
has: [draft, dates]
question: |
  Wann ist die nächste Wartung bei Ticketa und was fällt aus? Formulier mir eine kurze Slack-Nachricht fürs Team.
sources:
  - id: sf83c68
    url: https://status.example.net/ticketa/wartung
    title: Geplante Wartung | Ticketa Status
    text: |
      Wir ziehen unsere Datenbanken auf neue Hardware um. Die Wartung findet am Samstag, 18.10.2025, von 21:00 bis 23:30 Uhr MESZ statt. Weboberfläche und API sind in dieser Zeit nicht erreichbar. Eingehende E-Mails werden zwischengespeichert und spätestens 45 Minuten nach Wartungsende als Tickets angelegt. Bei der letzten Wartung am 12.07.2025 waren wir 20 Minuten früher fertig als geplant. Unsere Verfügbarkeit lag in den vergangenen 90 Tagen bei 99,96 %. Danke für Ihr Verständnis.
    notes:
      - claim: |
          Die Wartung ist am Samstag, 18.10.2025, von 21:00 bis 23:30 Uhr MESZ.
        quote: |
          Die Wartung findet am Samstag, 18.10.2025, von 21:00 bis 23:30 Uhr MESZ statt.
      - claim: |
          Weboberfläche und API fallen aus; E-Mails werden spätestens 45 Minuten nach Ende zu Tickets.
        quote: |
          Weboberfläche und API sind in dieser Zeit nicht erreichbar. Eingehende E-Mails werden zwischengespeichert und spätestens 45 Minuten nach Wartungsende als Tickets angelegt.
answer: |
  Die Wartung ist am **Samstag, 18. Oktober 2025, von 21:00 bis 23:30 Uhr MESZ**. Weboberfläche und API fallen dann aus, E-Mails werden zwischengespeichert [sf83c68].

  Für Slack:

  > Hallo zusammen, Ticketa ist am Samstag (18.10.) von 21 bis 23.30 Uhr wegen Wartung offline, das betrifft Web und API. Eingehende Mails gehen nicht verloren: Sie tauchen spätestens 45 Min. nach Ende der Wartung als Tickets auf.
---
name: de-studie-schlaf
has: [quotation]
question: |
  Stimmt es, dass laut einer neuen Studie Mittagsschlaf vor Demenz schützt?
sources:
  - id: s094d79
    url: https://journal.example.org/articles/napping-cohort
    title: Daytime napping and incident dementia in a prospective cohort
    text: |
      We followed 12,480 adults aged 60 and over for a median of 9.3 years. Participants who regularly napped for under 30 minutes had a 14% lower risk of dementia than those who never napped. Naps of more than an hour were associated with a 27% higher risk. In all, 1,106 cases were recorded across 8 centres. Sleep habits were self-reported at baseline. These findings are observational and should not be read as evidence that napping prevents dementia.
    notes:
      - claim: |
          Beobachtet wurden 12.480 Menschen ab 60 über im Median 9,3 Jahre.
        quote: |
          We followed 12,480 adults aged 60 and over for a median of 9.3 years.
      - claim: |
          Nickerchen unter 30 Minuten gingen mit 14 % geringerem, solche über eine Stunde mit 27 % höherem Risiko einher.
        quote: |
          Participants who regularly napped for under 30 minutes had a 14% lower risk of dementia than those who never napped. Naps of more than an hour were associated with a 27% higher risk.
      - claim: |
          Die Autoren warnen vor einer kausalen Deutung.
        quote: |
          These findings are observational and should not be read as evidence that napping prevents dementia.
answer: |
  **Nein, die Studie zeigt nur einen Zusammenhang.** Die Autoren schreiben selbst, die Ergebnisse „should not be read as evidence that napping prevents dementia“, sie belegen also keine Schutzwirkung [s094d79].

  Beobachtet wurden knapp 12.500 Menschen ab 60 Jahren über im Median 9,3 Jahre. Wer regelmäßig weniger als eine halbe Stunde schlief, hatte ein um 14 Prozent geringeres Demenzrisiko als Menschen ohne Mittagsschlaf. Bei mehr als einer Stunde war das Risiko dagegen um 27 Prozent erhöht [s094d79].
---
name: de-marathon-ergebnis
has: [table]
question: |
  Welche Teams standen beim Auental-Staffelmarathon 2025 auf dem Podest, und gab es einen Streckenrekord?
sources:
  - id: s1a5e8a
    url: https://lauf.example.com/staffel/2025
    title: Ergebnisse Staffelmarathon 2025
    text: |
      Bei 13 Grad und leichtem Regen gingen am Sonntag 214 Staffeln auf die 42,195 Kilometer. Es siegte die LG Nordufer in 2:19:47 Stunden vor dem TSV Eichgrund (2:21:05) und dem Lauftreff Mühlbach (2:26:38). Der Streckenrekord von 2:17:52 aus dem Jahr 2019 blieb unangetastet. Rund 6.000 Zuschauer standen an der Strecke, 340 Helfer sorgten für Verpflegung und Absperrungen. Die nächste Auflage ist für den 26. April 2026 geplant, die Anmeldung öffnet im Dezember.
    notes:
      - claim: |
          Es gewann die LG Nordufer (2:19:47) vor TSV Eichgrund (2:21:05) und Lauftreff Mühlbach (2:26:38).
        quote: |
          Es siegte die LG Nordufer in 2:19:47 Stunden vor dem TSV Eichgrund (2:21:05) und dem Lauftreff Mühlbach (2:26:38).
      - claim: |
          Der Streckenrekord von 2019 (2:17:52) hielt.
        quote: |
          Der Streckenrekord von 2:17:52 aus dem Jahr 2019 blieb unangetastet.
answer: |
  Gewonnen hat die **LG Nordufer**. Einen neuen Streckenrekord gab es nicht, die Bestzeit von 2:17:52 aus dem Jahr 2019 steht weiter [s1a5e8a].

  | Platz | Team | Zeit |
  |---|---|---|
  | 1. | LG Nordufer | 2:19:47 [s1a5e8a] |
  | 2. | TSV Eichgrund | 2:21:05 [s1a5e8a] |
  | 3. | Lauftreff Mühlbach | 2:26:38 [s1a5e8a] |
---
name: de-issue-speicherleck
has: [draft, code]
question: |
  Seit dem Update auf Bundlr 7.3.0 stürzt der Watch-Modus bei mir nach ca. 40 Minuten mit "JavaScript heap out of memory" ab (Node 22.4, Ubuntu 24.04). Gibt es einen Workaround? Entwirf mir auch ein Issue für unseren internen Tracker.
sources:
  - id: s2b6f9b
    url: https://code.example.org/bundlr/issues/5182
    title: Memory grows in watch mode - Issue 5182
    text: |
      Several people report steadily rising memory use after upgrading. A maintainer replied on August 11: the source map cache added in 7.3.0 never evicts entries, so every rebuild leaks about 35 MB. As a workaround, start with bundlr watch --no-map-cache or go back to 7.2.6. A fix is under review, but we have no release date yet. The thread has 58 comments. One user with 4,000 modules says that raising the heap to 8 GB only delays the crash.
    notes:
      - claim: |
          Laut Maintainer in Issue 5182 verliert der Source-Map-Cache aus 7.3.0 etwa 35 MB je Rebuild.
        quote: |
          the source map cache added in 7.3.0 never evicts entries, so every rebuild leaks about 35 MB
      - claim: |
          Es hilft --no-map-cache oder die Rückkehr zu 7.2.6.
        quote: |
          As a workaround, start with bundlr watch --no-map-cache or go back to 7.2.6.
      - claim: |
          Ein Fix ist im Review, ohne Termin.
        quote: |
          A fix is under review, but we have no release date yet.
answer: |
  Ja, starte den Watch-Modus ohne Source-Map-Cache oder geh zurück auf 7.2.6 [s2b6f9b]:

  ```bash
  bundlr watch --no-map-cache
  ```

  Der mit 7.3.0 eingeführte Cache gibt keine Einträge frei. Ein Fix ist im Review, einen Termin gibt es noch nicht [s2b6f9b].

  Entwurf für das Issue:

  > **Bundlr 7.3.0: Watch-Modus stürzt wegen Speicherleck ab**
  >
  > **Umgebung:** Node 22.4, Ubuntu 24.04
  >
  > **Fehler:** Nach ca. 40 Minuten bricht der Prozess mit „JavaScript heap out of memory“ ab.
  >
  > **Vermutliche Ursache:** Der Source-Map-Cache verliert pro Rebuild etwa 35 MB (Upstream-Issue #5182).
  >
  > **Workaround:** Mit `--no-map-cache` starten oder Downgrade auf 7.2.6, bis der Fix erscheint.
---
name: de-garantie-akku
has: [quotation]
question: |
  Mein Velora-E-Bike-Akku hat nach 20 Monaten nur noch 65 % Kapazität. Ist das ein Garantiefall? Bitte mit dem genauen Wortlaut.
sources:
  - id: s3c70ac
    url: https://velora.example.com/garantie
    title: Garantiebedingungen | Velora
    text: |
      Auf Rahmen und Starrgabel gewähren wir 10 Jahre Garantie, auf den Motor 3 Jahre. Wir ersetzen den Akku, wenn seine Kapazität innerhalb von 24 Monaten und vor Erreichen von 500 Vollladezyklen unter 70 % des Nennwerts fällt. Maßgeblich ist das Diagnoseprotokoll eines Vertragshändlers. Schäden durch Tiefentladung oder fremde Ladegeräte sind ausgeschlossen. Lagern Sie den Akku im Winter trocken bei 10 bis 20 °C. Ihre gesetzlichen Rechte werden durch diese Garantie nicht eingeschränkt.
    notes:
      - claim: |
          Der Akku wird ersetzt, wenn er binnen 24 Monaten und vor 500 Vollladezyklen unter 70 % fällt.
        quote: |
          Wir ersetzen den Akku, wenn seine Kapazität innerhalb von 24 Monaten und vor Erreichen von 500 Vollladezyklen unter 70 % des Nennwerts fällt.
      - claim: |
          Nötig ist ein Diagnoseprotokoll vom Vertragshändler; Tiefentladung und fremde Ladegeräte sind ausgeschlossen.
        quote: |
          Maßgeblich ist das Diagnoseprotokoll eines Vertragshändlers. Schäden durch Tiefentladung oder fremde Ladegeräte sind ausgeschlossen.
answer: |
  **Voraussichtlich ja**, sofern der Akku noch keine 500 Vollladezyklen erreicht hat. In den Bedingungen heißt es [s3c70ac]:

  > „Wir ersetzen den Akku, wenn seine Kapazität innerhalb von 24 Monaten und vor Erreichen von 500 Vollladezyklen unter 70 % des Nennwerts fällt.“ [s3c70ac]

  Mit 20 Monaten und 65 % erfüllen Sie die beiden anderen Kriterien. Sie brauchen dafür das Diagnoseprotokoll eines Vertragshändlers. Ausgenommen sind „Schäden durch Tiefentladung oder fremde Ladegeräte“ [s3c70ac].
---
name: de-exoplanet
has: []
question: |
  Wie weit ist der Planet Kerrin-9 b entfernt und hat er Wasser?
sources:
  - id: s4d81bd
    url: https://observatory.example.org/news/kerrin-9b
    title: Water vapour hinted at on Kerrin-9 b
    text: |
      Kerrin-9 b circles a red dwarf 48 light-years from Earth once every 19.6 days. Spectra from four transits show signs of water vapour at a significance of 3.2 sigma. The planet has 1.7 times the radius of Earth and was discovered in 2021. The team has been granted another 60 hours of telescope time next spring, which should allow a search for methane and carbon dioxide as well. The host star is too faint to see without a telescope.
    notes:
      - claim: |
          Kerrin-9 b ist 48 Lichtjahre entfernt.
        quote: |
          Kerrin-9 b circles a red dwarf 48 light-years from Earth
      - claim: |
          Spektren aus vier Transits deuten mit 3,2 Sigma auf Wasserdampf hin.
        quote: |
          Spectra from four transits show signs of water vapour at a significance of 3.2 sigma.
  - id: s4d82ce
    url: https://astro.example.net/kerrin-9b-zweifel
    title: Zweifel am Wasser auf Kerrin-9 b
    text: |
      Die Meldung ging im Februar um die Welt, doch nun gibt es Widerspruch. Eine unabhängige Auswertung derselben Daten kommt nur auf 1,8 Sigma. Das Signal könnte demnach auch von kühlen Flecken auf dem Stern stammen. Solche Flecken bedecken bei Roten Zwergen mitunter 20 Prozent der Oberfläche. Die 31 Seiten lange Arbeit ist noch nicht begutachtet. Beide Gruppen wollen ihre Auswertungsprogramme offenlegen und die Ergebnisse auf einer Tagung im Herbst miteinander vergleichen.
    notes:
      - claim: |
          Eine unabhängige Auswertung ergibt nur 1,8 Sigma; Sternflecken könnten das Signal erklären.
        quote: |
          Eine unabhängige Auswertung derselben Daten kommt nur auf 1,8 Sigma. Das Signal könnte demnach auch von kühlen Flecken auf dem Stern stammen.
      - claim: |
          Diese Arbeit ist noch nicht begutachtet.
        quote: |
          Die 31 Seiten lange Arbeit ist noch nicht begutachtet.
answer: |
  Kerrin-9 b ist **48 Lichtjahre** entfernt [s4d81bd]. Ob es dort Wasser gibt, ist umstritten: Spektren aus vier Transits deuten mit 3,2 Sigma auf Wasserdampf hin [s4d81bd]. Eine unabhängige, noch nicht begutachtete Auswertung derselben Daten kommt dagegen nur auf 1,8 Sigma und hält Sternflecken für eine mögliche Erklärung [s4d82ce].

  Zu flüssigem Wasser sagen die Notizen nichts. [open]
---
name: de-pizzateig
has: [arithmetic, list, units]
question: |
  Ich brauche neapolitanischen Pizzateig für 10 Pizzen. Welche Mengen, und wie lange muss er gehen?
sources:
  - id: s5e93df
    url: https://kochen.example.com/pizzateig
    title: Pizzateig wie in Neapel
    text: |
      Guter Teig braucht wenig Hefe und viel Zeit. Für 4 Pizzen nehmen Sie 600 g Mehl, 390 ml Wasser, 16 g Salz und 2 g Frischhefe. Kneten Sie alles 15 Minuten lang, bis der Teig glatt ist. Er reift 24 Stunden im Kühlschrank und geht danach als Kugeln weitere 4 Stunden bei Zimmertemperatur. Im Pizzaofen genügen bei 450 °C etwa 90 Sekunden, im Haushaltsofen dauert es auf dem Stein rund 6 Minuten.
    notes:
      - claim: |
          Für 4 Pizzen braucht man 600 g Mehl, 390 ml Wasser, 16 g Salz und 2 g Frischhefe.
        quote: |
          Für 4 Pizzen nehmen Sie 600 g Mehl, 390 ml Wasser, 16 g Salz und 2 g Frischhefe.
      - claim: |
          Der Teig reift 24 Stunden gekühlt und dann als Kugeln 4 Stunden bei Zimmertemperatur.
        quote: |
          Er reift 24 Stunden im Kühlschrank und geht danach als Kugeln weitere 4 Stunden bei Zimmertemperatur.
answer: |
  Nimm das Rezept für 4 Pizzen mal 2,5 (10 ÷ 4 = 2,5) [s5e93df]:

  - **Mehl:** 600 g × 2,5 = 1.500 g, also 1,5 kg [s5e93df]
  - **Wasser:** 390 ml × 2,5 = 975 ml [s5e93df]
  - **Salz:** 16 g × 2,5 = 40 g [s5e93df]
  - **Frischhefe:** 2 g × 2,5 = 5 g [s5e93df]

  Der Teig reift 24 Stunden im Kühlschrank und danach als Kugeln 4 Stunden bei Zimmertemperatur, zusammen 24 + 4 = 28 Stunden [s5e93df].
---
name: de-backup-aufbewahrung
has: [code, quotation]
question: |
  Wie lösche ich mit Vaultic alte Snapshots, sodass 7 tägliche und 4 wöchentliche bleiben? Kann man das rückgängig machen?
sources:
  - id: s6fa4e0
    url: https://vaultic.example.org/manual/forget
    title: Removing snapshots - Vaultic manual
    text: |
      Retention is set with keep options, for example vaultic forget --keep-daily 7 --keep-weekly 4. Add --dry-run to see what would be removed. Forgotten snapshots stay in the trash for 72 hours and can be brought back with vaultic undelete. Running vaultic prune frees the space at once. Pruning is permanent and cannot be undone by any means. Since version 0.18, prune needs about 300 MB of memory per terabyte stored, and it repacks files that are less than 80% full.
    notes:
      - claim: |
          Die Aufbewahrung wird über keep-Optionen gesetzt; --dry-run zeigt eine Vorschau.
        quote: |
          vaultic forget --keep-daily 7 --keep-weekly 4. Add --dry-run to see what would be removed.
      - claim: |
          Entfernte Snapshots lassen sich 72 Stunden lang mit vaultic undelete zurückholen.
        quote: |
          Forgotten snapshots stay in the trash for 72 hours and can be brought back with vaultic undelete.
      - claim: |
          vaultic prune gibt den Platz sofort und endgültig frei.
        quote: |
          Running vaultic prune frees the space at once. Pruning is permanent and cannot be undone by any means.
answer: |
  Das geht mit `vaultic forget`, am besten zuerst als Probelauf [s6fa4e0]:

  ```bash
  # Vorschau
  vaultic forget --keep-daily 7 --keep-weekly 4 --dry-run
  # Ausführen
  vaultic forget --keep-daily 7 --keep-weekly 4
  ```

  Die Snapshots bleiben 72 Stunden (3 Tage) im Papierkorb und lassen sich mit `vaultic undelete` zurückholen [s6fa4e0].

  Nach `vaultic prune` geht das nicht mehr. Das Handbuch warnt: "Pruning is permanent and cannot be undone by any means." [s6fa4e0]
---
name: de-schweiz-bahnpass
has: [table]
question: |
  Was kostet der Alpina-Pass für 3 bzw. 8 Tage, und sind Bergbahnen dabei? Wir reisen mit einem 9-jährigen Kind.
sources:
  - id: s70b5f1
    url: https://alpina.example.net/pass/preise
    title: Alpina-Pass Preise 2025
    text: |
      Mit dem Alpina-Pass fahren Sie Bahn, Bus und Schiff auf einem Netz von 2’400 Kilometern. Für 3 Tage bezahlen Erwachsene CHF 189.– in der 2. Klasse und CHF 302.– in der 1. Klasse. Für 8 Tage sind es CHF 329.– beziehungsweise CHF 526.–. Das Jahresabonnement kostet CHF 1’950.–. Auf Bergbahnen erhalten Sie 50 % Ermässigung. Kinder unter 16 Jahren reisen in Begleitung eines Elternteils gratis. Sitzplatzreservationen in Panoramazügen sind separat zu bezahlen.
    notes:
      - claim: |
          Erwachsene zahlen für 3 Tage 189 CHF (2. Klasse) oder 302 CHF (1. Klasse), für 8 Tage 329 oder 526 CHF.
        quote: |
          Für 3 Tage bezahlen Erwachsene CHF 189.– in der 2. Klasse und CHF 302.– in der 1. Klasse. Für 8 Tage sind es CHF 329.– beziehungsweise CHF 526.–.
      - claim: |
          Auf Bergbahnen gibt es 50 % Rabatt.
        quote: |
          Auf Bergbahnen erhalten Sie 50 % Ermässigung.
      - claim: |
          Kinder unter 16 fahren mit einem Elternteil gratis.
        quote: |
          Kinder unter 16 Jahren reisen in Begleitung eines Elternteils gratis.
answer: |
  Erwachsene zahlen in der 2. Klasse **189 Franken für 3 Tage** und **329 Franken für 8 Tage**. Bergbahnen sind nicht inklusive, kosten aber nur die Hälfte [s70b5f1].

  | Dauer | 2. Klasse | 1. Klasse |
  |---|---|---|
  | 3 Tage | 189 CHF | 302 CHF [s70b5f1] |
  | 8 Tage | 329 CHF | 526 CHF [s70b5f1] |

  Euer 9-jähriges Kind fährt in Begleitung eines Elternteils gratis, das gilt für alle unter 16 Jahren [s70b5f1].
---
name: de-quartalszahlen
has: [units, quotation]
question: |
  Wie lief das dritte Quartal bei Halvern Robotics, und was sagt das Management zum Ausblick?
sources:
  - id: s81c602
    url: https://investors.example.com/halvern/q3-2025
    title: Halvern Robotics reports third quarter 2025
    text: |
      Halvern Robotics today reported third-quarter revenue of $1.24 billion, up 8.5% from a year earlier. Net income fell to $96 million from $131 million because of a gripper recall. The company shipped 17,300 units and ended the period with 5,900 employees. "We expect demand to stay soft in Europe well into next year," the chief financial officer said. Full-year revenue guidance was lowered to between $4.7 billion and $4.9 billion. The quarterly dividend remains $0.22 per share.
    notes:
      - claim: |
          Der Umsatz stieg im dritten Quartal um 8,5 % auf 1,24 Milliarden Dollar.
        quote: |
          third-quarter revenue of $1.24 billion, up 8.5% from a year earlier
      - claim: |
          Der Nettogewinn sank wegen eines Greifer-Rückrufs von 131 auf 96 Millionen Dollar.
        quote: |
          Net income fell to $96 million from $131 million because of a gripper recall.
      - claim: |
          Der Finanzvorstand erwartet bis weit ins nächste Jahr schwache Nachfrage in Europa.
        quote: |
          "We expect demand to stay soft in Europe well into next year," the chief financial officer said.
      - claim: |
          Die Umsatzprognose fürs Jahr wurde auf 4,7 bis 4,9 Milliarden Dollar gesenkt.
        quote: |
          Full-year revenue guidance was lowered to between $4.7 billion and $4.9 billion.
answer: |
  Gemischt: Der Umsatz stieg um 8,5 % auf **1,24 Mrd. US-Dollar**, der Nettogewinn fiel wegen eines Greifer-Rückrufs aber von 131 auf **96 Mio. US-Dollar** [s81c602].

  Die Umsatzprognose für das Gesamtjahr wurde auf 4,7–4,9 Mrd. US-Dollar gesenkt. Der Finanzvorstand rechnet in Europa mit anhaltend schwacher Nachfrage: „We expect demand to stay soft in Europe well into next year“ [s81c602].
---
name: de-router-reset
has: [list]
question: |
  Wie setze ich meinen Netlio R60 auf Werkseinstellungen zurück und komme danach wieder ins Menü?
sources:
  - id: s92d713
    url: https://hilfe.example.net/netlio-r60/reset
    title: Netlio R60 zurücksetzen
    text: |
      Beim Zurücksetzen gehen alle Einstellungen verloren, auch die Zugangsdaten Ihres Anbieters. Halten Sie die Reset-Taste auf der Rückseite 12 Sekunden lang gedrückt, bis die Power-LED orange blinkt. Der Neustart dauert etwa 3 Minuten. Öffnen Sie danach 192.168.8.1 im Browser und melden Sie sich mit dem Gerätekennwort vom Aufkleber an. Beim älteren R40 genügen 5 Sekunden. Ab Firmware 2.14 führt Sie anschließend ein Assistent durch die Einrichtung. Unsere Hotline ist werktags von 8 bis 20 Uhr besetzt.
    notes:
      - claim: |
          Alle Einstellungen samt Anbieter-Zugangsdaten gehen verloren.
        quote: |
          Beim Zurücksetzen gehen alle Einstellungen verloren, auch die Zugangsdaten Ihres Anbieters.
      - claim: |
          Reset-Taste 12 Sekunden halten, bis die Power-LED orange blinkt; der Neustart dauert etwa 3 Minuten.
        quote: |
          Halten Sie die Reset-Taste auf der Rückseite 12 Sekunden lang gedrückt, bis die Power-LED orange blinkt. Der Neustart dauert etwa 3 Minuten.
      - claim: |
          Das Menü liegt unter 192.168.8.1, das Kennwort steht auf dem Aufkleber.
        quote: |
          Öffnen Sie danach 192.168.8.1 im Browser und melden Sie sich mit dem Gerätekennwort vom Aufkleber an.
answer: |
  Das geht über die Reset-Taste auf der Rückseite. Dabei werden alle Einstellungen gelöscht, auch die Zugangsdaten deines Anbieters [s92d713].

  1. Halte die Taste **12 Sekunden** gedrückt, bis die Power-LED orange blinkt [s92d713].
  2. Warte den Neustart ab, er dauert etwa 3 Minuten [s92d713].
  3. Öffne `192.168.8.1` im Browser und melde dich mit dem Gerätekennwort vom Aufkleber an [s92d713].
---
name: de-bildungsurlaub
has: [draft, dates, list]
question: |
  Ich arbeite seit 2021 Vollzeit in NRW und möchte vom 10. bis 14.11.2025 Bildungsurlaub für den Kurs „Spanisch intensiv B1“ nehmen. Was sind die Regeln, wer zahlt, und kannst du mir den Antrag an meine Chefin schreiben? Gibt es Zuschüsse?
sources:
  - id: sa3e824
    url: https://weiterbildung.example.org/nrw
    title: Bildungsurlaub in Nordrhein-Westfalen
    text: |
      Vollzeitbeschäftigte haben in NRW Anspruch auf fünf Arbeitstage Bildungsurlaub im Jahr, sobald das Arbeitsverhältnis sechs Monate besteht. In Betrieben mit weniger als zehn Beschäftigten gibt es keinen Anspruch. Der Antrag muss spätestens sechs Wochen vor Kursbeginn schriftlich vorliegen, samt Programm und Anerkennungsnachweis. Lehnt der Arbeitgeber nicht binnen drei Wochen begründet ab, gilt die Freistellung als erteilt. Das Gesetz stammt aus dem Jahr 1984. Nur etwa 2 Prozent der Berechtigten nutzen die Möglichkeit.
    notes:
      - claim: |
          Es gibt fünf Tage pro Jahr nach sechs Monaten Beschäftigung, aber nicht in Betrieben unter zehn Beschäftigten.
        quote: |
          Vollzeitbeschäftigte haben in NRW Anspruch auf fünf Arbeitstage Bildungsurlaub im Jahr, sobald das Arbeitsverhältnis sechs Monate besteht. In Betrieben mit weniger als zehn Beschäftigten gibt es keinen Anspruch.
      - claim: |
          Der schriftliche Antrag mit Programm und Anerkennungsnachweis ist sechs Wochen vorher fällig.
        quote: |
          Der Antrag muss spätestens sechs Wochen vor Kursbeginn schriftlich vorliegen, samt Programm und Anerkennungsnachweis.
      - claim: |
          Ohne begründete Ablehnung binnen drei Wochen gilt er als genehmigt.
        quote: |
          Lehnt der Arbeitgeber nicht binnen drei Wochen begründet ab, gilt die Freistellung als erteilt.
  - id: sa3e935
    url: https://expat.example.com/germany/educational-leave
    title: Educational leave in Germany explained
    text: |
      Most of the 16 German states let employees take extra time off to learn something new, and language courses are among the most popular choices. Your employer keeps paying your salary, while you cover the course fee, travel and accommodation. The days are not deducted from your annual holiday. A typical week involves 30 lessons of 45 minutes each. Popular courses fill up early, so book several months ahead and keep your certificate of attendance afterwards.
    notes:
      - claim: |
          Der Arbeitgeber zahlt das Gehalt weiter; Kurs, Reise und Unterkunft zahlt man selbst.
        quote: |
          Your employer keeps paying your salary, while you cover the course fee, travel and accommodation.
answer: |
  Dir stehen **5 Arbeitstage im Jahr** zu, sofern dein Betrieb mindestens 10 Beschäftigte hat. Die Wartezeit von sechs Monaten hast du erfüllt [sa3e824].

  - **Frist:** Der schriftliche Antrag muss spätestens 6 Wochen vor Kursbeginn vorliegen, mit Programm und Anerkennungsnachweis [sa3e824].
  - **Genehmigung:** Kommt binnen 3 Wochen keine begründete Ablehnung, gilt die Freistellung als erteilt [sa3e824].
  - **Kosten:** Dein Gehalt läuft weiter; Kurs, Reise und Unterkunft zahlst du selbst [sa3e935].

  So kannst du den Antrag formulieren:

  > **Antrag auf Bildungsurlaub**
  >
  > Sehr geehrte Frau [Name],
  >
  > für den Kurs „Spanisch intensiv B1“ beantrage ich Bildungsurlaub vom 10. bis 14. November 2025 (fünf Arbeitstage). Das Programm und den Anerkennungsnachweis füge ich bei.
  >
  > Über eine kurze Bestätigung würde ich mich freuen.
  >
  > Mit freundlichen Grüßen
  > [Dein Name]

  Ob es Zuschüsse gibt und ob dein Kurs anerkannt ist, lassen die Notizen offen. [open]
