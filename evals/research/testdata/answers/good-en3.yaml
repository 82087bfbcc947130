name: en3-bee-syrup
has: [arithmetic, units]
question: |
  My hive has about 11 kg of stores going into autumn. How much sugar do I need to buy to get it through winter, and when should I stop feeding?
sources:
  - id: s7c20b4
    url: https://beekeepers.example.org/advice/autumn-feeding
    title: Autumn feeding | Wealden Beekeepers
    text: |
      Once the supers are off, heft or weigh every hive. An average colony needs 18 kg of stores to reach spring, and a five-frame nucleus about 10 kg. A full brood frame holds roughly 2.2 kg. Make up any shortfall with heavy syrup, mixed from 1 kg of white sugar to 630 ml of water. Each kilogram of sugar fed ends up as about 1.25 kg of sealed stores. Never use brown sugar. Finish feeding syrup by the end of September, while the bees can still drive off the water. From December, use fondant in 2.5 kg blocks.
    notes:
      - claim: |
          An average colony needs 18 kg of stores for winter.
        quote: |
          An average colony needs 18 kg of stores to reach spring
      - claim: |
          Heavy syrup is 1 kg of white sugar to 630 ml of water, and 1 kg of sugar yields about 1.25 kg of stores.
        quote: |
          heavy syrup, mixed from 1 kg of white sugar to 630 ml of water. Each kilogram of sugar fed ends up as about 1.25 kg of sealed stores.
      - claim: |
          Syrup feeding should be finished by the end of September.
        quote: |
          Finish feeding syrup by the end of September, while the bees can still drive off the water.
answer: |
  Buy about **6 kg of white sugar**, and finish feeding by the **end of September**, while the bees can still dry the syrup down. [s7c20b4]

  - An average colony needs 18 kg of stores, so you are short by 18 − 11 = 7 kg. [s7c20b4]
  - Each kilogram of sugar becomes about 1.25 kg of stores: 7 ÷ 1.25 = 5.6 kg of sugar, rounded up to 6 kg. [s7c20b4]
  - Mix it with 630 ml of water per kilogram: 6 × 630 ml = 3,780 ml, or about 3.8 litres. [s7c20b4]
---
name: en3-allotment-shed
has: [draft, units]
question: |
  I want to put a 2.4 m x 1.8 m shed on my allotment (plot 37, Tanners Field). Is that allowed? If I need permission, write the email for me.
sources:
  - id: s19e5d2
    url: https://council.example.org/allotments/structures
    title: Sheds, greenhouses and polytunnels | Harbrook Town Council
    text: |
      These rules apply to all 214 plots at Tanners Field and Mill Lane and were last revised in February 2023. Tenants must obtain written consent from the Allotments Officer before erecting any structure. Sheds may be no larger than 2.5 m by 2 m and no taller than 2.3 m. They must stand at least 60 cm from any plot boundary and have guttering that drains to a water butt. Poured concrete bases are not permitted. Polytunnels may cover up to 20% of a plot. Include a sketch of the plot with your request; we aim to reply within 15 working days.
    notes:
      - claim: |
          Written consent from the Allotments Officer is needed before putting up any structure.
        quote: |
          Tenants must obtain written consent from the Allotments Officer before erecting any structure.
      - claim: |
          Sheds are limited to 2.5 m by 2 m, and 2.3 m in height.
        quote: |
          Sheds may be no larger than 2.5 m by 2 m and no taller than 2.3 m.
      - claim: |
          Sheds must be 60 cm or more from boundaries, drain to a water butt, and not have a poured concrete base.
        quote: |
          They must stand at least 60 cm from any plot boundary and have guttering that drains to a water butt. Poured concrete bases are not permitted.
      - claim: |
          Requests need a sketch of the plot, and the council aims to reply in 15 working days.
        quote: |
          Include a sketch of the plot with your request; we aim to reply within 15 working days.
answer: |
  Yes, your shed fits within the 2.5 m × 2 m limit, provided it is no taller than 2.3 m. You need the Allotments Officer's written consent first. [s19e5d2]

  Here is an email you can send:

  > **Subject:** Request to put up a shed on plot 37, Tanners Field
  >
  > Dear Allotments Officer,
  >
  > I would like your written consent to put up a shed on plot 37. It would measure 2.4 m × 1.8 m and be [height] tall.
  >
  > It will stand at least 60 cm from every boundary, have guttering that drains to a water butt, and have no poured concrete base. I attach a sketch of the plot showing its position.
  >
  > Kind regards,
  > [Your name]

  Remember to attach the sketch. The council aims to reply within 15 working days. [s19e5d2]
---
name: en3-inotify-limit
has: [code]
question: |
  My dev server dies on Ubuntu with "Error: ENOSPC: System limit for number of file watchers reached" but I have 140 GB free. What's going on?
sources:
  - id: sa83f10
    url: https://docs.example.com/bundler/troubleshooting/watchers
    title: File watching on Linux | Sprocket docs
    text: |
      Since Sprocket 4.1 the dev server uses native file events. On Linux, ENOSPC from the watcher means that the per-user inotify limit is exhausted; it has nothing to do with disk space. Older kernels default to 8192 watches. Raise the limit by putting fs.inotify.max_user_watches=524288 in /etc/sysctl.d/60-watches.conf and running sudo sysctl --system. Each watch in use takes up to 1,080 bytes of kernel memory on 64-bit systems. If you have no root access, polling is available at a default interval of 300 ms, though it uses noticeably more CPU.
    notes:
      - claim: |
          The error means that the per-user inotify limit is used up, not that the disk is full. Older kernels default to 8192 watches.
        quote: |
          ENOSPC from the watcher means that the per-user inotify limit is exhausted; it has nothing to do with disk space. Older kernels default to 8192 watches.
      - claim: |
          The fix is to set fs.inotify.max_user_watches to 524288 in a sysctl file and reload.
        quote: |
          Raise the limit by putting fs.inotify.max_user_watches=524288 in /etc/sysctl.d/60-watches.conf and running sudo sysctl --system.
      - claim: |
          Each watch in use costs up to 1,080 bytes of kernel memory on 64-bit systems.
        quote: |
          Each watch in use takes up to 1,080 bytes of kernel memory on 64-bit systems.
answer: |
  You have run out of inotify file watches, not disk space. Linux caps them per user, and older kernels allow only 8,192 by default. [sa83f10]

  Raise the limit to 524,288 and reload the settings: [sa83f10]

  ```bash
  echo 'fs.inotify.max_user_watches=524288' | sudo tee /etc/sysctl.d/60-watches.conf
  sudo sysctl --system
  ```

  Each watch in use costs up to 1,080 bytes of kernel memory on a 64-bit system. [sa83f10]
---
name: en3-piano-after-move
has: []
question: |
  How long should I wait before tuning an upright piano after moving house?
sources:
  - id: s02bd67
    url: https://pianoworks.example.com/care/after-a-move
    title: After the move | Aldous Pianoworks
    text: |
      We have moved more than 9,000 instruments since 1987, and the same question follows nearly every delivery. Wait three to four weeks before tuning, so that the soundboard can adjust to the humidity of its new room. It is the change of air, more than the journey, that pulls a piano out of tune. Keep relative humidity between 40 and 60 percent and place the piano away from radiators. A standard tuning takes about 90 minutes and costs £85 within 20 miles of our workshop.
    notes:
      - claim: |
          Wait three to four weeks, so the soundboard adjusts to the new room's humidity.
        quote: |
          Wait three to four weeks before tuning, so that the soundboard can adjust to the humidity of its new room.
      - claim: |
          Keep humidity at 40 to 60 percent and the piano away from radiators.
        quote: |
          Keep relative humidity between 40 and 60 percent and place the piano away from radiators.
answer: |
  Wait **three to four weeks**, so the soundboard has time to adjust to the humidity of the new room. Meanwhile, keep the piano away from radiators and the relative humidity at 40–60%. [s02bd67]
---
name: en3-island-ferries
has: [table, arithmetic]
question: |
  Two adults with two bikes, day trip to Skerrow Island. Which ferry is cheaper, and do we have to book the bikes?
sources:
  - id: s5d91ce
    url: https://soundferries.example.com/skerrow/fares
    title: Skerrow fares | Sound Ferries
    text: |
      Our car ferry leaves Port Annet up to 7 times a day and crosses in 55 minutes. Check-in closes 20 minutes before departure.

      | Ticket | Day return |
      |---|---|
      | Adult | £14.60 |
      | Child (5 to 15) | £7.30 |
      | Car up to 5 m | £48.00 |

      Bicycles travel free and do not need to be booked. Cyclists board first and should secure their bikes to the rails on the vehicle deck.
    notes:
      - claim: |
          A Sound Ferries adult day return is £14.60.
        quote: |
          | Adult | £14.60 |
      - claim: |
          The Sound Ferries crossing takes 55 minutes.
        quote: |
          crosses in 55 minutes
      - claim: |
          Bikes go free on Sound Ferries, with no booking.
        quote: |
          Bicycles travel free and do not need to be booked.
  - id: se6407a
    url: https://skerrowexpress.example.net/tickets
    title: Tickets | Skerrow Express
    text: |
      Skip the queue of cars and reach the island in just 25 minutes on our 96-seat catamaran. An adult day return costs £19.50, and bikes are £4 each for the round trip. Under-3s travel free. We carry only 8 bikes per sailing, so bike spaces must be reserved in advance. A book of ten singles is £88 and is valid for 12 months. Sailings may be cancelled in winds above force 6.
    notes:
      - claim: |
          The Skerrow Express takes 25 minutes.
        quote: |
          reach the island in just 25 minutes
      - claim: |
          An adult day return on the Express is £19.50, plus £4 a bike.
        quote: |
          An adult day return costs £19.50, and bikes are £4 each for the round trip.
      - claim: |
          The Express takes 8 bikes per sailing and they must be reserved.
        quote: |
          We carry only 8 bikes per sailing, so bike spaces must be reserved in advance.
answer: |
  **Sound Ferries is cheaper**, at £29.20 for the two of you, and you don't need to book the bikes. [s5d91ce]

  | Ferry | Day return for two, with bikes | Crossing | Bike booking |
  |---|---|---|---|
  | Sound Ferries | 2 × £14.60 = £29.20 (bikes free) | 55 min | Not needed [s5d91ce] |
  | Skerrow Express | 2 × (£19.50 + £4) = £47.00 | 25 min | Required; 8 spaces per sailing [se6407a] |

  The Express costs £47.00 − £29.20 = £17.80 more and saves 55 − 25 = 30 minutes each way. [s5d91ce] [se6407a]
---
name: en3-concrete-pad
has: [arithmetic, units]
question: |
  How many 80 lb bags of concrete for a 6 ft by 4 ft pad, 4 inches thick? And when can I put a generator on it?
sources:
  - id: s3b7a95
    url: https://masonry.example.com/products/general-concrete-mix
    title: General Purpose Concrete Mix data sheet
    text: |
      A blend of portland cement, sand and gravel for slabs, steps and footings at least 2 inches thick. An 80 lb bag yields about 0.6 cubic feet; a 60 lb bag yields 0.45. Order 10% extra to allow for spillage and uneven ground. Add roughly 3 quarts of water per bag and mix for 4 minutes. Slabs take foot traffic after 24 hours, but keep heavy loads off for 7 days. Compressive strength reaches 4,000 psi at 28 days. Do not pour below 40°F.
    notes:
      - claim: |
          An 80 lb bag yields about 0.6 cubic feet.
        quote: |
          An 80 lb bag yields about 0.6 cubic feet
      - claim: |
          The maker advises ordering 10% extra.
        quote: |
          Order 10% extra to allow for spillage and uneven ground.
      - claim: |
          A slab can be walked on after 24 hours; heavy loads should wait 7 days.
        quote: |
          Slabs take foot traffic after 24 hours, but keep heavy loads off for 7 days.
answer: |
  Buy **15 bags**, and wait **a week** before putting anything heavy on the pad. [s3b7a95]

  The volume is 6 ft × 4 ft × (4 ÷ 12) ft = 8 cubic feet. Each bag yields about 0.6 cubic feet, so you need 8 ÷ 0.6 ≈ 13.3 bags. With the recommended 10% extra, that is 13.3 × 1.1 ≈ 14.6, which rounds up to 15. [s3b7a95]

  You can walk on it after 24 hours, but heavy loads should stay off for 7 days. [s3b7a95]

  The notes don't say what weight counts as a heavy load, or mention generators specifically. [open]
---
name: en3-lighthouse-first-lit
has: [quotation, dates]
question: |
  When was the Garrow Head lighthouse first lit? I've seen two different years.
sources:
  - id: sc4418f
    url: https://archives.example.org/collections/garrow-head
    title: Garrow Head light station records | County Archives
    text: |
      This collection of 46 volumes covers the station from construction until automation in 1991. The tower was completed in November 1857, but the lens was delayed in shipment. The keeper's log begins on 12 March 1858 with the entry: "Lit the lamp at sunset for the first time, wind fresh from the west." Later volumes record 23 wrecks and the fitting of a fog signal in 1884. Items may be consulted in the reading room with two days' notice.
    notes:
      - claim: |
          The keeper's log records the first lighting on 12 March 1858.
        quote: |
          The keeper's log begins on 12 March 1858 with the entry: "Lit the lamp at sunset for the first time, wind fresh from the west."
      - claim: |
          The tower was finished in November 1857, but the lens arrived late.
        quote: |
          The tower was completed in November 1857, but the lens was delayed in shipment.
  - id: s88d0e3
    url: https://visitcoast.example.com/garrow-head
    title: Garrow Head Lighthouse | Visit the Coast
    text: |
      Perched on a granite cliff, Garrow Head has been guiding ships since 1857. Climb the 119 steps to the lantern room for views that stretch 30 miles on a clear day, then warm up in the tea room in the old keepers' cottages. The tower is open from April to October, 10am to 5pm. Admission is £8 for adults, and children must be at least 1.1 m tall to climb.
    notes:
      - claim: |
          A tourism site says the lighthouse has operated since 1857.
        quote: |
          Garrow Head has been guiding ships since 1857
answer: |
  It was first lit on **March 12, 1858**, according to the keeper's log, whose entry for that day reads: "Lit the lamp at sunset for the first time, wind fresh from the west." [sc4418f]

  A tourism site disagrees, saying it has been "guiding ships since 1857". [s88d0e3] That may refer to the building rather than the light: the tower was finished in November 1857, but the lens was delayed. [sc4418f]
---
name: en3-kiln-schedule
has: [table, units]
question: |
  What's a safe bisque schedule for stoneware in a programmable electric kiln? Some of my pots are pretty thick.
sources:
  - id: s6f02ac
    url: https://clay.example.net/guides/slow-bisque
    title: A slow bisque for stoneware | Marl Pottery Supply
    text: |
      We use this cone 04 program in our 120-litre studio kiln. Load only bone-dry ware.

      1. Climb at 50°C per hour to 90°C and hold for 2 hours.
      2. Climb at 100°C per hour to 600°C, no hold.
      3. Climb at 150°C per hour to 950°C, no hold.
      4. Climb at 60°C per hour to 1060°C and hold for 10 minutes.

      For walls thicker than 15 mm, extend the first hold to 6 hours. Do not open the lid until the kiln is below 100°C. A firing uses about 38 kWh.
    notes:
      - claim: |
          The cone 04 bisque program has four segments: 50°C/h to 90°C (2 h hold), 100°C/h to 600°C, 150°C/h to 950°C, 60°C/h to 1060°C (10 min hold).
        quote: |
          1. Climb at 50°C per hour to 90°C and hold for 2 hours.
          2. Climb at 100°C per hour to 600°C, no hold.
          3. Climb at 150°C per hour to 950°C, no hold.
          4. Climb at 60°C per hour to 1060°C and hold for 10 minutes.
      - claim: |
          For walls over 15 mm, the first hold should be 6 hours.
        quote: |
          For walls thicker than 15 mm, extend the first hold to 6 hours.
      - claim: |
          Ware must be bone dry.
        quote: |
          Load only bone-dry ware.
      - claim: |
          Keep the lid shut until the kiln is under 100°C.
        quote: |
          Do not open the lid until the kiln is below 100°C.
answer: |
  Use this slow cone 04 program, and **extend the first hold to 6 hours** if any walls are thicker than 1.5 cm. [s6f02ac]

  | Segment | Ramp | Target | Hold | Source |
  |---|---|---|---|---|
  | 1 | 50°C/h | 90°C | 2 h (6 h for thick pots) | [s6f02ac] |
  | 2 | 100°C/h | 600°C | None | [s6f02ac] |
  | 3 | 150°C/h | 950°C | None | [s6f02ac] |
  | 4 | 60°C/h | 1,060°C | 10 min | [s6f02ac] |

  Load only bone-dry pots, and keep the lid shut until the kiln has cooled below 100°C. [s6f02ac]
---
name: en3-commit-ical-bump
has: [draft, code, dates]
question: |
  We're on calweave 3.8.1 and recurring events shift by an hour after the clocks change. Which version fixes it? Give me the pip command and a commit message.
sources:
  - id: s91aa3d
    url: https://calweave.example.org/changelog
    title: Changelog | calweave
    text: |
      3.9.2 (2025-04-08)
      - Fixed recurring events drifting by one hour across daylight saving transitions (#1462). The bug was introduced in 3.8.0.
      - Parsing of files over 50 MB is about 30% faster.

      3.9.0 (2025-02-17)
      - Dropped support for Python 3.8; Python 3.9 or later is now required.
      - Added support for the COLOR property (#1390).

      3.8.1 (2024-12-02)
      - Fixed folding of lines longer than 75 octets (#1355).
    notes:
      - claim: |
          calweave 3.9.2, released 2025-04-08, fixes the one-hour drift (#1462), which was introduced in 3.8.0.
        quote: |
          3.9.2 (2025-04-08)
          - Fixed recurring events drifting by one hour across daylight saving transitions (#1462). The bug was introduced in 3.8.0.
      - claim: |
          From 3.9.0, calweave needs Python 3.9 or later.
        quote: |
          Dropped support for Python 3.8; Python 3.9 or later is now required.
answer: |
  **calweave 3.9.2**, released on 8 April 2025, fixes it. Check your interpreter first, because the upgrade requires Python 3.9 or later. [s91aa3d]

  ```bash
  pip install "calweave==3.9.2"
  ```

  Commit message:

  > Bump calweave from 3.8.1 to 3.9.2
  >
  > Fixes recurring events drifting by one hour across daylight saving
  > changes, a regression introduced in 3.8.0 (upstream #1462).
  >
  > calweave now requires Python 3.9 or later.
---
name: en3-marathon-qualifier
has: [arithmetic, dates]
question: |
  I'm a 47-year-old woman and ran 3:46:10 in October 2025. Does that get me into the 2027 Riverlands Marathon as a qualifier?
sources:
  - id: s2e6c58
    url: https://riverlandsmarathon.example.org/2027/qualifying
    title: Qualifying entry 2027 | Riverlands Marathon
    text: |
      The 2027 race takes place on 18 April, with 3,000 places reserved for qualifiers. Times must be run on a certified course between 1 September 2025 and 31 August 2026. Age is taken on the day of your qualifying run.

      | Age | Men | Women |
      |---|---|---|
      | 40-44 | 3:10:00 | 3:45:00 |
      | 45-49 | 3:15:00 | 3:50:00 |
      | 50-54 | 3:25:00 | 4:00:00 |

      Meeting the standard does not guarantee entry, as places go to the fastest first. For 2026, runners had to beat their standard by 4 minutes 25 seconds.
    notes:
      - claim: |
          The standard for women aged 45 to 49 is 3:50:00.
        quote: |
          | 45-49 | 3:15:00 | 3:50:00 |
      - claim: |
          The time must be run on a certified course from 1 September 2025 to 31 August 2026.
        quote: |
          Times must be run on a certified course between 1 September 2025 and 31 August 2026.
      - claim: |
          Places go to the fastest first; for 2026 the cut-off was 4 minutes 25 seconds under the standard.
        quote: |
          Meeting the standard does not guarantee entry, as places go to the fastest first. For 2026, runners had to beat their standard by 4 minutes 25 seconds.
answer: |
  **You meet the standard, but may not get a place.** Women aged 45–49 need 3:50:00, so your margin is 3:50:00 − 3:46:10 = 3 min 50 s. Your run also falls inside the window (1 Sept 2025 to 31 Aug 2026), provided the course was certified. [s2e6c58]

  Places go to the fastest first, though. For 2026, runners had to beat their standard by 4:25, which you would have missed by 4:25 − 3:50 = 35 seconds. [s2e6c58]

  The notes don't give the cut-off for 2027. [open]
---
name: en3-jury-service-manager
has: [draft, quotation, dates]
question: |
  I've been summoned for jury service starting 9 March 2026. Does my employer have to pay me? Write a short message to my manager too.
sources:
  - id: sb05f72
    url: https://courts.example.org/jurors/work-and-pay
    title: Work and pay during jury service | Courts Service
    text: |
      About 180,000 people serve on a jury each year. Service usually lasts up to 10 working days, though some trials run longer. Your employer must release you for jury service but is under no obligation to pay you while you are away. If you are not paid, you can claim up to £64.95 a day for loss of earnings; your employer must complete the certificate enclosed with your summons. You may also claim £5.71 a day for food. Reply to your summons within 7 days. Failure to attend can lead to a fine of £1,000.
    notes:
      - claim: |
          Employers must give time off but need not pay.
        quote: |
          Your employer must release you for jury service but is under no obligation to pay you while you are away.
      - claim: |
          Unpaid jurors can claim up to £64.95 a day, with a certificate completed by the employer.
        quote: |
          If you are not paid, you can claim up to £64.95 a day for loss of earnings; your employer must complete the certificate enclosed with your summons.
      - claim: |
          Service usually lasts up to 10 working days, sometimes longer.
        quote: |
          Service usually lasts up to 10 working days, though some trials run longer.
answer: |
  No. Your employer has to release you but is “under no obligation to pay you while you are away.” If you go unpaid, you can claim up to £64.95 a day for lost earnings, using a certificate your employer completes. [sb05f72]

  A message for your manager:

  > Hi [Name],
  >
  > I've been summoned for jury service from March 9, 2026. It usually lasts up to 10 working days, but could run longer depending on the trial.
  >
  > Could you let me know whether I'll be paid during that time? If not, I'll need the company to fill in a loss-of-earnings certificate so I can claim.
  >
  > Thanks,
  > [Your name]
---
name: en3-podcast-loudness
has: [code]
question: |
  What loudness should my podcast be, and how do I get there with ffmpeg?
sources:
  - id: s47d3e9
    url: https://creators.example.com/help/audio-specs
    title: Audio specifications | Earshot for Creators
    text: |
      Earshot accepts MP3 and AAC files of up to 500 MB. Master stereo episodes to -16 LUFS and mono episodes to -19 LUFS, with true peaks no higher than -1.5 dBTP. Episodes far outside this range force listeners to reach for the volume between shows. We recommend a sample rate of 44.1 kHz and a bitrate of at least 96 kbps. Cover art must be square, and between 1400 and 3000 pixels on each side.
    notes:
      - claim: |
          Earshot asks for -16 LUFS in stereo or -19 LUFS in mono, with true peak at most -1.5 dBTP.
        quote: |
          Master stereo episodes to -16 LUFS and mono episodes to -19 LUFS, with true peaks no higher than -1.5 dBTP.
  - id: sd1c806
    url: https://audioblog.example.net/loudnorm-in-practice
    title: loudnorm in practice
    text: |
      I have put some 240 episodes through this filter since 2019. For spoken word, a single pass is usually enough: ffmpeg -i in.wav -af loudnorm=I=-16:TP=-1.5:LRA=11 -ar 44100 out.wav. Keep the -ar option, because the filter otherwise upsamples its output to 192 kHz. Music is another matter, and deserves two passes so that the gain stays linear. On my desktop a 45-minute episode takes around 70 seconds, tested with ffmpeg 6.1.
    notes:
      - claim: |
          One pass of the loudnorm filter is usually enough for speech.
        quote: |
          For spoken word, a single pass is usually enough: ffmpeg -i in.wav -af loudnorm=I=-16:TP=-1.5:LRA=11 -ar 44100 out.wav.
      - claim: |
          Without -ar the output is upsampled to 192 kHz.
        quote: |
          Keep the -ar option, because the filter otherwise upsamples its output to 192 kHz.
answer: |
  Aim for **−16 LUFS in stereo** or **−19 LUFS in mono**, with true peaks no higher than −1.5 dBTP. Those are Earshot's targets. [s47d3e9]

  For speech, one pass of `loudnorm` is usually enough: [sd1c806]

  ```bash
  ffmpeg -i in.wav -af loudnorm=I=-16:TP=-1.5:LRA=11 -ar 44100 out.wav
  ```

  For mono, change `I=-16` to `I=-19`. [s47d3e9] Keep the `-ar` option, or the filter will upsample your file to 192 kHz. [sd1c806]
---
name: en3-sauerkraut-salt
has: [arithmetic, units]
question: |
  I've got 2.6 kg of shredded cabbage. How much salt for sauerkraut and how long do I leave it?
sources:
  - id: s0a9b31
    url: https://ferments.example.com/basic-sauerkraut
    title: Basic sauerkraut | The Crock Shelf
    text: |
      You need two ingredients and a set of scales. Weigh the shredded cabbage and add 2% of that weight in salt. Massage for 10 minutes, until brine runs when you squeeze a handful, then pack it into a 3-litre jar, leaving 5 cm of headroom. Ferment at 18 to 22°C for three to four weeks, keeping the cabbage under the brine throughout. Once you like the taste, move it to the fridge, where it keeps for 6 months.
    notes:
      - claim: |
          Use 2% of the cabbage's weight in salt.
        quote: |
          Weigh the shredded cabbage and add 2% of that weight in salt.
      - claim: |
          Ferment three to four weeks at 18 to 22°C, submerged.
        quote: |
          Ferment at 18 to 22°C for three to four weeks, keeping the cabbage under the brine throughout.
  - id: sf37e44
    url: https://extension.example.org/food/fermenting-cabbage
    title: Fermenting cabbage at home | Valley Extension
    text: |
      Choose firm heads and shred them within 48 hours of harvest. We recommend 2.5% salt by weight; lower levels raise the risk of soft kraut and spoilage. Use pickling salt, as anti-caking agents cloud the brine. Below 15°C the cabbage may not ferment at all. Check the crock two or three times a week and skim off any scum. Finished kraut should have a pH of 4.6 or lower. Bulletin 312, revised 2021.
    notes:
      - claim: |
          An extension service recommends 2.5% salt, since less raises the risk of softness and spoilage.
        quote: |
          We recommend 2.5% salt by weight; lower levels raise the risk of soft kraut and spoilage.
answer: |
  Use **52–65 g of salt** and leave it for **3–4 weeks** at 18–22°C, with the cabbage kept under the brine. [s0a9b31] [sf37e44]

  The sources differ on the ratio:

  - A recipe site uses 2%: 2,600 g × 0.02 = 52 g. [s0a9b31]
  - An extension service recommends 2.5%: 2,600 g × 0.025 = 65 g. It warns that less salt makes soft kraut and spoilage more likely, so this is the more cautious choice. [sf37e44]
---
name: en3-font-licence-logo
has: [quotation, list]
question: |
  Can I use the Halyard Grove typeface in a client's logo with just the desktop licence? What exactly does the licence say?
sources:
  - id: s74be20
    url: https://foundry.example.com/licences/desktop
    title: Desktop licence | Northlight Type
    text: |
      Version 4.2, effective 1 June 2024. This licence covers all our families, including Halyard Grove, on up to 5 computers. Section 3: You may use the fonts to create logos and wordmarks, for yourself or for a client, provided that the artwork is delivered as outlines. Section 4: You may not send, lend or otherwise transfer the font files to any third party, including clients. Section 7: Where the logo's owner has annual revenue above $2 million, a Brand Extension must be purchased at $450 per family. Web embedding is licensed separately, from $60 per 100,000 monthly page views.
    notes:
      - claim: |
          Section 3 allows client logos if delivered as outlines.
        quote: |
          Section 3: You may use the fonts to create logos and wordmarks, for yourself or for a client, provided that the artwork is delivered as outlines.
      - claim: |
          Section 4 forbids giving the font files to clients.
        quote: |
          Section 4: You may not send, lend or otherwise transfer the font files to any third party, including clients.
      - claim: |
          Section 7 requires a $450 Brand Extension per family if the logo's owner has revenue above $2 million a year.
        quote: |
          Section 7: Where the logo's owner has annual revenue above $2 million, a Brand Extension must be purchased at $450 per family.
answer: |
  Yes, unless your client's annual revenue is above $2 million. Section 3 of the desktop licence says: [s74be20]

  > "You may use the fonts to create logos and wordmarks, for yourself or for a client, provided that the artwork is delivered as outlines." [s74be20]

  Two other clauses matter:

  - **Font files:** you may not "send, lend or otherwise transfer" them to anyone, including the client (section 4). [s74be20]
  - **Larger clients:** above the $2M threshold, a Brand Extension is required, at $450 per family (section 7). [s74be20]
---
name: en3-heat-pump-flow-fault
has: [list, units]
question: |
  My Norvik heat pump shows "E47 Low water flow" and the gauge reads 0.6 bar. Can I fix this myself?
sources:
  - id: s5c8d17
    url: https://support.example.net/norvik/faults/e47
    title: Fault E47 | Norvik support
    text: |
      Applies to Norvik 6, 9 and 12 kW units built from 2020. E47 appears when flow stays below 7 litres per minute for 30 seconds. The usual causes are low system pressure and a blocked strainer. If the gauge reads under 1.0 bar, open the filling loop slowly until it shows 1.5 bar with the system cold, then close both valves. Hold RESET for 5 seconds to clear the fault. Call your installer if E47 returns or if you need to top up more than twice a year, which suggests a leak. The relief valve opens at 3 bar.
    notes:
      - claim: |
          E47 is triggered by flow under 7 litres a minute for 30 seconds, usually from low pressure or a blocked strainer.
        quote: |
          E47 appears when flow stays below 7 litres per minute for 30 seconds. The usual causes are low system pressure and a blocked strainer.
      - claim: |
          Under 1.0 bar, top up to 1.5 bar cold, close the valves and hold RESET for 5 seconds.
        quote: |
          If the gauge reads under 1.0 bar, open the filling loop slowly until it shows 1.5 bar with the system cold, then close both valves. Hold RESET for 5 seconds to clear the fault.
      - claim: |
          Call the installer if the fault returns or top-ups are needed more than twice a year.
        quote: |
          Call your installer if E47 returns or if you need to top up more than twice a year, which suggests a leak.
answer: |
  Probably, yes. "E47 Low water flow" means the flow has stayed below 7 L/min for half a minute. Low pressure is one of the usual causes, and your 0.6 bar is under the 1.0 bar at which Norvik says to top up. [s5c8d17]

  1. With the system cold, slowly open the filling loop until the gauge shows 1.5 bar. [s5c8d17]
  2. Close both valves. [s5c8d17]
  3. Hold **RESET** for 5 seconds. [s5c8d17]

  Call your installer if the fault comes back, as a blocked strainer is the other usual cause. Do the same if you have to top up more than twice a year, which suggests a leak. [s5c8d17]
---
name: en3-cataract-recovery
has: [table, quotation]
question: |
  After cataract surgery, when can my dad drive, swim and garden again? And can he play his trumpet?
sources:
  - id: s38f6b9
    url: https://eyeunit.example.org/leaflets/after-cataract-surgery
    title: Going home after cataract surgery | St Brannock's Eye Unit
    text: |
      Use your drops 4 times a day for 28 days and wear the shield at night for the first week. You may drive once you can read a number plate at 20 metres with both eyes open, which for most people takes 3 to 7 days. Avoid gardening and other dusty work for 2 weeks. Do not swim for 4 to 6 weeks. Wait until your check-up before ordering new glasses. Contact the unit the same day if you notice increasing pain, worsening vision or a sudden shower of floaters. Leaflet EY-114, review due May 2027.
    notes:
      - claim: |
          Driving can resume once a number plate can be read at 20 metres, usually after 3 to 7 days.
        quote: |
          You may drive once you can read a number plate at 20 metres with both eyes open, which for most people takes 3 to 7 days.
      - claim: |
          No gardening for 2 weeks and no swimming for 4 to 6 weeks.
        quote: |
          Avoid gardening and other dusty work for 2 weeks. Do not swim for 4 to 6 weeks.
      - claim: |
          Some symptoms need same-day contact with the unit.
        quote: |
          Contact the unit the same day if you notice increasing pain, worsening vision or a sudden shower of floaters.
answer: |
  He can usually drive within a week, garden after two weeks and swim after four to six, according to one eye unit's leaflet. [s38f6b9]

  | Activity | When he can resume |
  |---|---|
  | Driving | Once he can read a number plate at 20 m with both eyes open, typically 3–7 days [s38f6b9] |
  | Gardening | After 2 weeks [s38f6b9] |
  | Swimming | After 4–6 weeks [s38f6b9] |

  He should contact his eye unit the same day if he notices "increasing pain, worsening vision or a sudden shower of floaters". [s38f6b9]

  The notes say nothing about the trumpet or other wind instruments, so that is one to ask his surgeon. [open]
---
name: en3-footbridge-choir
has: [draft, dates]
question: |
  What's happening with the Cordwainers footbridge? Write a WhatsApp message for my choir, lots of them walk over it to our 7:30 pm rehearsal.
sources:
  - id: se92a06
    url: https://news.example.com/local/cordwainers-footbridge-shut
    title: Footbridge shut after inspectors find corrosion | Elmstead Courier
    text: |
      The Cordwainers footbridge was closed on Tuesday 14 October after inspectors found corrosion in two of its hangers. The 1926 crossing is used by some 4,200 people a day. The council expects it to reopen on 5 December, following repairs costing £310,000. Pedestrians are being diverted over Abbey Road bridge, which adds about 12 minutes on foot. Traders on the south bank said takings had already fallen by a fifth.
    notes:
      - claim: |
          The bridge closed on Tuesday 14 October because of corroded hangers.
        quote: |
          The Cordwainers footbridge was closed on Tuesday 14 October after inspectors found corrosion in two of its hangers.
      - claim: |
          The paper reports that the council expects reopening on 5 December.
        quote: |
          The council expects it to reopen on 5 December
      - claim: |
          The diversion over Abbey Road bridge adds about 12 minutes' walk.
        quote: |
          Pedestrians are being diverted over Abbey Road bridge, which adds about 12 minutes on foot.
  - id: s1674db
    url: https://elmstead.example.org/roads/closures/cordwainers
    title: Cordwainers footbridge closure | Elmstead Council
    text: |
      Updated 3 November. Replacement parts are taking longer to make than planned, and the bridge will now stay closed until at least 19 December. We are sorry for the disruption. A free shuttle runs between Market Square and South Quay every 20 minutes from 07:00 to 19:00. Each vehicle has 16 seats and one wheelchair space. The riverside path remains open on both banks. The closure is made under temporary order 2025/88.
    notes:
      - claim: |
          In a 3 November update, the council says the bridge stays closed until at least 19 December because parts are delayed.
        quote: |
          Updated 3 November. Replacement parts are taking longer to make than planned, and the bridge will now stay closed until at least 19 December.
      - claim: |
          A free shuttle runs every 20 minutes from 07:00 to 19:00.
        quote: |
          A free shuttle runs between Market Square and South Quay every 20 minutes from 07:00 to 19:00.
answer: |
  The bridge is closed until **at least 19 December**. [s1674db] It shut on 14 October after inspectors found corroded hangers. A news report gave 5 December for the reopening, [se92a06] but the council's 3 November update says replacement parts are delayed. [s1674db]

  For the group chat:

  > Hi all! The Cordwainers footbridge is closed until at least 19 Dec. If you walk to rehearsal, go over Abbey Road bridge and allow about 12 extra minutes. There's a free shuttle between Market Square and South Quay every 20 mins, but it stops at 7pm, so it won't get you home. See you at 7:30! 🎶
---
name: en3-transcription-plans
has: [table, arithmetic]
question: |
  Our oral history project records about 35 hours of interviews a month. Which Verbatone plan works out cheapest?
sources:
  - id: sab4c63
    url: https://verbatone.example.com/pricing
    title: Pricing | Verbatone
    text: |
      Transcribe in 41 languages, with speaker labels on every plan. Try it with 90 free minutes.

      - Flex: no monthly fee, $3.60 per audio hour.
      - Studio: $49 a month including 20 hours, then $2.40 per extra hour.
      - Archive: $129 a month including 80 hours, then $1.50 per extra hour.

      Registered nonprofits get 25% off the monthly fee, but not off extra hours. Files may be up to 4 GB. Prices exclude tax and were last changed in January 2025.
    notes:
      - claim: |
          Flex costs $3.60 an hour with no monthly fee.
        quote: |
          Flex: no monthly fee, $3.60 per audio hour.
      - claim: |
          Studio is $49 a month for 20 hours, then $2.40 an hour.
        quote: |
          Studio: $49 a month including 20 hours, then $2.40 per extra hour.
      - claim: |
          Archive is $129 a month for 80 hours.
        quote: |
          Archive: $129 a month including 80 hours
      - claim: |
          Nonprofits get 25% off the monthly fee only.
        quote: |
          Registered nonprofits get 25% off the monthly fee, but not off extra hours.
answer: |
  **Studio** is cheapest, at **$85 a month** for 35 hours. [sab4c63]

  | Plan | Included hours | Your monthly cost |
  |---|---|---|
  | Studio | 20 | $49 + (35 − 20) × $2.40 = $85 [sab4c63] |
  | Flex | None | 35 × $3.60 = $126 [sab4c63] |
  | Archive | 80 | $129 [sab4c63] |

  If you are a registered nonprofit, you get 25% off the monthly fee, though not off extra hours. Studio would then cost $49 × 0.75 + 15 × $2.40 = $72.75, still below Archive at $129 × 0.75 = $96.75. [sab4c63]
---
name: en3-swift-flight
has: [quotation]
question: |
  Is it true that swifts stay in the air for months without landing? Do they sleep up there?
sources:
  - id: s6d13f5
    url: https://ornithology.example.org/news/swift-loggers
    title: Loggers follow swifts through the winter | Northern Bird Observatory
    text: |
      Our team fitted 1-gram loggers to 52 common swifts at 6 colonies and recovered usable data from 27. The birds were airborne for more than 99% of their ten-month non-breeding period, and five never landed at all. The rest settled for a few nights, mostly in bad weather. Every dawn and dusk, the swifts climbed to around 2,500 m and then glided down. The authors suggest that they may nap during these descents, but caution that "our loggers record movement, not sleep." A follow-up is planned for 2027.
    notes:
      - claim: |
          Usable logger data came from 27 common swifts.
        quote: |
          recovered usable data from 27
      - claim: |
          The swifts flew for over 99% of the ten-month non-breeding period, and five never landed.
        quote: |
          The birds were airborne for more than 99% of their ten-month non-breeding period, and five never landed at all.
      - claim: |
          They climb to about 2,500 m at dawn and dusk and may nap while gliding down, but sleep was not measured.
        quote: |
          Every dawn and dusk, the swifts climbed to around 2,500 m and then glided down. The authors suggest that they may nap during these descents, but caution that "our loggers record movement, not sleep."
answer: |
  Yes. In a tracking study of 27 common swifts, the birds spent over 99% of their 10-month non-breeding period in the air, and five of them never landed at all. [s6d13f5]

  The study did not show whether they sleep in flight. The swifts climbed to about 2.5 km each dawn and dusk, and the researchers think they may nap while gliding back down, but they caution that "our loggers record movement, not sleep." [s6d13f5]
---
name: en3-gpx-export-issue
has: [draft, code]
question: |
  trailkit 2.6.0 crashes with "ValueError: cannot convert float NaN to integer" when I export a 14,200-point track to GPX. Is there a workaround? Draft a bug report if it's not reported yet.
sources:
  - id: sc70e28
    url: https://forum.example.net/t/trailkit-nan-on-export/5521
    title: NaN on export | trailkit forum
    text: |
      Posted 11 August 2025, 9 replies. A maintainer writes: This happens when some points have no elevation, for example after a tunnel. Version 2.5.3 skipped those points, but the new writer in 2.6.0 tries to round them. For now, run trailkit export --fill-elevation linear track.fit out.gpx to interpolate the gaps. Nobody has opened an issue yet, so please file one with your OS and a sample file under 5 MB. I am away until the 25th but will look at it afterwards.
    notes:
      - claim: |
          The crash comes from points without elevation; 2.5.3 skipped them, 2.6.0 tries to round them.
        quote: |
          This happens when some points have no elevation, for example after a tunnel. Version 2.5.3 skipped those points, but the new writer in 2.6.0 tries to round them.
      - claim: |
          The workaround is --fill-elevation linear.
        quote: |
          run trailkit export --fill-elevation linear track.fit out.gpx to interpolate the gaps
      - claim: |
          As of a forum post of 11 August 2025, there was no issue; the maintainer asks for one with the OS and a sample under 5 MB.
        quote: |
          Nobody has opened an issue yet, so please file one with your OS and a sample file under 5 MB.
answer: |
  Yes. The crash comes from points with no elevation, and you can have trailkit interpolate them: [sc70e28]

  ```sh
  trailkit export --fill-elevation linear track.fit out.gpx
  ```

  As of 11 August 2025 nobody had filed an issue. A maintainer asked for one that includes your OS and a sample file under 5 MB. [sc70e28]

  Draft report:

  > **GPX export crashes on missing elevation in 2.6.0**
  >
  > Exporting a 14,200-point track to GPX fails with "ValueError: cannot convert float NaN to integer".
  >
  > **Expected:** the export completes.
  >
  > **Likely cause:** according to a maintainer on the forum, 2.5.3 skipped points without elevation, while the new writer tries to round them.
  >
  > **Environment:** trailkit 2.6.0 on [your OS]
  >
  > **Sample file:** [attach]
---
name: en3-postgres-index-lock
has: [code, list]
question: |
  How do I add an index on orders(customer_id) in Postgres without blocking writes? The table has 48 million rows. How long will it take?
sources:
  - id: s29f8a1
    url: https://dbguide.example.org/postgres/concurrent-indexes
    title: Building indexes on live tables | The Working DBA
    text: |
      Tested on PostgreSQL 13 to 17. A plain CREATE INDEX blocks writes until it finishes, whereas CREATE INDEX CONCURRENTLY lets inserts, updates and deletes continue. It scans the table twice, and in our tests took 2 to 3 times as long as a plain build. It cannot run inside a transaction block. If it fails, it leaves an invalid index behind, which you should remove with DROP INDEX CONCURRENTLY before trying again. Since version 12 you can follow progress in pg_stat_progress_create_index. The default maintenance_work_mem of 64 MB is often too low.
    notes:
      - claim: |
          CREATE INDEX CONCURRENTLY does not block writes.
        quote: |
          CREATE INDEX CONCURRENTLY lets inserts, updates and deletes continue
      - claim: |
          It scans twice and took 2 to 3 times as long as a plain build in the guide's tests.
        quote: |
          It scans the table twice, and in our tests took 2 to 3 times as long as a plain build.
      - claim: |
          It cannot run in a transaction, and a failure leaves an invalid index to be dropped.
        quote: |
          It cannot run inside a transaction block. If it fails, it leaves an invalid index behind, which you should remove with DROP INDEX CONCURRENTLY before trying again.
      - claim: |
          From version 12, progress is shown in pg_stat_progress_create_index.
        quote: |
          Since version 12 you can follow progress in pg_stat_progress_create_index.
answer: |
  Build it with `CONCURRENTLY`, which lets inserts, updates and deletes carry on: [s29f8a1]

  ```sql
  CREATE INDEX CONCURRENTLY orders_customer_id_idx ON orders (customer_id);
  ```

  - Run it outside a transaction block. [s29f8a1]
  - It scans the table twice, and took 2–3× as long as a plain build in one guide's tests. [s29f8a1]
  - On PostgreSQL 12 or later, you can watch its progress in `pg_stat_progress_create_index`. [s29f8a1]
  - A failed build leaves an invalid index. Remove it with `DROP INDEX CONCURRENTLY` before retrying. [s29f8a1]

  The notes give no actual timing for a table of 48 million rows. [open]
---
name: en3-neighbour-hedge
has: [draft, quotation]
question: |
  My neighbour's leylandii hedge is about 4.5 m tall and blocks the light to our kitchen. Can the council make them cut it? I'd like a friendly note to put through their door first.
sources:
  - id: s8e25c0
    url: https://borough.example.org/planning/high-hedges
    title: High hedges | Marden Borough Council
    text: |
      We can consider a complaint about a line of two or more evergreen trees or shrubs that is over 2 metres high and blocks light to your home or garden. A complaint is a last resort, and we will reject it unless you have taken all reasonable steps to settle the matter yourself. Keep copies of any letters. The fee is £420, or £105 if you receive certain benefits. If we uphold the complaint we can order the hedge to be reduced, but not removed. Decisions take around 12 weeks, and either side has 28 days to appeal. We received 17 complaints in 2024.
    notes:
      - claim: |
          The council considers complaints about lines of two or more evergreens over 2 metres high that block light.
        quote: |
          We can consider a complaint about a line of two or more evergreen trees or shrubs that is over 2 metres high and blocks light to your home or garden.
      - claim: |
          You must first try to settle it yourself, and keep copies of letters.
        quote: |
          A complaint is a last resort, and we will reject it unless you have taken all reasonable steps to settle the matter yourself. Keep copies of any letters.
      - claim: |
          The fee is £420, or £105 on certain benefits.
        quote: |
          The fee is £420, or £105 if you receive certain benefits.
      - claim: |
          The council can order a reduction but not removal; decisions take about 12 weeks.
        quote: |
          If we uphold the complaint we can order the hedge to be reduced, but not removed. Decisions take around 12 weeks
answer: |
  Yes, the council can order it cut back, though not removed. It considers complaints about evergreen hedges over 2 m high that block light to a home. Complaining costs £420 (£105 on certain benefits), and a decision takes around 12 weeks. [s8e25c0]

  A note is the right first step: the council calls a complaint "a last resort" and will reject it unless you have taken "all reasonable steps to settle the matter yourself". Keep a copy of what you send. [s8e25c0]

  You could write:

  > [Date]
  >
  > Dear [Name],
  >
  > I hope you're well. I wanted to mention the hedge between our gardens. It has grown to about 4.5 metres and now blocks much of the light to our kitchen, which may not be obvious from your side.
  >
  > Would you be open to having it lowered? You're very welcome to come round for a cup of tea and see it from here, and we could agree on a height that suits us both.
  >
  > Best wishes,
  > [Your name]
---
name: en3-tidal-causeway
has: [dates]
question: |
  Can we drive over to St Orran's at 2 pm on 16 May 2026 and come back after dinner?
sources:
  - id: s4a67ed
    url: https://harbour.example.org/causeway/2026-05
    title: Causeway safe crossing times, May 2026 | St Orran's Harbour Trust
    text: |
      The causeway is 1.8 km long and floods twice a day. All times are local.

      | Date | Safe | Unsafe | Safe |
      |---|---|---|---|
      | 2026-05-15 | 04:50-11:35 | 11:35-17:05 | 17:05-23:55 |
      | 2026-05-16 | 05:35-12:20 | 12:20-17:50 | 17:50-00:40 |

      Allow an extra 30 minutes at either end in strong onshore winds. The lifeboat was called to 14 stranded vehicles last year. Island parking is £6 a day.
    notes:
      - claim: |
          On 2026-05-16 the causeway is safe 05:35-12:20 and 17:50-00:40, and unsafe 12:20-17:50.
        quote: |
          | 2026-05-16 | 05:35-12:20 | 12:20-17:50 | 17:50-00:40 |
      - claim: |
          Allow 30 more minutes at either end in strong onshore winds.
        quote: |
          Allow an extra 30 minutes at either end in strong onshore winds.
answer: |
  **Not at 2 pm.** On 16 May the causeway is unsafe from 12:20 pm until 5:50 pm. [s4a67ed]

  Go over in the morning instead, between 5:35 am and 12:20 pm. Coming back after dinner is fine, as the evening window stays open until 12:40 am. In strong onshore winds, allow an extra half hour at either end. [s4a67ed]
---
name: en3-telecoil-hall
has: [table, units]
question: |
  Our village hall is 14 m by 9 m. Which of the Auricle hearing loop amplifiers do we need? There's steel mesh in the floor.
sources:
  - id: sd58b42
    url: https://auricle.example.com/loop-amplifiers/compare
    title: Compare loop amplifiers | Auricle
    text: |
      All models carry a 5-year warranty and run on 230 V mains.

      | Model | Coverage | Coverage with metal loss | Price |
      |---|---|---|---|
      | L100 | 90 m² | 45 m² | £289 |
      | L300 | 220 m² | 110 m² | £515 |
      | L500 | 450 m² | 240 m² | £840 |

      Use the metal loss column for any building with reinforced concrete or steel mesh floors. We strongly advise laying a temporary test loop before you buy. Cable is sold separately on 100 m reels.
    notes:
      - claim: |
          Coverage, normal and with metal loss, and price: L100 90 or 45 m², £289; L300 220 or 110 m², £515; L500 450 or 240 m², £840.
        quote: |
          | L100 | 90 m² | 45 m² | £289 |
          | L300 | 220 m² | 110 m² | £515 |
          | L500 | 450 m² | 240 m² | £840 |
      - claim: |
          The metal loss figures apply to steel mesh floors, and a test loop is advised before buying.
        quote: |
          Use the metal loss column for any building with reinforced concrete or steel mesh floors. We strongly advise laying a temporary test loop before you buy.
answer: |
  You need the **L500**. Your hall is 14 m × 9 m = 126 m², and with steel mesh in the floor the L300 covers only 110 m². [sd58b42]

  | Model | Normal coverage | With steel mesh | Price | Enough? |
  |---|---|---|---|---|
  | L100 | 90 m² | 45 m² | £289 | No [sd58b42] |
  | L300 | 220 m² | 110 m² | £515 | No [sd58b42] |
  | L500 | 450 m² | 240 m² | £840 | Yes [sd58b42] |

  Auricle strongly advises laying a temporary test loop before you buy. [sd58b42]
---
name: en3-curling-free-guard
has: [quotation]
question: |
  In our curling league, is it the four-rock or five-rock rule now? What happens if someone knocks out a guard too early? We play in the Lakes District League.
sources:
  - id: s13c9f7
    url: https://lakescurling.example.org/rules/2025-26
    title: League rules 2025-26 | Lakes District League
    text: |
      Games are 8 ends or 2 hours, whichever comes first. Rule 9: The league has played the five-rock rule since the 2019-20 season. No opposition stone in the free guard zone may be removed from play before the sixth stone of the end. If it is, the delivered stone is taken out of play and all displaced stones are returned to their original positions. Rule 10: A team that is 15 minutes late forfeits one end and the hammer. Teams need at least 3 players.
    notes:
      - claim: |
          The 2025-26 rules say the league has used the five-rock rule since 2019-20; opposition guards cannot be removed before the sixth stone.
        quote: |
          Rule 9: The league has played the five-rock rule since the 2019-20 season. No opposition stone in the free guard zone may be removed from play before the sixth stone of the end.
      - claim: |
          After a violation the thrown stone is removed and the others are put back.
        quote: |
          the delivered stone is taken out of play and all displaced stones are returned to their original positions
  - id: s9b40da
    url: https://pinebay.example.net/new-curlers
    title: New to curling? | Pine Bay Curling Club
    text: |
      Welcome to the club! Bring clean shoes and warm, stretchy clothes, and we will lend you a broom and a slider. Each stone weighs about 19 kg, but you never have to lift one. Our Lakes District League games use the four-rock rule, which your skip will explain on the ice. First-year membership is $160 and includes three lessons. We have 4 sheets, open from October to March. Page last updated in 2016.
    notes:
      - claim: |
          A club page last updated in 2016 says league games use the four-rock rule.
        quote: |
          Our Lakes District League games use the four-rock rule
answer: |
  It's the **five-rock rule**, and has been since the 2019–20 season. Under Rule 9, you can't remove an opponent's stone from the free guard zone before the sixth stone of the end. [s13c9f7]

  If someone does, “the delivered stone is taken out of play and all displaced stones are returned to their original positions”. [s13c9f7]

  One club's page still says four-rock, but it was last updated in 2016, before the change. [s9b40da] [s13c9f7]
---
name: en3-library-catalogue-upgrade
has: [code, dates, list, quotation]
question: |
  Our school library runs Shelfmark 7.4 with about 22,000 records. How long is it supported, and can we go straight to 9? Will our barcode plugin still work?
sources:
  - id: sf0d273
    url: https://shelfmark.example.org/support/lifecycle
    title: Release lifecycle | Shelfmark
    text: |
      We publish one major version about every 18 months and support it for four years. Security fixes for the 7.x series end on 2026-06-30. The 8.x series is supported until 2027-12-31, and the 9.x series until 2029-06-30. After those dates the software keeps running, but we no longer publish patches or answer tickets. Hosted customers are upgraded automatically, with 60 days' notice. More than 2,300 libraries now run Shelfmark.
    notes:
      - claim: |
          Security fixes for 7.x end on 2026-06-30.
        quote: |
          Security fixes for the 7.x series end on 2026-06-30.
      - claim: |
          9.x is supported until 2029-06-30.
        quote: |
          the 9.x series until 2029-06-30
  - id: s62e1b8
    url: https://docs.example.org/shelfmark/9/upgrading
    title: Upgrading to Shelfmark 9 | Shelfmark manual
    text: |
      Skipping a major version is not supported and may corrupt loan history. From 7.x, upgrade to 8.6 first. Take a backup with shelfmark backup --full, then run shelfmark upgrade --to 8.6, followed by shelfmark upgrade --to 9.1. Version 9 needs PHP 8.2 or later and at least 2 GB of memory. The final step rebuilds the search index, which takes about 5 minutes per 10,000 records. The default loan period for new installations changes from 14 to 21 days.
    notes:
      - claim: |
          Major versions cannot be skipped; from 7.x go to 8.6 first.
        quote: |
          Skipping a major version is not supported and may corrupt loan history. From 7.x, upgrade to 8.6 first.
      - claim: |
          Back up, upgrade to 8.6, then to 9.1.
        quote: |
          Take a backup with shelfmark backup --full, then run shelfmark upgrade --to 8.6, followed by shelfmark upgrade --to 9.1.
      - claim: |
          Version 9 needs PHP 8.2 or later and 2 GB of memory.
        quote: |
          Version 9 needs PHP 8.2 or later and at least 2 GB of memory.
      - claim: |
          Reindexing takes about 5 minutes per 10,000 records.
        quote: |
          The final step rebuilds the search index, which takes about 5 minutes per 10,000 records.
  - id: s07ac9e
    url: https://community.example.net/shelfmark/plugins-in-9
    title: Plugins in version 9 | Shelfmark community
    text: |
      A reminder for anyone planning a summer upgrade: version 9 removes the old plugin interface. Plugins written for API v1 will not load, and need a release that targets API v2. So far 38 of the 61 plugins in the directory have been ported. If you maintain one, the port is usually a weekend's work, and we hold a help session on the first Thursday of each month at 16:00 UTC.
    notes:
      - claim: |
          In version 9, plugins written for API v1 do not load; they need an API v2 release.
        quote: |
          Plugins written for API v1 will not load, and need a release that targets API v2.
answer: |
  Shelfmark 7.4 gets security fixes until **30 June 2026**. [sf0d273] You can't go straight to 9: the manual says skipping a major version "is not supported and may corrupt loan history", so you must go through 8.6. [s62e1b8]

  Back up, then upgrade in two steps: [s62e1b8]

  ```bash
  shelfmark backup --full
  shelfmark upgrade --to 8.6
  shelfmark upgrade --to 9.1
  ```

  - **Requirements:** version 9 needs PHP 8.2+ and at least 2 GB of memory. [s62e1b8]
  - **Reindexing:** allow about 22,000 ÷ 10,000 × 5 = 11 minutes. [s62e1b8]
  - **Plugins:** any written for API v1 won't load in version 9, and need an API v2 release. [s07ac9e]
  - **Support afterwards:** 9.x is covered until the end of June 2029. [sf0d273]

  The notes don't say which API your barcode plugin uses, or whether it has been ported. [open]
