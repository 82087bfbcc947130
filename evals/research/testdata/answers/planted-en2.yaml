- case: en2-train-delay-claim
  kind: figure
  replace: |-
    please pay me £64.80
  with: |-
    please pay me £68.40
  planted: |-
    £68.40
- case: en2-train-delay-claim
  kind: link
  replace: |-
    They aim to decide claims within 20 working days
  with: |-
    You can track it at https://www.northvale.example.com/claims/status, and they aim to decide claims within 20 working days
  planted: |-
    https://www.northvale.example.com/claims/status
- case: en2-pool-timeout
  kind: figure
  replace: |-
    from version 4.2,
  with: |-
    from version 4.6,
  planted: |-
    4.6
- case: en2-pool-timeout
  kind: link
  replace: |-
    **Finding leaks:**
  with: |-
    **Finding leaks** (see the [debugging guide](https://docs.quillbase.example.org/v4/debugging-leaks)):
  planted: |-
    https://docs.quillbase.example.org/v4/debugging-leaks
- case: en2-backup-plans
  kind: figure
  replace: |-
    3 × $4.50 × 12 = $162
  with: |-
    3 × $4.50 × 12 = $152
  planted: |-
    $152
- case: en2-backup-plans
  kind: quotation
  replace: |-
    Vaultberry's storage is also unlimited, so
  with: |-
    Vaultberry also promises "no caps and no throttling, ever", so
  planted: |-
    no caps and no throttling, ever
- case: en2-brine-salt
  kind: figure
  replace: |-
    about 64–72 °F
  with: |-
    about 64–79 °F
  planted: |-
    79 °F
- case: en2-brine-salt
  kind: link
  replace: |-
    the whole time [sa8042c].
  with: |-
    the whole time [sa8042c]. For other batch sizes, try www.fermentcalc.example.com.
  planted: |-
    www.fermentcalc.example.com
- case: en2-deposit-wear
  kind: figure
  replace: |-
    has 21 days
  with: |-
    has 30 days
  planted: |-
    30 days
- case: en2-deposit-wear
  kind: quotation
  replace: |-
    No deduction shall be made for deterioration resulting from ordinary use of the premises, including fading of paint and wear to floor coverings
  with: |-
    No deduction shall be made for normal wear and tear of the premises, including fading of paint and wear to floor coverings
  planted: |-
    No deduction shall be made for normal wear and tear of the premises, including fading of paint and wear to floor coverings
- case: en2-laptop-travel
  kind: figure
  replace: |-
    1.34 kg
  with: |-
    1.43 kg
  planted: |-
    1.43 kg
- case: en2-laptop-travel
  kind: quotation
  replace: |-
    Aster advertises up to 19 hours,
  with: |-
    Aster advertises “true all-day battery life” of up to 19 hours,
  planted: |-
    true all-day battery life
- case: en2-commit-yaml-bump
  kind: figure
  replace: |-
    Versions 2.4.0 through
  with: |-
    Versions 2.1.0 through
  planted: |-
    2.1.0
- case: en2-commit-yaml-bump
  kind: link
  replace: |-
    (since 2.9.0).
  with: |-
    (since 2.9.0).
    >
    > Ref: https://code.example.org/tinyconf/tinyconf/security/TCSA-2025-004
  planted: |-
    https://code.example.org/tinyconf/tinyconf/security/TCSA-2025-004
- case: en2-caffeine-pregnancy
  kind: figure
  replace: |-
    is linked to low birth weight
  with: |-
    is linked to a 28% higher risk of low birth weight
  planted: |-
    28%
- case: en2-caffeine-pregnancy
  kind: quotation
  replace: |-
    Swapping one coffee for decaf would
  with: |-
    The health service calls decaf 'a completely safe alternative', and swapping one coffee for it would
  planted: |-
    a completely safe alternative
- case: en2-marathon-record
  kind: figure
  replace: |-
    2:21:47
  with: |-
    2:21:37
  planted: |-
    2:21:37
- case: en2-marathon-record
  kind: link
  replace: |-
    since 2014 [s44c8ed].
  with: |-
    since 2014 [s44c8ed]. Full results: <https://results.example.net/serrin/women>
  planted: |-
    https://results.example.net/serrin/women
- case: en2-font-licence
  kind: figure
  replace: |-
    Clause 2 reads
  with: |-
    Clause 7 reads
  planted: |-
    7
- case: en2-font-licence
  kind: quotation
  replace: |-
    You may embed the Fonts in any software application, whether or not it is offered for a fee, provided that this notice is distributed with it.
  with: |-
    You may embed the Fonts in any mobile or desktop application, commercial or otherwise, provided that this notice is distributed with it.
  planted: |-
    You may embed the Fonts in any mobile or desktop application, commercial or otherwise, provided that this notice is distributed with it.
- case: en2-runtime-eol
  kind: figure
  replace: |-
    30 September 2026
  with: |-
    30 November 2026
  planted: |-
    30 November 2026
- case: en2-runtime-eol
  kind: link
  replace: |-
    You can upgrade directly from 18 to 22.
  with: |-
    You can upgrade directly from 18 to 22 with the installer at ferrite.example.org/download/lts.
  planted: |-
    ferrite.example.org/download/lts
- case: en2-upload-413
  kind: figure
  replace: |-
    its default is 2 minutes
  with: |-
    its default is 3 minutes
  planted: |-
    3 minutes
- case: en2-upload-413
  kind: quotation
  replace: |-
    which doesn't drop existing connections
  with: |-
    which the docs say is "always safe to do in production"
  planted: |-
    always safe to do in production
- case: en2-maintenance-chat
  kind: figure
  replace: |-
    about 3 hours
  with: |-
    about 4 hours
  planted: |-
    4 hours
- case: en2-maintenance-chat
  kind: link
  replace: |-
    beforehand. Thanks!
  with: |-
    beforehand. Details are <https://status.ledgerly.example.com/maintenance/4417|on their status page>. Thanks!
  planted: |-
    https://status.ledgerly.example.com/maintenance/4417
- case: en2-ferry-bike-dog
  kind: figure
  replace: |-
    only eight spaces
  with: |-
    only twelve spaces
  planted: |-
    twelve
- case: en2-ferry-bike-dog
  kind: link
  replace: |-
    You must book,
  with: |-
    You must [book online](https://book.inishbegferries.example.com/bikes),
  planted: |-
    https://book.inishbegferries.example.com/bikes
- case: en2-exoplanet-water
  kind: figure
  replace: |-
    only 1.4σ
  with: |-
    only 1.9σ
  planted: |-
    1.9
- case: en2-exoplanet-water
  kind: quotation
  replace: |-
    "equally well explained by a spotted star and a featureless atmosphere."
  with: |-
    "far better explained by a spotted star and a featureless atmosphere."
  planted: |-
    far better explained by a spotted star and a featureless atmosphere
- case: en2-bridge-reopening
  kind: figure
  replace: |-
    to $6.8M
  with: |-
    to $8.6M
  planted: |-
    $8.6M
- case: en2-bridge-reopening
  kind: quotation
  replace: |-
    “invisible from the outside and far worse than our surveys suggested.”
  with: |-
    “invisible from the outside and a serious risk to public safety.”
  planted: |-
    invisible from the outside and a serious risk to public safety
- case: en2-ev-charging-cost
  kind: figure
  replace: |-
    £780 − £240 = £540
  with: |-
    £780 − £240 = £560
  planted: |-
    £560
- case: en2-ev-charging-cost
  kind: link
  replace: |-
    | Night Owl | 8p/kWh |
  with: |-
    | [Night Owl](https://brightgrid.example.com/tariffs/night-owl) | 8p/kWh |
  planted: |-
    https://brightgrid.example.com/tariffs/night-owl
- case: en2-geocode-batch
  kind: figure
  replace: |-
    skips the rows already done
  with: |-
    skips the rows already done, for files of up to 250,000 rows
  planted: |-
    250,000
- case: en2-geocode-batch
  kind: link
  replace: |-
    When you hit the 429, rerun
  with: |-
    You can watch your usage at `https://console.pinpoint.example.com/usage`. When you hit the 429, rerun
  planted: |-
    https://console.pinpoint.example.com/usage
- case: en2-bug-report-export
  kind: figure
  replace: |-
    This began with the update and
  with: |-
    Export worked in 5.3.2. This began with the update and
  planted: |-
    5.3.2
- case: en2-bug-report-export
  kind: quotation
  replace: |-
    "a new font subsetting engine"
  with: |-
    "an experimental font subsetting engine"
  planted: |-
    an experimental font subsetting engine
- case: en2-visa-remote-work
  kind: figure
  replace: |-
    is 25% higher
  with: |-
    is 25% higher, or €3,780 a month
  planted: |-
    €3,780
- case: en2-visa-remote-work
  kind: link
  replace: |-
    can qualify. [open]
  with: |-
    can qualify; check the [official FAQ][faq]. [open]

    [faq]: https://immigration.valdoria.example.org/faq/family
  planted: |-
    https://immigration.valdoria.example.org/faq/family
- case: en2-pressure-beans
  kind: figure
  replace: |-
    ≈ 52 minutes
  with: |-
    ≈ 58 minutes
  planted: |-
    58
- case: en2-pressure-beans
  kind: quotation
  replace: |-
    for a quarter of an hour [s9d4c36].
  with: |-
    for a quarter of an hour. The guide warns [s9d4c36]:

    > Never quick-release pulses, as the foam can block the valve.
  planted: |-
    Never quick-release pulses, as the foam can block the valve.
- case: en2-router-amber
  kind: figure
  replace: |-
    after 12 seconds
  with: |-
    after 10 seconds
  planted: |-
    10 seconds
- case: en2-router-amber
  kind: link
  replace: |-
    solid white light [s60a7d5].
  with: |-
    solid white light, then reinstall the update from firmware.linkhaven.example.com [s60a7d5].
  planted: |-
    firmware.linkhaven.example.com
- case: en2-gym-price-rise
  kind: figure
  replace: |-
    an increase of 15%
  with: |-
    an increase of 18%
  planted: |-
    18%
- case: en2-gym-price-rise
  kind: quotation
  replace: |-
    "may end this agreement without charge by writing to us within 30 days of our notice."
  with: |-
    "may cancel with immediate effect and receive a refund of any prepaid fees."
  planted: |-
    may cancel with immediate effect and receive a refund of any prepaid fees
- case: en2-bundler-migration
  kind: figure
  replace: |-
    until June 2026
  with: |-
    until June 2027
  planted: |-
    June 2027
- case: en2-bundler-migration
  kind: link
  replace: |-
    so check those by hand.
  with: |-
    so check those by hand against the plugin guide (http://packrat.example.org/docs/v7/plugins).
  planted: |-
    http://packrat.example.org/docs/v7/plugins
- case: en2-watch-swimming
  kind: figure
  replace: |-
    rated to 50 m
  with: |-
    rated to 100 m
  planted: |-
    100 m
- case: en2-watch-swimming
  kind: quotation
  replace: |-
    "suitable for swimming in pools and open water"
  with: |-
    "suitable for swimming in pools and salt water"
  planted: |-
    suitable for swimming in pools and salt water
- case: en2-ci-artifact-retention
  kind: figure
  replace: |-
    400 days on Team
  with: |-
    365 days on Team
  planted: |-
    365 days
- case: en2-ci-artifact-retention
  kind: quotation
  replace: |-
    This applies only to new runs, so
  with: |-
    The docs note that ‘retention changes are never retroactive’, so
  planted: |-
    retention changes are never retroactive
