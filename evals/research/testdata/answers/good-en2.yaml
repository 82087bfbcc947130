name: en2-train-delay-claim
has: [draft, arithmetic, dates]
question: |
  My Northvale Rail train on 14 February 2025 got in 78 minutes late. It was a single, £86.40, booking ref KQ7M2. What am I owed? Write the claim email for me.
sources:
  - id: s7c21e4
    url: https://www.northvale.example.com/help/delay-compensation
    title: Delay compensation | Northvale Rail
    text: |
      If you reach your destination late, you can claim whatever the cause of the delay. For single tickets we pay:

      - 15 to 29 minutes: 25% of the fare
      - 30 to 59 minutes: 50% of the fare
      - 60 to 119 minutes: 75% of the fare
      - 120 minutes or more: the full fare

      Claims must reach us within 28 days of the journey and include a copy of your ticket. We aim to decide every claim within 20 working days. Season ticket holders are paid on the basis of 464 journeys a year. This scheme replaced our voucher scheme on 1 April 2022.
    notes:
      - claim: |
          A delay of 60 to 119 minutes on a single ticket is compensated at 75% of the fare.
        quote: |
          60 to 119 minutes: 75% of the fare
      - claim: |
          Claims must arrive within 28 days of the journey, with a copy of the ticket.
        quote: |
          Claims must reach us within 28 days of the journey and include a copy of your ticket.
      - claim: |
          Northvale Rail aims to decide claims within 20 working days.
        quote: |
          We aim to decide every claim within 20 working days.
answer: |
  You are owed **£64.80**. A 78-minute delay falls in the 60–119 minute band, which pays 75% of a single fare: 75% × £86.40 = £64.80 [s7c21e4]. Your claim must arrive within 28 days of the journey and include a copy of the ticket [s7c21e4].

  Here is an email you can send:

  > **Subject:** Delay compensation claim, booking KQ7M2
  >
  > Dear Northvale Rail,
  >
  > My train on 14 February 2025 arrived 78 minutes late. I was travelling on a single ticket costing £86.40 (booking reference KQ7M2).
  >
  > Under your delay compensation scheme I am entitled to 75% of the fare, so please pay me £64.80. A copy of my ticket is attached.
  >
  > Kind regards,
  > [Your name]

  They aim to decide claims within 20 working days [s7c21e4].
---
name: en2-pool-timeout
has: [code, arithmetic]
question: |
  Getting "PoolTimeout: could not acquire connection within 30000 ms (size=10, waiting=47)" from Quillbase under load. We run 6 app instances against one database with max_connections 200. How do I fix it?
sources:
  - id: s0b93da
    url: https://docs.quillbase.example.org/v4/pooling
    title: Connection pooling - Quillbase 4 documentation
    text: |
      Each client owns one pool. PoolTimeout is raised when every connection stays checked out for longer than acquire_timeout. The default pool_size is 10 and idle connections are closed after 600 seconds. To enlarge the pool, pass it when you create the client: Client(dsn, pool_size=25). Keep the total across all processes below 80% of the server's max_connections. Since version 4.2, setting leak_warning=5 logs a stack trace for any connection held longer than 5 seconds. The overflow option from 3.x has been removed.
    notes:
      - claim: |
          PoolTimeout means all connections were in use for longer than acquire_timeout.
        quote: |
          PoolTimeout is raised when every connection stays checked out for longer than acquire_timeout.
      - claim: |
          The pool size defaults to 10 and is set with the pool_size argument of Client.
        quote: |
          The default pool_size is 10 and idle connections are closed after 600 seconds. To enlarge the pool, pass it when you create the client: Client(dsn, pool_size=25).
      - claim: |
          Total connections across processes should stay below 80% of max_connections.
        quote: |
          Keep the total across all processes below 80% of the server's max_connections.
      - claim: |
          From version 4.2, leak_warning=5 logs connections held for over 5 seconds.
        quote: |
          Since version 4.2, setting leak_warning=5 logs a stack trace for any connection held longer than 5 seconds.
  - id: se45f18
    url: https://forum.example.net/t/pooltimeout-under-load/8812
    title: PoolTimeout under load - Quillbase forum
    text: |
      We chased this for 3 weeks on 4.1.7 and doubled the pool twice with no luck. In our case the cause was a handler that called acquire() and returned early without releasing. Wrapping it in "with client.acquire() as conn:" fixed it for good. Our p99 went from 9 seconds to 140 ms and we have since gone back down to a pool of 12. Posting in case it saves somebody else the trouble. Marked as solution, 31 likes.
    notes:
      - claim: |
          One user's timeouts came from unreleased connections and were fixed by acquiring in a with block.
        quote: |
          the cause was a handler that called acquire() and returned early without releasing. Wrapping it in "with client.acquire() as conn:" fixed it for good.
answer: |
  Raise `pool_size` and check for leaked connections. The error means every connection stayed checked out for longer than `acquire_timeout`, and your pool is at the default of 10 [s0b93da].

  ```python
  client = Client(dsn, pool_size=25, leak_warning=5)

  with client.acquire() as conn:
      ...
  ```

  - **Pool size:** the total should stay below 80% of `max_connections`, so 200 × 0.8 = 160. With one process per instance, 6 × 25 = 150 connections fits [s0b93da].
  - **Finding leaks:** from version 4.2, `leak_warning=5` logs a stack trace for any connection held for more than 5 seconds [s0b93da].
  - **Fixing leaks:** one forum user traced the same error to a handler that returned without releasing its connection, and fixed it with the `with` block above [se45f18].
---
name: en2-backup-plans
has: [table, arithmetic]
question: |
  I need to back up 3 TB from two computers. Which is cheaper over a year, Vaultberry or Coldharbor?
sources:
  - id: s91aa30
    url: https://vaultberry.example.com/pricing
    title: Pricing | Vaultberry
    text: |
      Simple pricing, no surprises. Personal costs $8 per computer per month, with unlimited storage. Restores by download are always free. Version history is 30 days as standard; extend it to a year for an extra $2 per month. Need your files in a hurry? We will ship a drive of up to 8 TB against a refundable $189 deposit. Business plans begin at 5 seats and add single sign-on. Try any plan free for 15 days, no card needed.
    notes:
      - claim: |
          Vaultberry Personal is $8 per computer per month with unlimited storage.
        quote: |
          Personal costs $8 per computer per month, with unlimited storage.
      - claim: |
          Vaultberry download restores are free.
        quote: |
          Restores by download are always free.
  - id: s3d6b7f
    url: https://www.coldharbor.example.net/plans
    title: Plans and rates - Coldharbor
    text: |
      Pay for what you keep. Storage is $4.50 per TB per month, for any number of devices. Downloads are billed at $10 per TB. Files deleted before 90 days are charged for the remainder of that period. Your data is held in 2 regions and encrypted with 256-bit keys. Customers storing more than 50 TB can ask for reserved capacity at a discount of up to 22%. Rates last changed on 3 June 2024 and exclude sales tax.
    notes:
      - claim: |
          Coldharbor charges $4.50 per TB per month regardless of device count.
        quote: |
          Storage is $4.50 per TB per month, for any number of devices.
      - claim: |
          Coldharbor charges $10 per TB for downloads.
        quote: |
          Downloads are billed at $10 per TB.
answer: |
  **Coldharbor is cheaper**, by $192 − $162 = $30 a year, as long as you don't need to restore [s91aa30][s3d6b7f].

  | Service | Rate | Your yearly cost | Full restore |
  |---|---|---|---|
  | Vaultberry | $8 per computer per month | 2 × $8 × 12 = $192 | Free by download [s91aa30] |
  | Coldharbor | $4.50 per TB per month | 3 × $4.50 × 12 = $162 | 3 × $10 = $30 [s3d6b7f] |

  One full restore would cancel the saving [s3d6b7f]. Vaultberry's storage is also unlimited, so its price stays the same if your data grows [s91aa30].
---
name: en2-brine-salt
has: [arithmetic, units]
question: |
  How much salt for sauerkraut with 1.8 kg of cabbage, and how long should it ferment?
sources:
  - id: sa8042c
    url: https://kitchen.example.org/ferments/sauerkraut
    title: Plain sauerkraut, step by step
    text: |
      Remove the outer leaves and shred the cabbage about 3 mm thick. Weigh it, then add 2% of its weight in non-iodised salt. Massage for 10 minutes, until the brine runs freely, and pack it into a 2-litre jar. Ferment at 18 to 22 °C for three to four weeks, keeping the cabbage under the brine throughout. A teaspoon of caraway is traditional but optional. Once it is sour enough for you, move it to the fridge, where it keeps for 6 months.
    notes:
      - claim: |
          Use non-iodised salt at 2% of the shredded cabbage's weight.
        quote: |
          Weigh it, then add 2% of its weight in non-iodised salt.
      - claim: |
          Ferment for three to four weeks at 18 to 22 °C with the cabbage submerged.
        quote: |
          Ferment at 18 to 22 °C for three to four weeks, keeping the cabbage under the brine throughout.
answer: |
  Use **36 g of non-iodised salt**. The rule is 2% of the shredded weight, and 1.8 kg is 1,800 g, so 1,800 g × 0.02 = 36 g [sa8042c].

  Ferment it for 3–4 weeks at 18–22 °C (about 64–72 °F), keeping the cabbage under the brine the whole time [sa8042c].
---
name: en2-deposit-wear
has: [quotation]
question: |
  Can my landlord in Port Aldine keep part of my deposit for faded paint and worn carpet after a 4-year tenancy? What does the ordinance actually say?
sources:
  - id: s5e77b2
    url: https://code.portaldine.example.org/title-9/chapter-14
    title: Chapter 9.14 Residential Security Deposits
    text: |
      9.14.020. A deposit may not exceed two months' rent. 9.14.030. No deduction shall be made for deterioration resulting from ordinary use of the premises, including fading of paint and wear to floor coverings. 9.14.040. Within 21 days after the tenant vacates, the landlord shall return the deposit or deliver an itemized statement of deductions. 9.14.050. A landlord who withholds a deposit in bad faith is liable for up to twice the amount withheld. Adopted by Ordinance 2017-44; amended September 12, 2023.
    notes:
      - claim: |
          Section 9.14.030 bars deductions for ordinary use, including faded paint and worn flooring.
        quote: |
          9.14.030. No deduction shall be made for deterioration resulting from ordinary use of the premises, including fading of paint and wear to floor coverings.
      - claim: |
          The landlord has 21 days from move-out to return the deposit or itemize deductions.
        quote: |
          Within 21 days after the tenant vacates, the landlord shall return the deposit or deliver an itemized statement of deductions.
      - claim: |
          Bad-faith withholding makes the landlord liable for up to twice the amount withheld.
        quote: |
          A landlord who withholds a deposit in bad faith is liable for up to twice the amount withheld.
  - id: sc1f909
    url: https://tenants.example.org/guides/deposits
    title: Getting your deposit back | Port Aldine Tenants' Union
    text: |
      Deposit disputes made up 38% of calls to our helpline last year. Take dated photographs of every room on the day you leave. Burns, pet stains and holes count as damage rather than wear, and can be charged to you. If your landlord will not budge, small claims court hears cases up to $10,000 and the filing fee is $45. Our free clinic runs on Tuesdays from 5 to 7 pm at the central library.
    notes:
      - claim: |
          Burns, pet stains and holes are damage and can be deducted.
        quote: |
          Burns, pet stains and holes count as damage rather than wear, and can be charged to you.
answer: |
  No, not if it comes from ordinary use. Section 9.14.030 says: "No deduction shall be made for deterioration resulting from ordinary use of the premises, including fading of paint and wear to floor coverings" [s5e77b2]. Burns, pet stains and holes are different: the tenants' union says they count as "damage rather than wear" and can be charged [sc1f909].

  Your landlord has 21 days after you move out to return the deposit or send an itemized statement. One who withholds it in bad faith is liable for "up to twice the amount withheld" [s5e77b2].
---
name: en2-laptop-travel
has: [table, units]
question: |
  Aster Air 13 vs Kestrel Go 14 for travel: weight, battery, price?
sources:
  - id: s28d0c5
    url: https://reviews.example.com/laptops/aster-air-13-vs-kestrel-go-14
    title: Aster Air 13 vs Kestrel Go 14, tested
    text: |
      We ran both machines through our web browsing test at 150 nits.

      | Model | Weight | Battery test | Price |
      |---|---|---|---|
      | Aster Air 13 | 1,090 g | 13 h 30 min | $1,149 |
      | Kestrel Go 14 | 1,340 g | 16 h 15 min | $999 |

      Both review units had 16 GB of memory and a 512 GB drive. The Aster's screen peaked at 480 nits against 390 for the Kestrel, and its fan reached 41 dB under load.
    notes:
      - claim: |
          The Aster Air 13 weighs 1,090 g, lasted 13 h 30 min in the browsing test and costs $1,149.
        quote: |
          | Aster Air 13 | 1,090 g | 13 h 30 min | $1,149 |
      - claim: |
          The Kestrel Go 14 weighs 1,340 g, lasted 16 h 15 min in the browsing test and costs $999.
        quote: |
          | Kestrel Go 14 | 1,340 g | 16 h 15 min | $999 |
  - id: sf30a66
    url: https://aster.example.net/air-13/specs
    title: Air 13 technical specifications | Aster
    text: |
      Milled from a single block of recycled aluminium and just 12.4 mm thin, Air 13 goes wherever you do. Enjoy up to 19 hours of video playback on one charge. The 13.3-inch display has a resolution of 2560 by 1600 and refreshes at 120 Hz. Two USB-C ports support charging at 65 W, taking the 54 Wh battery to half full in 30 minutes. Available in three colours, with a 2-year limited warranty.
    notes:
      - claim: |
          Aster claims up to 19 hours of video playback for the Air 13.
        quote: |
          Enjoy up to 19 hours of video playback on one charge.
answer: |
  The Aster Air 13 is lighter, while the Kestrel Go 14 lasts longer and costs less [s28d0c5].

  | Laptop | Weight | Battery (browsing test) | Price | Source |
  |---|---|---|---|---|
  | Aster Air 13 | 1.09 kg | 13.5 hours | $1,149 | [s28d0c5] |
  | Kestrel Go 14 | 1.34 kg | 16.25 hours | $999 | [s28d0c5] |

  Aster advertises up to 19 hours, but that is for video playback, so it isn't comparable with the browsing results [sf30a66].
---
name: en2-commit-yaml-bump
has: [draft]
question: |
  Write a commit message for bumping tinyconf from 2.8.1 to 2.9.3. Mention why it matters.
sources:
  - id: s6b4e90
    url: https://code.example.org/tinyconf/tinyconf/releases
    title: Releases - tinyconf
    text: |
      2.9.3 (2025-05-06): Fixes TCSA-2025-004, a stack overflow when parsing deeply nested arrays, which affects all versions from 2.4.0 to 2.9.2. Nesting is now limited to 256 levels by default.

      2.9.2 (2025-03-18): Corrects line numbers in error messages for files with Windows line endings (#611).

      2.9.0 (2025-01-27): Drops support for Python 3.8. Parsing of large files is about 15% faster. Thanks to the 9 contributors who made this release possible, 4 of them for the first time.
    notes:
      - claim: |
          tinyconf 2.9.3 fixes TCSA-2025-004, a stack overflow on deeply nested arrays affecting 2.4.0 to 2.9.2.
        quote: |
          Fixes TCSA-2025-004, a stack overflow when parsing deeply nested arrays, which affects all versions from 2.4.0 to 2.9.2.
      - claim: |
          2.9.3 limits nesting to 256 levels by default.
        quote: |
          Nesting is now limited to 256 levels by default.
      - claim: |
          2.9.0 dropped Python 3.8.
        quote: |
          2.9.0 (2025-01-27): Drops support for Python 3.8.
answer: |
  Here is a commit message:

  > Bump tinyconf from 2.8.1 to 2.9.3
  >
  > Picks up the fix for TCSA-2025-004, a stack overflow when parsing
  > deeply nested arrays. Versions 2.4.0 through 2.9.2 are affected,
  > including the one we were using.
  >
  > Behaviour changes:
  > - Nesting is now limited to 256 levels by default.
  > - Python 3.8 is no longer supported (since 2.9.0).

  Before merging, check that nothing of yours still runs on Python 3.8 or nests deeper than the new limit [s6b4e90].
---
name: en2-caffeine-pregnancy
has: [arithmetic]
question: |
  I'm pregnant and drink 2 mugs of instant coffee and 1 mug of tea a day. Is that over the caffeine limit?
sources:
  - id: sd9127a
    url: https://health.example.org/pregnancy/caffeine
    title: Caffeine in pregnancy | Regional Health Service
    text: |
      While you are pregnant, have no more than 200 mg of caffeine a day. Regularly going above this is linked to low birth weight. Typical amounts are:

      - mug of instant coffee: 100 mg
      - mug of filter coffee: 140 mg
      - mug of tea: 75 mg
      - 330 ml can of cola: 40 mg
      - mug of decaffeinated coffee: 5 mg

      Some cold remedies also contain caffeine, so ask your midwife or pharmacist. Page last reviewed 9 October 2024.
    notes:
      - claim: |
          The limit in pregnancy is 200 mg a day; regularly exceeding it is linked to low birth weight.
        quote: |
          have no more than 200 mg of caffeine a day. Regularly going above this is linked to low birth weight.
      - claim: |
          A mug of instant coffee typically has 100 mg of caffeine.
        quote: |
          mug of instant coffee: 100 mg
      - claim: |
          A mug of tea typically has 75 mg.
        quote: |
          mug of tea: 75 mg
      - claim: |
          A mug of decaf typically has 5 mg.
        quote: |
          mug of decaffeinated coffee: 5 mg
answer: |
  Yes. At typical strengths you are having about (2 × 100 mg) + 75 mg = **275 mg** a day, against a recommended limit of 200 mg. Regularly going over the limit is linked to low birth weight [sd9127a].

  Swapping one coffee for decaf would bring you under it: 100 + 5 + 75 = 180 mg [sd9127a].
---
name: en2-marathon-record
has: [dates]
question: |
  What's the women's course record at the Lake Serrin Marathon, and when was it set?
sources:
  - id: s44c8ed
    url: https://serrinmarathon.example.com/history/records
    title: Course records | Lake Serrin Marathon
    text: |
      First run in 1983 with 412 finishers, the race now attracts more than 14,000 runners each autumn. The women's course record is 2:21:47, set on 2023-10-08. It replaced a mark of 2:23:05 that had stood since 2014. The men's record of 2:06:32 dates from 2019. Any athlete who breaks a course record receives a bonus of $25,000. The route climbs a total of 118 metres and was last remeasured in 2021.
    notes:
      - claim: |
          The women's course record is 2:21:47, set on 2023-10-08.
        quote: |
          The women's course record is 2:21:47, set on 2023-10-08.
      - claim: |
          The previous record was 2:23:05, from 2014.
        quote: |
          It replaced a mark of 2:23:05 that had stood since 2014.
answer: |
  The women's course record at the Lake Serrin Marathon is **2:21:47**, set on October 8, 2023 [s44c8ed]. It beat the previous best of 2:23:05, which had stood since 2014 [s44c8ed].
---
name: en2-font-licence
has: [quotation, list]
question: |
  Can I embed the Marlowe Sans font in a paid mobile app under its free licence? I'd like the exact wording.
sources:
  - id: sb7035b
    url: https://type.example.net/marlowe-sans/licence
    title: Marlowe Community Licence 1.2
    text: |
      1. This licence covers all 18 styles of the typeface. 2. You may embed the Fonts in any software application, whether or not it is offered for a fee, provided that this notice is distributed with it. 3. The Fonts may not be sold on their own or as part of a font collection. 4. Modified versions must not use the name "Marlowe". 5. Rights end 30 days after a breach that has not been remedied. Version 1.2, published March 2021.
    notes:
      - claim: |
          Clause 2 allows embedding in paid or free apps if the licence notice is included.
        quote: |
          2. You may embed the Fonts in any software application, whether or not it is offered for a fee, provided that this notice is distributed with it.
      - claim: |
          Clause 3 forbids selling the fonts alone or in a collection.
        quote: |
          3. The Fonts may not be sold on their own or as part of a font collection.
      - claim: |
          Clause 4 requires modified versions to be renamed.
        quote: |
          4. Modified versions must not use the name "Marlowe".
answer: |
  Yes, as long as you ship the licence notice with the app. Clause 2 reads [sb7035b]:

  > You may embed the Fonts in any software application, whether or not it is offered for a fee, provided that this notice is distributed with it. [sb7035b]

  Two other restrictions apply:

  - The fonts “may not be sold on their own or as part of a font collection” [sb7035b].
  - If you modify them, your version can't use the name “Marlowe” [sb7035b].

  The notes don't say where in the app the notice has to appear. [open]
---
name: en2-runtime-eol
has: [table, dates]
question: |
  Which Ferrite runtime versions are still supported and until when? We're on 18.
sources:
  - id: s1fe273
    url: https://ferrite.example.org/about/support-schedule
    title: Support schedule | Ferrite
    text: |
      Even-numbered releases receive long-term support. Odd-numbered releases are maintained for 8 months only.

      | Release | Status | End of support |
      |---|---|---|
      | 22 | Active | 2028-03-31 |
      | 20 | Security fixes only | 2026-09-30 |
      | 18 | Unsupported | 2025-03-31 |
      | 16 | Unsupported | 2023-09-30 |

      Dates may move if a bundled library reaches its own end of life earlier. Patch releases normally ship on the second Tuesday of the month.
    notes:
      - claim: |
          Ferrite 22 is in active support until 2028-03-31.
        quote: |
          | 22 | Active | 2028-03-31 |
      - claim: |
          Ferrite 20 gets security fixes only, until 2026-09-30.
        quote: |
          | 20 | Security fixes only | 2026-09-30 |
      - claim: |
          Ferrite 18 has been unsupported since 2025-03-31.
        quote: |
          | 18 | Unsupported | 2025-03-31 |
  - id: s8a5d01
    url: https://ferrite.example.org/guides/upgrading
    title: Upgrading between major versions | Ferrite
    text: |
      Most applications upgrade in under a day. You can move from 18 straight to 22 without stopping at 20, but native add-ons must be rebuilt. Start by running your test suite with deprecation warnings switched on. Release 22 is the first to ship the new garbage collector, which cut pause times by 40% in our benchmarks. It requires glibc 2.31 or later on Linux. Builds for 32-bit Windows are no longer provided.
    notes:
      - claim: |
          A direct upgrade from 18 to 22 is possible; native add-ons need rebuilding.
        quote: |
          You can move from 18 straight to 22 without stopping at 20, but native add-ons must be rebuilt.
      - claim: |
          Release 22 needs glibc 2.31 or later on Linux.
        quote: |
          It requires glibc 2.31 or later on Linux.
answer: |
  Ferrite 20 and 22 are still supported; **your version, 18, is not** [s1fe273].

  | Version | Status | End of support |
  |---|---|---|
  | 22 | Active | 31 March 2028 [s1fe273] |
  | 20 | Security fixes only | 30 September 2026 [s1fe273] |
  | 18 | Unsupported | 31 March 2025 [s1fe273] |

  You can upgrade directly from 18 to 22. You'll need to rebuild any native add-ons, and Linux hosts need glibc 2.31 or later [s8a5d01].
---
name: en2-upload-413
has: [code, units]
question: |
  Uploading a 35 MB video through Gatekeep proxy gives "413 Payload Too Large". How do I raise the limit?
sources:
  - id: s72c6af
    url: https://docs.gatekeep.example.com/reference/limits
    title: Request limits - Gatekeep reference
    text: |
      max_body sets the largest request body accepted, and defaults to 8MB. Larger requests are rejected with status 413. Set it in the [limits] section of gatekeep.toml, for example max_body = "50MB". Run gatekeep reload to apply changes without dropping connections. The related body_timeout, 120 seconds by default, aborts uploads that take longer with status 408. Headers are limited separately to 32KB. Before version 1.6 these settings lived under [server] and took values in bytes only.
    notes:
      - claim: |
          max_body defaults to 8MB and larger requests get a 413.
        quote: |
          max_body sets the largest request body accepted, and defaults to 8MB. Larger requests are rejected with status 413.
      - claim: |
          It is set under [limits] in gatekeep.toml and applied with gatekeep reload.
        quote: |
          Set it in the [limits] section of gatekeep.toml, for example max_body = "50MB". Run gatekeep reload to apply changes without dropping connections.
      - claim: |
          Uploads slower than body_timeout (default 120 seconds) fail with 408.
        quote: |
          The related body_timeout, 120 seconds by default, aborts uploads that take longer with status 408.
answer: |
  Raise `max_body` in `gatekeep.toml`. It defaults to 8 MB, so your 35 MB file is being rejected [s72c6af].

  ```toml
  [limits]
  max_body = "50MB"
  ```

  Then apply the change, which doesn't drop existing connections [s72c6af]:

  ```sh
  gatekeep reload
  ```

  If slow uploads then fail with a 408, raise `body_timeout` too; its default is 2 minutes [s72c6af].
---
name: en2-maintenance-chat
has: [draft, dates, units]
question: |
  Draft a short Slack message telling my team about the upcoming Ledgerly maintenance and what they need to do.
sources:
  - id: s09be52
    url: https://status.ledgerly.example.com/maintenance/4471
    title: Scheduled database maintenance - Ledgerly Status
    text: |
      Maintenance will begin on Saturday 2025-11-15 at 22:00 UTC and is expected to last 180 minutes. During the window the web app will be read-only and the API will return 503 for write requests. Payment runs scheduled inside the window will be skipped, not queued, and should be moved beforehand. The work upgrades our primary cluster to version 17 and follows a rehearsal on 25 October. Updates will be posted every 30 minutes. Posted 2025-11-03 09:12 UTC.
    notes:
      - claim: |
          Maintenance starts Saturday 2025-11-15 at 22:00 UTC and should last 180 minutes.
        quote: |
          Maintenance will begin on Saturday 2025-11-15 at 22:00 UTC and is expected to last 180 minutes.
      - claim: |
          The web app will be read-only and API writes will return 503.
        quote: |
          the web app will be read-only and the API will return 503 for write requests
      - claim: |
          Payment runs in the window are skipped and should be rescheduled in advance.
        quote: |
          Payment runs scheduled inside the window will be skipped, not queued, and should be moved beforehand.
answer: |
  You could post this:

  > Heads up, team: Ledgerly has maintenance on **Saturday, Nov 15, from 10 pm UTC**, expected to take about 3 hours.
  >
  > - The web app will be read-only.
  > - API writes will fail with a 503.
  > - Payment runs scheduled in that window will be skipped, not queued.
  >
  > If you own a payment run that night, please move it beforehand. Thanks!

  The status page gives the duration as an expected 180 minutes, so the end time isn't guaranteed [s09be52].
---
name: en2-ferry-bike-dog
has: [list, dates]
question: |
  Can I take a bike and a dog on the ferry from Carrow to Inishbeg in October? What does it cost, and is there parking at the pier?
sources:
  - id: s63f1c8
    url: https://inishbegferries.example.com/fares-and-times
    title: Fares and times | Inishbeg Ferries
    text: |
      The crossing from Carrow takes 45 minutes. From 1 October to 31 March we sail twice daily, at 09:30 and 15:45. In summer there are five sailings a day. Adult return €24, child return €12, family of four €60. Bicycles cost €6 return and must be booked, as we carry only 8 per sailing. Dogs travel free on the outer deck if kept on a lead. Please check in 20 minutes before departure. Sailings may be cancelled in winds above force 7.
    notes:
      - claim: |
          From 1 October to 31 March, sailings are at 09:30 and 15:45.
        quote: |
          From 1 October to 31 March we sail twice daily, at 09:30 and 15:45.
      - claim: |
          An adult return is €24.
        quote: |
          Adult return €24
      - claim: |
          Bikes are €6 return, need booking, and are limited to 8 per sailing.
        quote: |
          Bicycles cost €6 return and must be booked, as we carry only 8 per sailing.
      - claim: |
          Dogs go free, on a lead, on the outer deck.
        quote: |
          Dogs travel free on the outer deck if kept on a lead.
answer: |
  Yes, you can take both [s63f1c8].

  - **You:** €24 for an adult return [s63f1c8].
  - **Bike:** €6 return. You must book, as there are only eight spaces per sailing [s63f1c8].
  - **Dog:** free, on a lead on the outer deck [s63f1c8].
  - **October sailings:** 9:30 am and 3:45 pm daily [s63f1c8].

  The notes say nothing about parking at the pier. [open]
---
name: en2-exoplanet-water
has: [quotation]
question: |
  Did they really find water on the exoplanet HX-482 c? I've seen contradictory headlines.
sources:
  - id: sce8814
    url: https://news.observatory.example.org/2025/hx-482c-water
    title: Signs of water vapour on a nearby sub-Neptune
    text: |
      HX-482 c lies 71 light-years away and circles its red dwarf every 19.4 days. Using spectra from four transits, the team detected water vapour at a significance of 3.1 sigma. "This is a strong hint, and we are not calling it a discovery," the study's lead author said. The planet has 2.3 times the radius of Earth. A further six transits will be observed in 2026. The work involved 27 researchers from 11 institutions.
    notes:
      - claim: |
          The original team reported water vapour at 3.1 sigma from four transits.
        quote: |
          Using spectra from four transits, the team detected water vapour at a significance of 3.1 sigma.
      - claim: |
          The lead author calls it a hint rather than a discovery.
        quote: |
          "This is a strong hint, and we are not calling it a discovery," the study's lead author said.
      - claim: |
          Six more transits will be observed in 2026.
        quote: |
          A further six transits will be observed in 2026.
  - id: s2a90f7
    url: https://preprints.example.net/abs/2507.01834
    title: Stellar contamination in the spectrum of HX-482 c
    text: |
      We reanalyse the published transmission spectra between 0.8 and 5.2 microns using two independent pipelines. When unocculted starspots are included in the model, the significance of the water feature falls to 1.4 sigma. We conclude that the data are equally well explained by a spotted star and a featureless atmosphere. Our best fit has a spot coverage of 7% at 2,900 K. This manuscript has not yet been peer reviewed. 22 pages, 9 figures.
    notes:
      - claim: |
          A reanalysis including starspots lowers the significance to 1.4 sigma.
        quote: |
          When unocculted starspots are included in the model, the significance of the water feature falls to 1.4 sigma.
      - claim: |
          Its authors say a spotted star explains the data equally well.
        quote: |
          the data are equally well explained by a spotted star and a featureless atmosphere
      - claim: |
          The reanalysis is not peer reviewed.
        quote: |
          This manuscript has not yet been peer reviewed.
answer: |
  Not conclusively: two analyses of the data disagree [sce8814][s2a90f7].

  The original team reported water vapour at 3.1σ from four transits. Even its lead author described that as "a strong hint," adding, "we are not calling it a discovery" [sce8814].

  A reanalysis that allows for starspots puts the signal at only 1.4σ, and finds the data "equally well explained by a spotted star and a featureless atmosphere." It has not been peer reviewed yet [s2a90f7].

  Six more transits are due to be observed in 2026 [sce8814].
---
name: en2-bridge-reopening
has: [quotation, dates]
question: |
  Why is the Tanner Street bridge still closed and when will it reopen?
sources:
  - id: s57d3b9
    url: https://gazette.example.com/local/tanner-street-bridge-delay
    title: Tanner Street bridge reopening slips again | Millbrook Gazette
    text: |
      The bridge, which carried 17,000 vehicles a day before it closed in January, is now due to reopen on Dec. 12, 2025, rather than Aug. 29. Crews found corrosion in 14 of its 36 bearings after lifting the deck. "The damage was invisible from the outside and far worse than our surveys suggested," a city spokesperson said. The repair bill has risen from $4.2 million to $6.8 million. Built in 1961, the span was last overhauled 28 years ago. Route 40 buses remain on detour.
    notes:
      - claim: |
          Reopening has moved from Aug. 29 to Dec. 12, 2025.
        quote: |
          is now due to reopen on Dec. 12, 2025, rather than Aug. 29
      - claim: |
          Corrosion was found in 14 of 36 bearings.
        quote: |
          Crews found corrosion in 14 of its 36 bearings after lifting the deck.
      - claim: |
          The city says the damage was hidden and worse than surveyed.
        quote: |
          "The damage was invisible from the outside and far worse than our surveys suggested," a city spokesperson said.
      - claim: |
          The cost rose from $4.2 million to $6.8 million.
        quote: |
          The repair bill has risen from $4.2 million to $6.8 million.
answer: |
  It is still closed because crews found corrosion in 14 of its 36 bearings, and it is now due to reopen on **December 12, 2025**, instead of August 29 [s57d3b9].

  The problem emerged once the deck was lifted. A city spokesperson said the damage was “invisible from the outside and far worse than our surveys suggested.” The cost of repairs has gone from $4.2M to $6.8M [s57d3b9].
---
name: en2-ev-charging-cost
has: [table, arithmetic, units]
question: |
  I drive 12,000 miles a year in a Voltara City. What would charging cost on Brightgrid's standard tariff versus their overnight one?
sources:
  - id: sab6e21
    url: https://cars.example.net/voltara-city/long-term-test
    title: Voltara City long-term test, final report
    text: |
      After 11 months and 9,400 miles, our City goes back to its maker. Measured at the wall, so including charging losses, it averaged 4.0 miles per kWh. That fell to 3.2 in January and rose to 4.6 in June. The 52 kWh battery was good for about 210 miles in mixed driving, and a rapid charge from 10 to 80% took 29 minutes. Our only bill was £165 for a punctured tyre.
    notes:
      - claim: |
          In a long-term test the Voltara City averaged 4.0 miles per kWh including charging losses.
        quote: |
          Measured at the wall, so including charging losses, it averaged 4.0 miles per kWh.
  - id: s4077dc
    url: https://brightgrid.example.com/tariffs/electric-vehicles
    title: EV tariffs | Brightgrid
    text: |
      Our Standard tariff is 26p per kWh at all times. Night Owl is 8p per kWh between midnight and 5am, and 29p per kWh for the rest of the day. Both have a standing charge of 54p a day and include VAT at 5%. You will need a smart meter to join Night Owl, and we can usually fit one within 3 weeks. There are no exit fees. Prices are correct as of 1 July 2025.
    notes:
      - claim: |
          Standard costs 26p per kWh.
        quote: |
          Our Standard tariff is 26p per kWh at all times.
      - claim: |
          Night Owl costs 8p per kWh from midnight to 5am and 29p otherwise.
        quote: |
          Night Owl is 8p per kWh between midnight and 5am, and 29p per kWh for the rest of the day.
answer: |
  About **£780 a year on Standard and £240 on the overnight tariff**, Night Owl, if you do all your charging at home between midnight and 5am [s4077dc].

  The car averaged 4.0 miles per kWh in a long-term test, including charging losses, so you would use 12,000 ÷ 4.0 = 3,000 kWh [sab6e21].

  | Tariff | Rate | Yearly charging cost |
  |---|---|---|
  | Standard | 26p/kWh | 3,000 × £0.26 = £780 [s4077dc] |
  | Night Owl | 8p/kWh | 3,000 × £0.08 = £240 [s4077dc] |

  That saves £780 − £240 = £540 on charging. Night Owl's daytime rate is higher, at 29p, so your other household use would eat into the saving [s4077dc].
---
name: en2-geocode-batch
has: [code, arithmetic]
question: |
  I have 90,000 addresses to geocode with the Pinpoint CLI on the free tier and keep hitting "429 quota_exceeded". What's the fastest allowed way?
sources:
  - id: s3c5a48
    url: https://developers.pinpoint.example.com/docs/quotas
    title: Quotas and batching | Pinpoint Developers
    text: |
      Free accounts may make 300 requests per day, after which the API returns 429 quota_exceeded until midnight UTC. A batch of up to 100 addresses counts as a single request. From the command line, use pinpoint geocode input.csv --batch-size 100 --resume, where --resume skips rows that already have a result. Starter accounts ($49 a month) get 10,000 requests per day. Results may be cached for 180 days. The v1 endpoint was retired in February 2024.
    notes:
      - claim: |
          The free tier allows 300 requests a day, resetting at midnight UTC; beyond that it returns 429 quota_exceeded.
        quote: |
          Free accounts may make 300 requests per day, after which the API returns 429 quota_exceeded until midnight UTC.
      - claim: |
          A batch of up to 100 addresses counts as one request.
        quote: |
          A batch of up to 100 addresses counts as a single request.
      - claim: |
          The CLI batches with --batch-size and continues with --resume.
        quote: |
          use pinpoint geocode input.csv --batch-size 100 --resume, where --resume skips rows that already have a result
answer: |
  Send them in batches of 100, since each batch counts as one request [s3c5a48]:

  ```bash
  pinpoint geocode input.csv --batch-size 100 --resume
  ```

  The free tier allows 300 requests a day, or 300 × 100 = 30,000 addresses, so the job takes 90,000 ÷ 30,000 = **3 days** [s3c5a48].

  When you hit the 429, rerun the same command after midnight UTC; `--resume` skips the rows already done [s3c5a48].
---
name: en2-bug-report-export
has: [draft, quotation]
question: |
  Since updating to Inkwell 5.4.0 on macOS 15.3, PDF export fails with "Error 2207: font table overflow" on my 340-page manuscript. Is it known? If not, draft an issue.
sources:
  - id: s8e19f3
    url: https://inkwell.example.org/changelog/5.4.0
    title: Inkwell 5.4.0 changelog
    text: |
      Released 22 April 2025. PDF export now uses a new font subsetting engine, which makes files up to 35% smaller. The previous engine remains available under Preferences > Export > Legacy fonts until version 6.0. The outline view can now show 6 heading levels. We fixed 48 bugs, including a crash when pasting tables from spreadsheets. Known issues: right-to-left footnotes may be misaligned in print preview. This version requires macOS 13 or Windows 10.
    notes:
      - claim: |
          5.4.0 introduced a new font subsetting engine for PDF export.
        quote: |
          PDF export now uses a new font subsetting engine
      - claim: |
          The old engine is available in Preferences > Export > Legacy fonts until 6.0.
        quote: |
          The previous engine remains available under Preferences > Export > Legacy fonts until version 6.0.
      - claim: |
          The only known issue listed for 5.4.0 concerns right-to-left footnotes.
        quote: |
          Known issues: right-to-left footnotes may be misaligned in print preview.
answer: |
  It isn't among the known issues for 5.4.0, which mention only right-to-left footnotes. That release did switch PDF export to "a new font subsetting engine", so try the old one under Preferences > Export > Legacy fonts, available until version 6.0 [s8e19f3].

  Draft issue:

  > **PDF export fails with Error 2207 after updating to 5.4.0**
  >
  > **Environment:** Inkwell 5.4.0, macOS 15.3
  >
  > **Steps to reproduce**
  > 1. Open a long document (mine is 340 pages).
  > 2. Export it as a PDF.
  >
  > **Expected:** the PDF is created.
  >
  > **Actual:** export fails with "Error 2207: font table overflow".
  >
  > This began with the update and may be related to the new font subsetting engine. Result with Legacy fonts enabled: [fill in].

  The notes don't cover the issue tracker, so search it for duplicates first. [open]
---
name: en2-visa-remote-work
has: [list]
question: |
  What are the requirements for the Valdoria remote work visa, and can I bring my partner?
sources:
  - id: sf6204e
    url: https://immigration.valdoria.example.org/visas/remote-work
    title: Remote work visa (category D7) | Immigration Service
    text: |
      From 1 January 2025, applicants must show income of at least €3,150 per month from employers or clients outside Valdoria. They must also hold health insurance with cover of €30,000 and a passport valid for 15 months. The visa is issued for one year and the fee is €140. A spouse or registered partner may be included if income is 25% higher. In 2024 we issued 6,212 such visas, with a median processing time of 34 days.
    notes:
      - claim: |
          Since 1 January 2025 the minimum income is €3,150 a month, from outside Valdoria.
        quote: |
          From 1 January 2025, applicants must show income of at least €3,150 per month from employers or clients outside Valdoria.
      - claim: |
          Applicants need €30,000 of health cover and a passport valid for 15 months.
        quote: |
          They must also hold health insurance with cover of €30,000 and a passport valid for 15 months.
      - claim: |
          The visa lasts one year and costs €140.
        quote: |
          The visa is issued for one year and the fee is €140.
      - claim: |
          A spouse or registered partner can be included with 25% more income.
        quote: |
          A spouse or registered partner may be included if income is 25% higher.
  - id: s15bb87
    url: https://nomadnotes.example.net/valdoria-visa-guide
    title: How I got my Valdoria visa
    text: |
      Written in May 2023, when the income requirement was €2,700 a month. I brought 6 months of bank statements and a letter from my employer, and the appointment took all of 20 minutes. Approval came 5 weeks later. Rent for my one-bedroom flat near the harbour is €850, and a coworking desk adds about €160. Bring two passport photos, because the booth at the consulate was broken both times I went.
    notes:
      - claim: |
          A blog post from May 2023 gives the income requirement as €2,700 a month.
        quote: |
          Written in May 2023, when the income requirement was €2,700 a month.
answer: |
  For the one-year visa you need [sf6204e]:

  - Income of at least €3,150 a month from employers or clients outside Valdoria [sf6204e]
  - Health insurance with €30,000 of cover [sf6204e]
  - A passport valid for 15 months [sf6204e]
  - The €140 fee [sf6204e]

  You can include a spouse or registered partner if your income is 25% higher [sf6204e].

  One blog gives a lower threshold of €2,700, but it dates from May 2023, before the official figure took effect in January 2025 [s15bb87][sf6204e].

  The notes don't say whether an unregistered partner can qualify. [open]
---
name: en2-pressure-beans
has: [table, units]
question: |
  Pressure cooker times for chickpeas, black beans and green lentils, soaked vs unsoaked? I live at 1,500 m if that matters.
sources:
  - id: s9d4c36
    url: https://cookers.example.com/guides/pulses
    title: Cooking times for pulses | SteamMate
    text: |
      All times are at high pressure, followed by a natural release of 15 minutes.

      | Pulse | Soaked | Unsoaked |
      |---|---|---|
      | Chickpeas | 14 min | 45 min |
      | Black beans | 8 min | 28 min |
      | Green lentils | not needed | 9 min |
      | Butter beans | 7 min | 22 min |

      Use 750 ml of water for every 250 g and never fill the pot more than halfway. Between 1,200 and 1,800 m (about 4,000 to 6,000 ft), add 15% to these times.
    notes:
      - claim: |
          Times are at high pressure with a 15-minute natural release.
        quote: |
          All times are at high pressure, followed by a natural release of 15 minutes.
      - claim: |
          Soaked and unsoaked times are 14 and 45 min for chickpeas and 8 and 28 min for black beans; green lentils take 9 min and need no soak.
        quote: |
          | Chickpeas | 14 min | 45 min |
          | Black beans | 8 min | 28 min |
          | Green lentils | not needed | 9 min |
      - claim: |
          Add 15% at altitudes of 1,200 to 1,800 m.
        quote: |
          Between 1,200 and 1,800 m (about 4,000 to 6,000 ft), add 15% to these times.
answer: |
  Use these times at high pressure and **add 15%** for your altitude, which falls in the 1,200–1,800 m band [s9d4c36].

  | Pulse | Soaked | Unsoaked |
  |---|---|---|
  | Chickpeas | 14 min | 45 min [s9d4c36] |
  | Black beans | 8 min | 28 min [s9d4c36] |
  | Green lentils | No soak needed | 9 min [s9d4c36] |

  For example, unsoaked chickpeas need 45 × 1.15 ≈ 52 minutes. Afterwards, let the pressure release naturally for a quarter of an hour [s9d4c36].
---
name: en2-router-amber
has: [list]
question: |
  My Linkhaven R600 has been blinking amber since a firmware update. How do I recover it, and will I lose my settings?
sources:
  - id: s60a7d5
    url: https://support.linkhaven.example.com/kb/2291
    title: R600 power light blinks amber | Linkhaven Support
    text: |
      A blinking amber light means that the firmware image failed to load. Unplug the router and wait 30 seconds. Hold the Reset button while plugging it back in, and release it after 12 seconds, when the light turns purple. The router then restores its previous firmware, which takes up to 5 minutes and ends with a solid white light. Settings are kept unless Reset is held for more than 20 seconds. This article applies to hardware revisions 2 and 3; the R400 uses a different procedure. 1,804 people found this helpful.
    notes:
      - claim: |
          Blinking amber means the firmware failed to load.
        quote: |
          A blinking amber light means that the firmware image failed to load.
      - claim: |
          Unplug for 30 seconds, then hold Reset while powering on and release after 12 seconds at the purple light.
        quote: |
          Unplug the router and wait 30 seconds. Hold the Reset button while plugging it back in, and release it after 12 seconds, when the light turns purple.
      - claim: |
          The rollback takes up to 5 minutes and ends with solid white.
        quote: |
          The router then restores its previous firmware, which takes up to 5 minutes and ends with a solid white light.
      - claim: |
          Settings survive unless Reset is held over 20 seconds.
        quote: |
          Settings are kept unless Reset is held for more than 20 seconds.
answer: |
  Roll it back to the previous firmware; blinking amber means the firmware failed to load. You keep your settings as long as you don't hold Reset for more than 20 seconds [s60a7d5].

  1. Unplug the router and wait 30 seconds [s60a7d5].
  2. Hold **Reset** while you plug it back in [s60a7d5].
  3. Let go after 12 seconds, when the light turns purple [s60a7d5].
  4. Wait up to five minutes for a solid white light [s60a7d5].
---
name: en2-gym-price-rise
has: [draft, quotation, arithmetic, dates]
question: |
  IronLeaf Gym told me on 3 September that my fee goes from $40 to $46 a month. I have 7 months left on my contract. Can I get out without the cancellation fee? If so write the email.
sources:
  - id: sd2e86b
    url: https://ironleaf.example.com/membership-terms
    title: Membership terms | IronLeaf Gym
    text: |
      7.1 Annual memberships run for 12 months from the start date. 7.2 Members who cancel early pay a fee of $95. 7.3 You may freeze your membership for up to 8 weeks a year at $5 a week. 8.4 If we raise your monthly fee by more than 10%, you may end this agreement without charge by writing to us within 30 days of our notice. 8.5 Lost access cards are replaced for $15. These terms were last updated on January 6, 2025.
    notes:
      - claim: |
          Clause 8.4 lets members leave free of charge after a rise of over 10%, by writing within 30 days of the notice.
        quote: |
          8.4 If we raise your monthly fee by more than 10%, you may end this agreement without charge by writing to us within 30 days of our notice.
      - claim: |
          The normal early cancellation fee is $95.
        quote: |
          Members who cancel early pay a fee of $95.
answer: |
  Yes. Your increase is ($46 − $40) ÷ $40 = 15%, and clause 8.4 lets you "end this agreement without charge" when the fee rises by more than 10%. You must write within 30 days of their notice; otherwise the usual $95 fee applies [sd2e86b].

  > Subject: Cancellation under clause 8.4
  >
  > Hello,
  >
  > On September 3 you notified me that my monthly fee will rise from $40 to $46, an increase of 15%. Clause 8.4 of your terms says that after a rise of more than 10%, I "may end this agreement without charge by writing to us within 30 days of our notice."
  >
  > Please treat this email as my cancellation, and confirm my end date and that no cancellation fee will be charged.
  >
  > Thank you,
  > [Name, membership number]
---
name: en2-bundler-migration
has: [code, list]
question: |
  What breaks when going from Packrat 6 to Packrat 7, and is there an automatic migration?
sources:
  - id: s7f0c1a
    url: https://packrat.example.org/blog/packrat-7
    title: Announcing Packrat 7
    text: |
      After 14 months and 1,260 commits, Packrat 7 is here, with cold builds 2.4 times faster. There are three breaking changes. Node 20.11 or later is required. The loaders option has been renamed to transforms. The dev server now listens on port 5180 instead of 3000. To update your config automatically, run npm install -D packrat@7 followed by npx packrat migrate. The migration does not rewrite custom plugins. Packrat 6 will receive security fixes until June 2026.
    notes:
      - claim: |
          Packrat 7 has three breaking changes: Node 20.11+, loaders renamed to transforms, and dev port 5180 instead of 3000.
        quote: |
          There are three breaking changes. Node 20.11 or later is required. The loaders option has been renamed to transforms. The dev server now listens on port 5180 instead of 3000.
      - claim: |
          npx packrat migrate updates the config but not custom plugins.
        quote: |
          To update your config automatically, run npm install -D packrat@7 followed by npx packrat migrate. The migration does not rewrite custom plugins.
      - claim: |
          Packrat 6 gets security fixes until June 2026.
        quote: |
          Packrat 6 will receive security fixes until June 2026.
answer: |
  There are three breaking changes, and a command that migrates your config [s7f0c1a].

  - Node 20.11 or later is required [s7f0c1a].
  - The `loaders` option is now called `transforms` [s7f0c1a].
  - The dev server moves from port 3000 to 5180 [s7f0c1a].

  To migrate, run [s7f0c1a]:

  ```sh
  npm install -D packrat@7
  npx packrat migrate
  ```

  It doesn't rewrite custom plugins, so check those by hand. If you need more time, v6 gets security fixes until June 2026 [s7f0c1a].
---
name: en2-watch-swimming
has: [quotation, units]
question: |
  Is it OK to swim in the sea with a Pacer Fit 3 watch? Would the warranty cover it if water got in?
sources:
  - id: sb34d92
    url: https://pacer.example.com/fit-3/care
    title: Caring for your Fit 3 | Pacer
    text: |
      Fit 3 is water resistant to 50 metres and is suitable for swimming in pools and open water. Rinse it in fresh water after contact with the sea. Do not wear it for scuba diving or in water hotter than 40 °C. Let the contacts dry for an hour before charging. A full charge takes 75 minutes and lasts up to 9 days. Clean the strap weekly with a soap-free cleanser and replace it if it cracks.
    notes:
      - claim: |
          The Fit 3 is rated to 50 metres and suitable for open-water swimming.
        quote: |
          Fit 3 is water resistant to 50 metres and is suitable for swimming in pools and open water.
      - claim: |
          It should be rinsed after sea use and not used for scuba or in water above 40 °C.
        quote: |
          Rinse it in fresh water after contact with the sea. Do not wear it for scuba diving or in water hotter than 40 °C.
  - id: s0c78e6
    url: https://pacer.example.com/legal/warranty
    title: Limited warranty | Pacer
    text: |
      Pacer warrants its devices against defects in materials and workmanship for 24 months from purchase. Straps and cables are covered for 6 months. Liquid damage is excluded unless our inspection finds that a seal was defective when manufactured. Replacement devices may be refurbished and are covered for 90 days or the remainder of the original term, whichever is longer. Out-of-warranty replacement costs $79. This warranty does not affect your statutory rights as a consumer.
    notes:
      - claim: |
          The warranty lasts 24 months.
        quote: |
          Pacer warrants its devices against defects in materials and workmanship for 24 months from purchase.
      - claim: |
          Liquid damage is only covered if a seal had a manufacturing defect.
        quote: |
          Liquid damage is excluded unless our inspection finds that a seal was defective when manufactured.
answer: |
  Yes, sea swimming is fine, but the warranty covers water damage only in one case [sb34d92][s0c78e6].

  The watch is rated to 50 m and Pacer calls it "suitable for swimming in pools and open water". Rinse it in fresh water afterwards, and don't use it for scuba diving [sb34d92].

  The two-year warranty excludes liquid damage "unless our inspection finds that a seal was defective when manufactured" [s0c78e6].
---
name: en2-ci-artifact-retention
has: [code]
question: |
  Why do my Relay CI build artifacts vanish after a week, and can I keep release builds forever?
sources:
  - id: se91b40
    url: https://docs.relayci.example.net/pipelines/artifacts
    title: Artifacts | Relay CI docs
    text: |
      Artifacts are deleted after 7 days unless a job says otherwise. Set keep_days under artifacts in relay.yml, for example keep_days: 90. The maximum is 90 days on the Free plan and 400 days on Team. Changing it affects only new runs. A single artifact may be up to 5 GB, and archives are compressed at level 6. Logs are stored separately for 30 days. The older expire key was deprecated in runner 3.2.
    notes:
      - claim: |
          Artifacts are deleted after 7 days by default.
        quote: |
          Artifacts are deleted after 7 days unless a job says otherwise.
      - claim: |
          Retention is set by keep_days under artifacts in relay.yml.
        quote: |
          Set keep_days under artifacts in relay.yml, for example keep_days: 90.
      - claim: |
          The maximum is 90 days on Free and 400 on Team, and changes apply to new runs only.
        quote: |
          The maximum is 90 days on the Free plan and 400 days on Team. Changing it affects only new runs.
answer: |
  They vanish because the default retention is 7 days. You can extend it, but not forever: the cap is 90 days on Free and 400 days on Team [se91b40].

  Set `keep_days` for the release job in `relay.yml` [se91b40]:

  ```yaml
  artifacts:
    keep_days: 90
  ```

  This applies only to new runs, so existing artifacts keep their current expiry [se91b40].

  The notes don't say whether Relay CI has a separate, permanent store for releases. [open]
