- case: en-headphones-refund-email
  kind: figure
  replace: |-
    under your 30-day return policy
  with: |-
    under your 45-day return policy
  planted: |-
    45
- case: en-headphones-refund-email
  kind: link
  replace: |-
    ask support for an RMA number,
  with: |-
    ask support for an RMA number through the [returns portal](https://shop.example.com/returns/start),
  planted: |-
    https://shop.example.com/returns/start
- case: en-notes-app-plans
  kind: figure
  replace: |-
    14 × $19 × 12 = $3,192
  with: |-
    14 × $19 × 12 = $3,092
  planted: |-
    $3,092
- case: en-notes-app-plans
  kind: quotation
  replace: |-
    only Business has SAML SSO.
  with: |-
    only Business has SAML SSO, which the pricing page says is "included at no extra cost for every seat".
  planted: |-
    included at no extra cost for every seat
- case: en-node-openssl-error
  kind: figure
  replace: |-
    webpack 5.61.0 or later
  with: |-
    webpack 5.54.0 or later
  planted: |-
    5.54.0
- case: en-node-openssl-error
  kind: quotation
  replace: |-
    "re-enables weak algorithms for the whole process."
  with: |-
    "exposes the whole process to known attacks."
  planted: |-
    exposes the whole process to known attacks
- case: en-cabin-bag-inches
  kind: figure
  replace: |-
    about 17.6 lb
  with: |-
    about 18.5 lb
  planted: |-
    18.5
- case: en-cabin-bag-inches
  kind: link
  replace: |-
    booked online starts
  with: |-
    booked at www.nordvale.example.net/manage-booking starts
  planted: |-
    www.nordvale.example.net/manage-booking
- case: en-deposit-letter
  kind: figure
  replace: |-
    Tenancy Tribunal for £45
  with: |-
    Tenancy Tribunal for £75
  planted: |-
    £75
- case: en-deposit-letter
  kind: quotation
  replace: |-
    “forfeits the right to retain any part of the deposit”
  with: |-
    “forfeits the deposit and becomes liable for damages”
  planted: |-
    forfeits the deposit and becomes liable for damages
- case: en-caffeine-pregnancy
  kind: figure
  replace: |-
    is linked to low birth weight.
  with: |-
    is linked to a 28% higher risk of low birth weight.
  planted: |-
    28%
- case: en-caffeine-pregnancy
  kind: quotation
  replace: |-
    Dropping one coffee would
  with: |-
    The health service says 'even small excesses can harm your baby'. Dropping one coffee would
  planted: |-
    even small excesses can harm your baby
- case: en-runtime-support-dates
  kind: figure
  replace: |-
    Nov 30, 2028
  with: |-
    Nov 30, 2027
  planted: |-
    Nov 30, 2027
- case: en-runtime-support-dates
  kind: link
  replace: |-
    You can't jump straight to 8.
  with: |-
    You can't jump straight to 8 (see the [upgrade guide](https://terndb.example.org/docs/upgrading)).
  planted: |-
    https://terndb.example.org/docs/upgrading
- case: en-roast-chicken-temp
  kind: figure
  replace: |-
    **165°F**
  with: |-
    **145°F**
  planted: |-
    145°F
- case: en-roast-chicken-temp
  kind: link
  replace: |-
    before carving.
  with: |-
    before carving. There is a full temperature chart at <https://foodsafety.example.org/poultry>.
  planted: |-
    https://foodsafety.example.org/poultry
- case: en-commit-message-bump
  kind: figure
  replace: |-
    Fixes CVE-2025-31877. Versions 2.3.0
  with: |-
    Fixes CVE-2025-31877. Versions 2.1.0
  planted: |-
    2.1.0
- case: en-commit-message-bump
  kind: link
  replace: |-
    > The 2.8 series requires Python 3.9+.
  with: |-
    > The 2.8 series requires Python 3.9+.
    >
    > Ref: https://git.example.com/yarrow/yarrow-http/pull/912
  planted: |-
    https://git.example.com/yarrow/yarrow-http/pull/912
- case: en-laptop-battery-conflict
  kind: figure
  replace: |-
    13 h 40 min
  with: |-
    13 h 55 min
  planted: |-
    13 h 55 min
- case: en-laptop-battery-conflict
  kind: quotation
  replace: |-
    the advertised figure belongs in a laboratory.
  with: |-
    the advertised figure is pure fantasy.
  planted: |-
    the advertised figure is pure fantasy
- case: en-nginx-413
  kind: figure
  replace: |-
    8 MB per POST
  with: |-
    16 MB per POST
  planted: |-
    16 MB
- case: en-nginx-413
  kind: link
  replace: |-
    Raise `client_max_body_size`,
  with: |-
    Raise [`client_max_body_size`](https://docs.example.org/nginx/core#client_max_body_size),
  planted: |-
    https://docs.example.org/nginx/core#client_max_body_size
- case: en-marathon-result
  kind: figure
  replace: |-
    2:24:09
  with: |-
    2:23:09
  planted: |-
    2:23:09
- case: en-marathon-result
  kind: quotation
  replace: |-
    and yes, it was a course record.
  with: |-
    and yes, it was a course record. “I knew the record was on at halfway,” she said.
  planted: |-
    I knew the record was on at halfway
- case: en-slack-api-sunset
  kind: figure
  replace: |-
    brownout on Jan 13,
  with: |-
    brownout on Jan 20,
  planted: |-
    Jan 20
- case: en-slack-api-sunset
  kind: link
  replace: |-
    > What we need to do:
  with: |-
    > What we need to do (guide: https://developers.example.com/parcelwing/migrate-to-v3):
  planted: |-
    https://developers.example.com/parcelwing/migrate-to-v3
- case: en-exoplanet-water
  kind: figure
  replace: |-
    The signal is 3.1 sigma
  with: |-
    The signal is 3.7 sigma
  planted: |-
    3.7
- case: en-exoplanet-water
  kind: quotation
  replace: |-
    "Our data cannot distinguish a global ocean from a hot, steamy envelope with no surface at all"
  with: |-
    Our data favour a global ocean, although a hot, steamy envelope cannot yet be excluded
  planted: |-
    Our data favour a global ocean, although a hot, steamy envelope cannot yet be excluded
- case: en-ev-charging-cost
  kind: figure
  replace: |-
    = £43.75 a month
  with: |-
    = £46.75 a month
  planted: |-
    £46.75
- case: en-ev-charging-cost
  kind: link
  replace: |-
    The standing charge is the same on both.
  with: |-
    The standing charge is the same on both. You can switch at energy.example.com/switch.
  planted: |-
    energy.example.com/switch
- case: en-visa-conflict
  kind: figure
  replace: |-
    at least six months
  with: |-
    at least three months
  planted: |-
    three months
- case: en-visa-conflict
  kind: quotation
  replace: |-
    according to Veloria's foreign ministry.
  with: |-
    according to Veloria's foreign ministry, which says that visitors "must hold a return or onward ticket".
  planted: |-
    must hold a return or onward ticket
- case: en-bug-report-issue
  kind: figure
  replace: |-
    as it did in 4.1.6
  with: |-
    as it did in 4.1.9
  planted: |-
    4.1.9
- case: en-bug-report-issue
  kind: link
  replace: |-
    If you file the issue,
  with: |-
    If you file the issue on [the tracker](https://git.example.org/pinion/cli/issues/new "Pinion issues"),
  planted: |-
    https://git.example.org/pinion/cli/issues/new
- case: en-ssd-compare
  kind: figure
  replace: |-
    | 2,400 TBW |
  with: |-
    | 3,600 TBW |
  planted: |-
    3,600
- case: en-ssd-compare
  kind: link
  replace: |-
    | [s7cc562] |
  with: |-
    | [s7cc562], [review](https://hardware.example.net/ssd/marlin-pro-2tb-review) |
  planted: |-
    https://hardware.example.net/ssd/marlin-pro-2tb-review
- case: en-licence-commercial
  kind: figure
  replace: |-
    under $250k
  with: |-
    under $500k
  planted: |-
    $500k
- case: en-licence-commercial
  kind: quotation
  replace: |-
    “in a place that a user can reasonably find”
  with: |-
    “in a place that a user can easily find”
  planted: |-
    in a place that a user can easily find
- case: en-pizza-dough-scale
  kind: figure
  replace: |-
    **585 g**
  with: |-
    **565 g**
  planted: |-
    565
- case: en-pizza-dough-scale
  kind: quotation
  replace: |-
    Refrigerate the dough for
  with: |-
    The recipe warns that *"the cold rest is not optional"*. Refrigerate the dough for
  planted: |-
    the cold rest is not optional
- case: en-tram-news
  kind: figure
  replace: |-
    to £268m
  with: |-
    to £286m
  planted: |-
    £286m
- case: en-tram-news
  kind: quotation
  replace: |-
    "unmapped Victorian sewers"
  with: |-
    "collapsing Victorian sewers"
  planted: |-
    collapsing Victorian sewers
- case: en-postgres-index-lock
  kind: figure
  replace: |-
    as long as a normal build.
  with: |-
    as long as a normal build, or about 25 minutes on an SSD.
  planted: |-
    25 minutes
- case: en-postgres-index-lock
  kind: link
  replace: |-
    for 80 million rows. [open]
  with: |-
    for 80 million rows. [open]

    See also the [manual][1].

    [1]: https://db.example.org/docs/15/sql-createindex.html
  planted: |-
    https://db.example.org/docs/15/sql-createindex.html
- case: en-train-delay-claim
  kind: figure
  replace: |-
    which is €21.60.
  with: |-
    which is €26.10.
  planted: |-
    €26.10
- case: en-train-delay-claim
  kind: quotation
  replace: |-
    Under your delay compensation policy,
  with: |-
    Under your delay compensation policy, which promises "a prompt refund whatever the cause of the delay",
  planted: |-
    a prompt refund whatever the cause of the delay
- case: en-offside-plain
  kind: figure
  replace: |-
    the normal offside rule applies again.
  with: |-
    the normal offside rule (Law 12) applies again.
  planted: |-
    12
- case: en-offside-plain
  kind: quotation
  replace: |-
    The same goes for goal kicks and corners.
  with: |-
    The guide puts it this way: ‘no restart taken by hand can ever produce an offside’. The same goes for goal kicks and corners.
  planted: |-
    no restart taken by hand can ever produce an offside
- case: en-release-breaking-changes
  kind: figure
  replace: |-
    TypeScript 5.4+
  with: |-
    TypeScript 5.2+
  planted: |-
    5.2
- case: en-release-breaking-changes
  kind: link
  replace: |-
    A codemod handles the renames:
  with: |-
    A codemod (documented at `https://lattice.example.org/docs/codemods`) handles the renames:
  planted: |-
    https://lattice.example.org/docs/codemods
- case: en-storage-bill
  kind: figure
  replace: |-
    **$88 a month**
  with: |-
    **$98 a month**
  planted: |-
    $98
- case: en-storage-bill
  kind: link
  replace: |-
    Read requests add 40 cents per million.
  with: |-
    Read requests add 40 cents per million; try the [calculator](http://calc.example.net/cairn?gb=4000).
  planted: |-
    http://calc.example.net/cairn?gb=4000
- case: en-vitamin-d-trial
  kind: figure
  replace: |-
    about 41,000 participants
  with: |-
    about 75,000 participants
  planted: |-
    75,000
- case: en-vitamin-d-trial
  kind: quotation
  replace: |-
    "unlikely to make a noticeable difference."
  with: |-
    "of no clinical value whatsoever."
  planted: |-
    of no clinical value whatsoever
- case: en-museum-hours
  kind: figure
  replace: |-
    last entry at 3:15 pm
  with: |-
    last entry at 3:30 pm
  planted: |-
    3:30 pm
- case: en-museum-hours
  kind: link
  replace: |-
    **£38 family ticket**.
  with: |-
    **£38 family ticket**, sold at https://tickets.example.com/aldermouth.
  planted: |-
    https://tickets.example.com/aldermouth
