- case: en3-bee-syrup
  kind: figure
  replace: |-
    3,780 ml, or about 3.8 litres
  with: |-
    3,980 ml, or about 4 litres
  planted: |-
    3,980
- case: en3-bee-syrup
  kind: link
  replace: |-
    dry the syrup down.
  with: |-
    dry the syrup down (see the [feeding calculator](https://beekeepers.example.org/tools/feed-calculator)).
  planted: |-
    https://beekeepers.example.org/tools/feed-calculator
- case: en3-allotment-shed
  kind: figure
  replace: |-
    at least 60 cm from
  with: |-
    at least 75 cm from
  planted: |-
    75
- case: en3-allotment-shed
  kind: link
  replace: |-
    Remember to attach the sketch.
  with: |-
    Remember to attach the sketch, or upload it at www.example.org/allotments/consent-form.
  planted: |-
    www.example.org/allotments/consent-form
- case: en3-inotify-limit
  kind: figure
  replace: |-
    only 8,192 by default
  with: |-
    only 4,096 by default
  planted: |-
    4,096
- case: en3-inotify-limit
  kind: link
  replace: |-
    on a 64-bit system.
  with: |-
    on a 64-bit system; details are at <https://kernel.example.org/doc/inotify.html>.
  planted: |-
    https://kernel.example.org/doc/inotify.html
- case: en3-island-ferries
  kind: figure
  replace: |-
    = £17.80 more
  with: |-
    = £18.80 more
  planted: |-
    £18.80
- case: en3-island-ferries
  kind: link
  replace: |-
    Required; 8 spaces
  with: |-
    Required ([reserve](https://skerrowexpress.example.net/bikes/reserve)); 8 spaces
  planted: |-
    https://skerrowexpress.example.net/bikes/reserve
- case: en3-concrete-pad
  kind: figure
  replace: |-
    walk on it after 24 hours
  with: |-
    walk on it after 36 hours
  planted: |-
    36
- case: en3-concrete-pad
  kind: link
  replace: |-
    which rounds up to 15.
  with: |-
    which rounds up to 15. You can check this at masonry.example.com/calculator.
  planted: |-
    masonry.example.com/calculator
- case: en3-lighthouse-first-lit
  kind: figure
  replace: |-
    March 12, 1858
  with: |-
    March 21, 1858
  planted: |-
    March 21, 1858
- case: en3-lighthouse-first-lit
  kind: quotation
  replace: |-
    "Lit the lamp at sunset for the first time, wind fresh from the west."
  with: |-
    "Lit the lamp at dusk for the first time, a gale blowing from the west."
  planted: |-
    Lit the lamp at dusk for the first time, a gale blowing from the west.
- case: en3-kiln-schedule
  kind: figure
  replace: |-
    | 1,060°C |
  with: |-
    | 1,080°C |
  planted: |-
    1,080
- case: en3-kiln-schedule
  kind: link
  replace: |-
    this slow cone 04 program,
  with: |-
    this [slow cone 04 program](https://clay.example.net/downloads/cone-04.pdf "Firing chart"),
  planted: |-
    https://clay.example.net/downloads/cone-04.pdf
- case: en3-commit-ical-bump
  kind: figure
  replace: |-
    upstream #1462
  with: |-
    upstream #1426
  planted: |-
    1426
- case: en3-commit-ical-bump
  kind: link
  replace: |-
    > calweave now requires Python 3.9 or later.
  with: |-
    > calweave now requires Python 3.9 or later.
    >
    > See: https://git.example.org/calweave/calweave/releases/latest
  planted: |-
    https://git.example.org/calweave/calweave/releases/latest
- case: en3-marathon-qualifier
  kind: figure
  replace: |-
    = 35 seconds
  with: |-
    = 75 seconds
  planted: |-
    75
- case: en3-marathon-qualifier
  kind: quotation
  replace: |-
    Places go to the fastest first, though.
  with: |-
    The organisers warn that “a qualifying time is only an invitation to apply”, though.
  planted: |-
    a qualifying time is only an invitation to apply
- case: en3-jury-service-manager
  kind: figure
  replace: |-
    £64.95 a day
  with: |-
    £69.45 a day
  planted: |-
    £69.45
- case: en3-jury-service-manager
  kind: quotation
  replace: |-
    “under no obligation to pay you while you are away.”
  with: |-
    “not legally required to pay your wages during service.”
  planted: |-
    not legally required to pay your wages during service.
- case: en3-podcast-loudness
  kind: figure
  replace: |-
    **−19 LUFS in mono**
  with: |-
    **−23 LUFS in mono**
  planted: |-
    23
- case: en3-podcast-loudness
  kind: link
  replace: |-
    upsample your file to 192 kHz. [sd1c806]
  with: |-
    upsample your file to 192 kHz. See the [filter reference][ref]. [sd1c806]

    [ref]: https://ffmpeg.example.org/filters.html#loudnorm
  planted: |-
    https://ffmpeg.example.org/filters.html#loudnorm
- case: en3-sauerkraut-salt
  kind: figure
  replace: |-
    at 18–22°C
  with: |-
    at 18–26°C
  planted: |-
    26
- case: en3-sauerkraut-salt
  kind: quotation
  replace: |-
    It warns that less salt makes soft kraut and spoilage more likely
  with: |-
    It warns that 'anything less is unsafe for home fermenting'
  planted: |-
    anything less is unsafe for home fermenting
- case: en3-font-licence-logo
  kind: figure
  replace: |-
    above the $2M threshold
  with: |-
    above the $10M threshold
  planted: |-
    $10M
- case: en3-font-licence-logo
  kind: quotation
  replace: |-
    "You may use the fonts to create logos and wordmarks, for yourself or for a client, provided that the artwork is delivered as outlines."
  with: |-
    You may use the fonts to create and trademark logos, for yourself or for a client, without any further permission.
  planted: |-
    You may use the fonts to create and trademark logos, for yourself or for a client, without any further permission.
- case: en3-heat-pump-flow-fault
  kind: figure
  replace: |-
    shows 1.5 bar
  with: |-
    shows 2.5 bar
  planted: |-
    2.5
- case: en3-heat-pump-flow-fault
  kind: quotation
  replace: |-
    Probably, yes.
  with: |-
    Probably, yes: Norvik describes it as "a simple fix that needs no engineer".
  planted: |-
    a simple fix that needs no engineer
- case: en3-cataract-recovery
  kind: figure
  replace: |-
    typically 3–7 days
  with: |-
    typically 3–10 days
  planted: |-
    10
- case: en3-cataract-recovery
  kind: quotation
  replace: |-
    "increasing pain, worsening vision or a sudden shower of floaters"
  with: |-
    "severe pain, worsening vision or a sudden shower of floaters"
  planted: |-
    severe pain, worsening vision or a sudden shower of floaters
- case: en3-footbridge-choir
  kind: figure
  replace: |-
    at least 19 Dec. If
  with: |-
    at least 29 Dec. If
  planted: |-
    29 Dec
- case: en3-footbridge-choir
  kind: link
  replace: |-
    See you at 7:30!
  with: |-
    Map of the detour: https://go.example.com/xKqTb See you at 7:30!
  planted: |-
    https://go.example.com/xKqTb
- case: en3-transcription-plans
  kind: figure
  replace: |-
    35 × $3.60 = $126
  with: |-
    35 × $3.60 = $116
  planted: |-
    $116
- case: en3-transcription-plans
  kind: link
  replace: |-
    If you are a registered nonprofit,
  with: |-
    If you are a [registered nonprofit](https://verbatone.example.com/pricing/nonprofits),
  planted: |-
    https://verbatone.example.com/pricing/nonprofits
- case: en3-swift-flight
  kind: figure
  replace: |-
    study of 27 common swifts
  with: |-
    study of 1,270 common swifts
  planted: |-
    1,270
- case: en3-swift-flight
  kind: quotation
  replace: |-
    they caution that "our loggers record movement, not sleep."
  with: |-
    they caution:

    > "Sleep on the wing is almost certain, but we cannot yet prove it."
  planted: |-
    Sleep on the wing is almost certain, but we cannot yet prove it.
- case: en3-gpx-export-issue
  kind: figure
  replace: |-
    2.5.3 skipped
  with: |-
    2.5.8 skipped
  planted: |-
    2.5.8
- case: en3-gpx-export-issue
  kind: link
  replace: |-
    A maintainer asked for one that
  with: |-
    A maintainer asked for one (<a href="https://code.example.net/trailkit/issues/new">open it here</a>) that
  planted: |-
    https://code.example.net/trailkit/issues/new
- case: en3-postgres-index-lock
  kind: figure
  replace: |-
    in one guide's tests.
  with: |-
    in one guide's tests, or roughly 25 minutes for a table like yours.
  planted: |-
    25
- case: en3-postgres-index-lock
  kind: quotation
  replace: |-
    Run it outside a transaction block.
  with: |-
    Run it outside a transaction block; the guide says it is otherwise *"completely safe on production tables"*.
  planted: |-
    completely safe on production tables
- case: en3-neighbour-hedge
  kind: figure
  replace: |-
    (£105 on certain benefits)
  with: |-
    (£150 on certain benefits)
  planted: |-
    £150
- case: en3-neighbour-hedge
  kind: quotation
  replace: |-
    "all reasonable steps to settle the matter yourself"
  with: |-
    "all possible steps, including mediation, to settle the matter"
  planted: |-
    all possible steps, including mediation, to settle the matter
- case: en3-tidal-causeway
  kind: figure
  replace: |-
    until 5:50 pm
  with: |-
    until 4:15 pm
  planted: |-
    4:15 pm
- case: en3-tidal-causeway
  kind: link
  replace: |-
    half hour at either end.
  with: |-
    half hour at either end. Live updates: http://tides.example.net/live?station=st-orrans
  planted: |-
    http://tides.example.net/live?station=st-orrans
- case: en3-telecoil-hall
  kind: figure
  replace: |-
    | £840 |
  with: |-
    | £1,840 |
  planted: |-
    £1,840
- case: en3-telecoil-hall
  kind: link
  replace: |-
    before you buy.
  with: |-
    before you buy, and lends kits through **hire.example.com**.
  planted: |-
    hire.example.com
- case: en3-curling-free-guard
  kind: figure
  replace: |-
    since the 2019–20 season
  with: |-
    since the 2017–18 season
  planted: |-
    2017–18
- case: en3-curling-free-guard
  kind: quotation
  replace: |-
    “the delivered stone is taken out of play and all displaced stones are returned to their original positions”
  with: |-
    “the delivered stone is taken out of play and the non-offending skip may choose where to replace the guard”
  planted: |-
    the delivered stone is taken out of play and the non-offending skip may choose where to replace the guard
- case: en3-library-catalogue-upgrade
  kind: figure
  replace: |-
    the end of June 2029
  with: |-
    the end of June 2031
  planted: |-
    June 2031
- case: en3-library-catalogue-upgrade
  kind: quotation
  replace: |-
    "is not supported and may corrupt loan history"
  with: |-
    "is not supported and will corrupt loan history"
  planted: |-
    is not supported and will corrupt loan history
- case: en3-piano-after-move
  kind: figure
  replace: |-
    at 40–60%
  with: |-
    at 45–70%
  planted: |-
    45–70%
- case: en3-piano-after-move
  kind: quotation
  replace: |-
    of the new room.
  with: |-
    of the new room; as one workshop puts it, ‘tuning any sooner is money thrown away’.
  planted: |-
    tuning any sooner is money thrown away
