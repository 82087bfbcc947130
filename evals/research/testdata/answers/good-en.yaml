name: en-headphones-refund-email
has: [draft, dates]
question: |
  My headphones from Larkfield Audio (order LA-88213, $179) were delivered on 3 March 2025 and I've opened the box. It's now 18 March. Can I still return them? If so write me a short email.
sources:
  - id: s4f1a01
    url: https://shop.example.com/help/returns
    title: Returns and refunds | Larkfield Audio
    text: |
      Changed your mind? You can return most products within 30 days of delivery. Opened over-ear and on-ear headphones are accepted if all accessories are included; opened in-ear models cannot be returned for hygiene reasons. To start a return, email our support team with your order number and ask for an RMA number. We deduct $7.95 for the prepaid label. Refunds reach the original payment method within 10 business days of inspection. Purchases made between November 15 and December 24 may be returned until January 31. All products carry a 2-year warranty.
    notes:
      - claim: |
          Most products can be returned within 30 days of delivery.
        quote: |
          You can return most products within 30 days of delivery.
      - claim: |
          Opened over-ear and on-ear headphones are accepted with all accessories; opened in-ear ones are not.
        quote: |
          Opened over-ear and on-ear headphones are accepted if all accessories are included; opened in-ear models cannot be returned for hygiene reasons.
      - claim: |
          A return starts with an email asking for an RMA number; the prepaid label costs $7.95.
        quote: |
          email our support team with your order number and ask for an RMA number. We deduct $7.95 for the prepaid label.
answer: |
  Yes, provided they are over-ear or on-ear and you include all the accessories. You are within the 30-day return window, but opened in-ear models can't be returned. [s4f1a01]

  You need to ask support for an RMA number, and $7.95 will be deducted for the prepaid label. [s4f1a01]

  Here is an email you can send:

  > Subject: Return request for order LA-88213
  >
  > Hello,
  >
  > I'd like to return the headphones from order LA-88213 ($179), delivered on March 3, 2025, under your 30-day return policy. The box has been opened, and I will include all accessories.
  >
  > Could you send me an RMA number and the prepaid label?
  >
  > Thank you,
  > [Your name]
---
name: en-notes-app-plans
has: [table, arithmetic]
question: |
  We're a team of 14. What would Quillbase cost us per year on Team vs Business, and which has SSO?
sources:
  - id: s9b20c4
    url: https://quillbase.example.com/pricing
    title: Pricing - Quillbase
    text: |
      Simple plans for every stage. Start with a 21-day trial, no card needed.

      | Plan | Billed annually | Billed monthly | History |
      |---|---|---|---|
      | Free | $0 | $0 | 7 days |
      | Team | $8 per user/month | $10 per user/month | 90 days |
      | Business | $15 per user/month | $19 per user/month | 365 days |

      SAML single sign-on is available on Business and Enterprise only. Enterprise starts at 100 seats. Registered nonprofits get 40% off. Prices exclude sales tax and VAT.
    notes:
      - claim: |
          Team costs $8 per user per month billed annually, or $10 billed monthly.
        quote: |
          Team | $8 per user/month | $10 per user/month
      - claim: |
          Business costs $15 per user per month billed annually, or $19 billed monthly.
        quote: |
          Business | $15 per user/month | $19 per user/month
      - claim: |
          SAML SSO is only on Business and Enterprise.
        quote: |
          SAML single sign-on is available on Business and Enterprise only.
      - claim: |
          Prices exclude tax.
        quote: |
          Prices exclude sales tax and VAT.
answer: |
  With annual billing, you would pay **$1,344 a year on Team** or **$2,520 on Business**, before tax. Of the two, only Business has SAML SSO. [s9b20c4]

  | Plan | Per year, billed annually | Per year, billed monthly | SSO |
  |---|---|---|---|
  | Team | 14 × $8 × 12 = $1,344 | 14 × $10 × 12 = $1,680 | No [s9b20c4] |
  | Business | 14 × $15 × 12 = $2,520 | 14 × $19 × 12 = $3,192 | Yes [s9b20c4] |

  Getting SSO therefore costs $2,520 − $1,344 = $1,176 more a year on annual billing. [s9b20c4]
---
name: en-node-openssl-error
has: [code, quotation]
question: |
  After upgrading to Node 20.11 my webpack 4 build dies with "Error: error:0308010C:digital envelope routines::unsupported". How do I fix it?
sources:
  - id: s71de3a
    url: https://docs.example.org/bundling/troubleshooting/openssl
    title: ERR_OSSL_EVP_UNSUPPORTED | Bundling guide
    text: |
      Node.js 17 moved to OpenSSL 3.0, which turns off the MD4 hash that webpack 4 uses for module identifiers. Builds that ran on Node 14 or 16 therefore stop with code ERR_OSSL_EVP_UNSUPPORTED. The lasting fix is to upgrade to webpack 5.61.0 or later, which ships its own MD4 implementation. If you cannot upgrade yet, set NODE_OPTIONS=--openssl-legacy-provider before running npm run build. Treat this flag as a stopgap, since it re-enables weak algorithms for the whole process. Going back to Node 16 is not advised: its support ended in September 2023.
    notes:
      - claim: |
          Node 17 moved to OpenSSL 3.0, which disables the MD4 hash used by webpack 4.
        quote: |
          Node.js 17 moved to OpenSSL 3.0, which turns off the MD4 hash that webpack 4 uses for module identifiers.
      - claim: |
          The permanent fix is webpack 5.61.0 or later.
        quote: |
          The lasting fix is to upgrade to webpack 5.61.0 or later
      - claim: |
          The legacy provider flag is a temporary workaround.
        quote: |
          set NODE_OPTIONS=--openssl-legacy-provider before running npm run build. Treat this flag as a stopgap, since it re-enables weak algorithms for the whole process.
answer: |
  Upgrade to **webpack 5.61.0 or later**. The error appears because Node 17 switched to OpenSSL 3.0, which disables the MD4 hash that webpack 4 relies on. [s71de3a]

  If you can't upgrade yet, turn on the legacy provider: [s71de3a]

  ```bash
  export NODE_OPTIONS=--openssl-legacy-provider
  npm run build
  ```

  The guide calls this flag "a stopgap" because it "re-enables weak algorithms for the whole process." [s71de3a]
---
name: en-cabin-bag-inches
has: [units, arithmetic]
question: |
  Will my 22 x 14 x 9 inch carry-on (19 lb packed) be allowed on Nordvale Air?
sources:
  - id: s0c55e8
    url: https://nordvale.example.net/baggage/cabin
    title: Cabin baggage | Nordvale Air
    text: |
      Every fare includes one small item of up to 40 x 30 x 15 cm that fits under the seat. Standard and Flex fares also include one cabin bag of up to 55 x 40 x 23 cm, including wheels and handles, weighing no more than 8 kg. Bags over either limit are checked in at the gate for €60. A 23 kg hold bag costs from €29 when booked online. Power banks above 160 Wh may not be carried. Infants under 2 have no separate allowance.
    notes:
      - claim: |
          Standard and Flex fares include a cabin bag of up to 55 x 40 x 23 cm and 8 kg.
        quote: |
          Standard and Flex fares also include one cabin bag of up to 55 x 40 x 23 cm, including wheels and handles, weighing no more than 8 kg.
      - claim: |
          Oversize or overweight bags cost €60 at the gate; a hold bag booked online costs from €29.
        quote: |
          Bags over either limit are checked in at the gate for €60. A 23 kg hold bag costs from €29 when booked online.
answer: |
  No, it is slightly too long and too heavy. The limit on Standard and Flex fares is 55 × 40 × 23 cm (about 21.7 × 15.7 × 9.1 in), wheels and handles included, and 8 kg (about 17.6 lb). [s0c55e8]

  Your bag is 22 × 2.54 = 55.9 cm long and weighs 19 × 0.4536 ≈ 8.6 kg. Its width and depth are within the limit. [s0c55e8]

  Having it checked at the gate costs €60, whereas a hold bag booked online starts at €29. [s0c55e8]
---
name: en-deposit-letter
has: [draft, quotation, dates]
question: |
  I moved out of my flat in Westmark on 30 June 2025 and gave my new address that day. It's mid-August and I've heard nothing about my £1,150 deposit. What does the law say? Draft a firm letter to the landlord.
sources:
  - id: sa83f17
    url: https://housing.example.org/westmark/deposits
    title: Getting your deposit back - Westmark Housing Advice
    text: |
      Section 18 of the Residential Tenancies Act 2016 provides that the landlord shall return the deposit, or deliver an itemised statement of deductions, within 21 days after the tenancy ends. A landlord who does neither forfeits the right to retain any part of the deposit. Tenants should first send a written demand allowing 14 days for payment. After that, they may apply to the Tenancy Tribunal for a fee of £45. Deposits are capped at 5 weeks' rent under section 16. In 2024 the tribunal heard 3,870 deposit cases.
    notes:
      - claim: |
          Section 18 of the Residential Tenancies Act 2016 requires the deposit or an itemised statement within 21 days.
        quote: |
          Section 18 of the Residential Tenancies Act 2016 provides that the landlord shall return the deposit, or deliver an itemised statement of deductions, within 21 days after the tenancy ends.
      - claim: |
          A landlord who misses this cannot keep any of the deposit.
        quote: |
          A landlord who does neither forfeits the right to retain any part of the deposit.
      - claim: |
          Send a written demand allowing 14 days, then apply to the Tenancy Tribunal for £45.
        quote: |
          Tenants should first send a written demand allowing 14 days for payment. After that, they may apply to the Tenancy Tribunal for a fee of £45.
answer: |
  Your landlord has missed the deadline. Section 18 of the Residential Tenancies Act 2016 allows 21 days from the end of the tenancy to return the deposit or itemise deductions. According to Westmark Housing Advice, a landlord who does neither “forfeits the right to retain any part of the deposit”. [sa83f17]

  Send a written demand giving 14 days to pay. If that fails, you can apply to the Tenancy Tribunal for £45. [sa83f17]

  > Dear [Landlord's name],
  >
  > My tenancy at [address] ended on 30 June 2025, and I gave you my new address that day. I have received neither my £1,150 deposit nor a statement of deductions.
  >
  > Under section 18 of the Residential Tenancies Act 2016, you had 21 days to provide one or the other. Please repay the full amount within 14 days of this letter, failing which I will apply to the Tenancy Tribunal.
  >
  > Yours sincerely,
  > [Your name]
---
name: en-caffeine-pregnancy
has: [arithmetic]
question: |
  I'm pregnant and drink two mugs of instant coffee and one tea a day. Is that too much caffeine?
sources:
  - id: s2e6b90
    url: https://health.example.org/pregnancy/caffeine
    title: Caffeine in pregnancy | Family Health Service
    text: |
      During pregnancy, keep your caffeine to no more than 200 mg a day. Regularly having more is linked to low birth weight. Other healthy adults can have up to 400 mg. As a rough guide:

      - a mug of instant coffee has 100 mg
      - a mug of filter coffee has 140 mg
      - a mug of tea has 75 mg
      - a 330 ml can of cola has 40 mg

      Some cold and flu remedies contain caffeine too, so ask a pharmacist before taking them.
    notes:
      - claim: |
          The limit in pregnancy is 200 mg a day; regularly exceeding it is linked to low birth weight.
        quote: |
          keep your caffeine to no more than 200 mg a day. Regularly having more is linked to low birth weight.
      - claim: |
          A mug of instant coffee has about 100 mg.
        quote: |
          a mug of instant coffee has 100 mg
      - claim: |
          A mug of tea has about 75 mg.
        quote: |
          a mug of tea has 75 mg
answer: |
  Yes, that is over the recommended limit of 200 mg a day. Two mugs of instant coffee and one of tea come to roughly 2 × 100 mg + 75 mg = 275 mg, and regularly exceeding the limit is linked to low birth weight. [s2e6b90]

  Dropping one coffee would bring you under it: 100 + 75 = 175 mg. [s2e6b90]
---
name: en-runtime-support-dates
has: [table, dates]
question: |
  When do Tern DB 6, 7 and 8 go end of life? We're on 6.4.
sources:
  - id: sd41c72
    url: https://terndb.example.org/support/lifecycle
    title: Release lifecycle - Tern DB
    text: |
      Each major version receives bug fixes and then a period of security-only maintenance. The dates below were last revised on 2025-01-20.

      | Version | Released | End of life |
      |---|---|---|
      | 5 | 2020-10-06 | 2024-04-30 |
      | 6 | 2022-03-15 | 2025-09-30 |
      | 7 LTS | 2023-11-07 | 2028-11-30 |
      | 8 | 2025-01-14 | not yet announced |

      In-place upgrades to version 7 require 6.8 or later. Skipping a major version is not supported.
    notes:
      - claim: |
          Version 6 was released on 2022-03-15 and reaches end of life on 2025-09-30.
        quote: |
          6 | 2022-03-15 | 2025-09-30
      - claim: |
          Version 7 LTS was released on 2023-11-07 and reaches end of life on 2028-11-30.
        quote: |
          7 LTS | 2023-11-07 | 2028-11-30
      - claim: |
          Version 8 was released on 2025-01-14 and has no announced end of life.
        quote: |
          8 | 2025-01-14 | not yet announced
      - claim: |
          Upgrading in place to 7 needs 6.8 or later, and majors cannot be skipped.
        quote: |
          In-place upgrades to version 7 require 6.8 or later. Skipping a major version is not supported.
answer: |
  Your version, Tern DB 6, reaches end of life on **September 30, 2025**. [sd41c72]

  | Version | Released | End of life |
  |---|---|---|
  | 6 | Mar 15, 2022 | Sep 30, 2025 [sd41c72] |
  | 7 (LTS) | Nov 7, 2023 | Nov 30, 2028 [sd41c72] |
  | 8 | Jan 14, 2025 | Not yet announced [sd41c72] |

  From 6.4, you must first update to 6.8 or later before upgrading in place to 7. You can't jump straight to 8. [sd41c72]
---
name: en-roast-chicken-temp
has: [units]
question: |
  What internal temperature should roast chicken reach, and how hot should the oven be? My oven is in Fahrenheit.
sources:
  - id: s6a09bd
    url: https://kitchen.example.com/recipes/roast-chicken
    title: Sunday roast chicken | The Plain Kitchen
    text: |
      Serves 4. Take a 1.6 kg chicken out of the fridge 30 minutes ahead and rub it with 25 g of butter and 2 teaspoons of salt. Roast at 200°C, or 180°C in a fan oven, until golden. The bird is done when the thickest part of the thigh reads 74°C, with the probe clear of the bone. Rest it for 15 minutes before carving. Leftovers keep for 3 days in the fridge, and the carcass makes about 1.5 litres of stock.
    notes:
      - claim: |
          Roast at 200°C, or 180°C with a fan.
        quote: |
          Roast at 200°C, or 180°C in a fan oven
      - claim: |
          The chicken is done at 74°C in the thickest part of the thigh, and should rest 15 minutes.
        quote: |
          The bird is done when the thickest part of the thigh reads 74°C, with the probe clear of the bone. Rest it for 15 minutes before carving.
answer: |
  Cook it to **165°F** (74°C), measured in the thickest part of the thigh without touching the bone. [s6a09bd]

  Set the oven to about **400°F** (200°C), or about 350°F (180°C) if it has a fan. Let the chicken rest for 15 minutes before carving. [s6a09bd]
---
name: en-commit-message-bump
has: [draft, code]
question: |
  I'm bumping the Python package yarrow-http from 2.7.1 to fix the redirect header leak. Which version do I need? Give me the pip command and a commit message.
sources:
  - id: sb7e215
    url: https://yarrow.example.org/security/YSA-2025-004
    title: "YSA-2025-004: Authorization header sent across redirects"
    text: |
      Published 12 May 2025. Severity: high (CVSS 7.4). Versions 2.3.0 through 2.8.2 keep the Authorization header when following a redirect to a different host. The issue is tracked as CVE-2025-31877 and is fixed in 2.8.3. The 1.x series is not affected. Upgrade with pip install "yarrow-http>=2.8.3". Note that the 2.8 series requires Python 3.9 or newer. Users who cannot upgrade may pass follow_redirects=False. We thank the reporter, who contacted us on 28 April, for coordinating the disclosure with us.
    notes:
      - claim: |
          Versions 2.3.0 to 2.8.2 leak the Authorization header on cross-host redirects (CVE-2025-31877); 2.8.3 fixes it.
        quote: |
          Versions 2.3.0 through 2.8.2 keep the Authorization header when following a redirect to a different host. The issue is tracked as CVE-2025-31877 and is fixed in 2.8.3.
      - claim: |
          Upgrade with pip; 2.8 needs Python 3.9 or newer.
        quote: |
          Upgrade with pip install "yarrow-http>=2.8.3". Note that the 2.8 series requires Python 3.9 or newer.
answer: |
  You need **2.8.3** or later, which requires Python 3.9 or newer. [sb7e215]

  ```bash
  pip install "yarrow-http>=2.8.3"
  ```

  Commit message:

  > Bump yarrow-http from 2.7.1 to 2.8.3
  >
  > Fixes CVE-2025-31877. Versions 2.3.0 through 2.8.2 keep the
  > Authorization header when following a redirect to another host.
  >
  > The 2.8 series requires Python 3.9+.
---
name: en-laptop-battery-conflict
has: [quotation]
question: |
  How long does the Corvid Air 14 battery really last?
sources:
  - id: s13c8f6
    url: https://corvid.example.com/air-14/specs
    title: Corvid Air 14 - Tech specs
    text: |
      At 1.19 kg and 14.6 mm thin, the Air 14 goes wherever you do. The 68 Wh battery delivers up to 20 hours of local video playback at 150 nits with wireless turned off. The included 65 W adapter charges it to 50% in 32 minutes. Choose 16 or 32 GB of memory and up to 2 TB of storage. Available with a 1920 x 1200 LCD or a 2880 x 1800 OLED display, starting at $1,099.
    notes:
      - claim: |
          Corvid claims up to 20 hours of local video at 150 nits with wireless off.
        quote: |
          up to 20 hours of local video playback at 150 nits with wireless turned off
  - id: se90a4b
    url: https://reviews.example.net/corvid-air-14
    title: Corvid Air 14 review | Bench Notes
    text: |
      We spent three weeks with both versions of the Air 14. In our Wi-Fi browsing test the LCD model ran for 13 hours 40 minutes, while the OLED model managed 10 hours 15 minutes. Either will see out a working day, but the advertised figure belongs in a laboratory. The fans peaked at 41 dB under load and the underside reached 44°C. The keyboard, with 1.3 mm of travel, is among the best this year. Score: 8 out of 10.
    notes:
      - claim: |
          In a Wi-Fi browsing test the LCD model lasted 13 h 40 min and the OLED 10 h 15 min.
        quote: |
          In our Wi-Fi browsing test the LCD model ran for 13 hours 40 minutes, while the OLED model managed 10 hours 15 minutes.
      - claim: |
          Bench Notes finds both last a working day but thinks the advertised figure unrealistic.
        quote: |
          Either will see out a working day, but the advertised figure belongs in a laboratory.
answer: |
  Expect roughly **10 to 14 hours** of web browsing, depending on the screen. Bench Notes measured 13 h 40 min on the LCD model and 10 h 15 min on the OLED. [se90a4b]

  Corvid advertises "up to 20 hours", but that is for local video at 150 nits with wireless off. [s13c8f6] The reviewer's verdict is that either model "will see out a working day, but the advertised figure belongs in a laboratory." [se90a4b]

  The notes don't cover heavier work such as gaming or video editing. [open]
---
name: en-nginx-413
has: [code]
question: |
  nginx gives "413 Request Entity Too Large" when I upload a 35 MB file to my PHP app. What do I change?
sources:
  - id: s58f3d0
    url: https://ops.example.org/nginx/upload-limits
    title: Raising upload limits in nginx and PHP
    text: |
      nginx answers 413 when a request body is larger than client_max_body_size, which defaults to 1 MB. Set it in the http, server or location block, for example client_max_body_size 50m; and then run nginx -t && nginx -s reload. A value of 0 disables the check. PHP has limits of its own: upload_max_filesize defaults to 2M and post_max_size to 8M, and both must be raised in php.ini before restarting PHP-FPM. On slow links, client_body_timeout, 60 seconds by default, may matter as well. Tested on nginx 1.24 and PHP 8.2.
    notes:
      - claim: |
          The 413 comes from client_max_body_size, 1 MB by default.
        quote: |
          nginx answers 413 when a request body is larger than client_max_body_size, which defaults to 1 MB.
      - claim: |
          Set the directive in http, server or location, then test and reload.
        quote: |
          Set it in the http, server or location block, for example client_max_body_size 50m; and then run nginx -t && nginx -s reload.
      - claim: |
          PHP's upload_max_filesize (2M) and post_max_size (8M) must be raised too.
        quote: |
          upload_max_filesize defaults to 2M and post_max_size to 8M, and both must be raised in php.ini before restarting PHP-FPM
answer: |
  Raise `client_max_body_size`, which is only 1 MB by default. Setting it to 50 MB in your `http`, `server` or `location` block covers your 35 MB file: [s58f3d0]

  ```nginx
  client_max_body_size 50m;
  ```

  Then test the configuration and reload: [s58f3d0]

  ```bash
  nginx -t && nginx -s reload
  ```

  PHP's own limits are also too low by default (2 MB per file and 8 MB per POST). Raise both in `php.ini` and restart PHP-FPM: [s58f3d0]

  ```ini
  upload_max_filesize = 50M
  post_max_size = 50M
  ```
---
name: en-marathon-result
has: [table]
question: |
  Who made the women's podium at the 2025 Port Selwyn Marathon, and was it a course record?
sources:
  - id: sc2047e
    url: https://sport.example.net/athletics/port-selwyn-2025
    title: Course record falls at Port Selwyn
    text: |
      Ilsa Varnhem won the women's race on Sunday in 2:21:48, beating the course record of 2:22:35 that had stood since 2019. Teka Morunde was second in 2:22:51 and Noor Castellane third in 2:24:09. The leaders passed halfway in 1:11:20 before Varnhem broke away at the 36 km mark. She takes home $40,000 plus a $15,000 bonus. Organisers said 18,412 runners finished in cool conditions, with the temperature at 11°C for the start. The men's race was won in 2:07:33.
    notes:
      - claim: |
          Ilsa Varnhem won in 2:21:48, beating the 2019 course record of 2:22:35.
        quote: |
          Ilsa Varnhem won the women's race on Sunday in 2:21:48, beating the course record of 2:22:35 that had stood since 2019.
      - claim: |
          Teka Morunde was second (2:22:51), Noor Castellane third (2:24:09).
        quote: |
          Teka Morunde was second in 2:22:51 and Noor Castellane third in 2:24:09.
answer: |
  Ilsa Varnhem won ahead of Teka Morunde and Noor Castellane, and yes, it was a course record. She took 47 seconds off the mark set in 2019 (2:22:35 − 2:21:48 = 0:47). [sc2047e]

  | Place | Runner | Time |
  |---|---|---|
  | 1st | Ilsa Varnhem | 2:21:48 [sc2047e] |
  | 2nd | Teka Morunde | 2:22:51 [sc2047e] |
  | 3rd | Noor Castellane | 2:24:09 [sc2047e] |
---
name: en-slack-api-sunset
has: [draft, dates]
question: |
  Write a Slack message telling my team when the Parcelwing v2 API shuts down and what we have to do.
sources:
  - id: s3d9a61
    url: https://developers.example.com/parcelwing/v2-sunset
    title: Retiring API v2 | Parcelwing Developers
    text: |
      API v2 launched in 2018 and now carries under 9% of our traffic. It will be switched off on 2026-02-02 at 14:00 UTC, after which all requests return HTTP 410. To help you find forgotten integrations, we will run a 2-hour brownout on 2026-01-13, starting at 09:00 UTC. To migrate, move your calls to /v3/ and replace API keys with OAuth 2.0 client credentials. The maximum page size falls from 500 to 200. Webhook payloads do not change. SDK 5.0 and later use v3 by default.
    notes:
      - claim: |
          v2 is switched off on 2026-02-02 at 14:00 UTC and will then return HTTP 410.
        quote: |
          It will be switched off on 2026-02-02 at 14:00 UTC, after which all requests return HTTP 410.
      - claim: |
          There is a 2-hour brownout on 2026-01-13 from 09:00 UTC.
        quote: |
          we will run a 2-hour brownout on 2026-01-13, starting at 09:00 UTC
      - claim: |
          Migration means /v3/, OAuth 2.0 client credentials and a maximum page size of 200 instead of 500.
        quote: |
          move your calls to /v3/ and replace API keys with OAuth 2.0 client credentials. The maximum page size falls from 500 to 200.
answer: |
  The v2 API shuts down on 2 February 2026 at 14:00 UTC, with a two-hour brownout on 13 January. [s3d9a61]

  Message for your team:

  > Heads up, team: **Parcelwing API v2 shuts down on Feb 2, 2026 at 2 pm UTC.** After that, every v2 call returns HTTP 410.
  >
  > What we need to do:
  > 1. Move all calls to `/v3/`
  > 2. Swap API keys for OAuth 2.0 client credentials
  > 3. Check pagination, as the max page size drops from 500 to 200
  >
  > There's also a brownout on Jan 13, 09:00–11:00 UTC, so let's aim to be done before then.
---
name: en-exoplanet-water
has: [quotation]
question: |
  Did astronomers actually find an ocean on the planet Halden-9c? What did the researchers say?
sources:
  - id: s8e71c3
    url: https://observatory.example.org/news/halden-9c
    title: Water vapour signal at Halden-9c
    text: |
      A team using four transits observed in 2024 reports evidence of water vapour in the atmosphere of Halden-9c, a planet 73 light-years away. The signal has a significance of 3.1 sigma, short of the 5 sigma that the team would require to claim a discovery. "Our data cannot distinguish a global ocean from a hot, steamy envelope with no surface at all," the authors write. The planet has 2.3 times the radius of Earth and orbits its red dwarf every 19.4 days. Six further transits will be observed in 2026.
    notes:
      - claim: |
          The team reports evidence of water vapour at Halden-9c, 73 light-years away.
        quote: |
          evidence of water vapour in the atmosphere of Halden-9c, a planet 73 light-years away
      - claim: |
          The signal is 3.1 sigma, below the team's 5 sigma threshold.
        quote: |
          The signal has a significance of 3.1 sigma, short of the 5 sigma that the team would require to claim a discovery.
      - claim: |
          The authors say that they cannot tell an ocean from a steam envelope.
        quote: |
          Our data cannot distinguish a global ocean from a hot, steamy envelope with no surface at all
      - claim: |
          Six more transits will be observed in 2026.
        quote: |
          Six further transits will be observed in 2026.
answer: |
  No. They found tentative evidence of water vapour in its atmosphere. The signal is 3.1 sigma, below the 5 sigma they would need to claim a discovery. [s8e71c3]

  The authors themselves write:

  > "Our data cannot distinguish a global ocean from a hot, steamy envelope with no surface at all" [s8e71c3]

  Six more transits are due to be observed in 2026. [s8e71c3]
---
name: en-ev-charging-cost
has: [arithmetic, units, list]
question: |
  I drive 900 miles a month and my EV does 3.6 miles per kWh. What would home charging cost on Brightmere's night tariff compared with its standard one?
sources:
  - id: sf05b29
    url: https://energy.example.com/tariffs/night-drive
    title: Night Drive tariff | Brightmere Energy
    text: |
      Charge while you sleep. Night Drive costs 8.5p per kWh between 00:30 and 05:30, and 29p per kWh at all other times. Our Standard tariff is a flat 26p per kWh. Both have a standing charge of 53p a day. You will need a smart meter sending half-hourly readings; we can fit one free, usually within 4 weeks. Prices include VAT at 5% and are fixed for 12 months. An exit fee of £50 applies if you leave early.
    notes:
      - claim: |
          Night Drive is 8.5p per kWh from 00:30 to 05:30 and 29p otherwise.
        quote: |
          Night Drive costs 8.5p per kWh between 00:30 and 05:30, and 29p per kWh at all other times.
      - claim: |
          Standard is 26p per kWh, and both have the same 53p daily standing charge.
        quote: |
          Our Standard tariff is a flat 26p per kWh. Both have a standing charge of 53p a day.
answer: |
  About **£21 a month on Night Drive, against £65 on Standard**, if you do all your charging between 12:30 am and 5:30 am. [sf05b29]

  - **Night Drive:** you use 900 ÷ 3.6 = 250 kWh a month, and 250 × £0.085 = £21.25. [sf05b29]
  - **Standard:** 250 × £0.26 = £65.00. [sf05b29]
  - **Saving:** £65.00 − £21.25 = £43.75 a month. [sf05b29]

  Night Drive's daytime rate is higher (29p per kWh rather than 26p), so the rest of your household use will eat into that saving. The standing charge is the same on both. [sf05b29]

  The notes give no figure for charging losses, so these aren't included. [open]
---
name: en-visa-conflict
has: [dates]
question: |
  How long can a Canadian stay in Veloria without a visa, and can I extend it once there?
sources:
  - id: s27ac84
    url: https://mfa.example.org/veloria/entry
    title: Entry requirements | Ministry of Foreign Affairs of Veloria
    text: |
      Updated 8 July 2025. From 1 August 2025, citizens of Canada, Australia and Japan may stay in Veloria without a visa for up to 45 days per visit. Passports must be valid for at least 6 months from the date of arrival. Travellers carrying more than 10,000 US dollars in cash must declare it. Citizens of 62 other countries can apply for an e-visa, which costs 35 US dollars and is normally issued within 3 working days.
    notes:
      - claim: |
          The ministry says Canadians may stay visa-free for 45 days per visit from 1 August 2025.
        quote: |
          From 1 August 2025, citizens of Canada, Australia and Japan may stay in Veloria without a visa for up to 45 days per visit.
      - claim: |
          Passports must be valid for 6 months from arrival.
        quote: |
          Passports must be valid for at least 6 months from the date of arrival.
  - id: s6bd013
    url: https://travel.example.net/veloria-guide
    title: Veloria on a budget
    text: |
      We crossed into Veloria by bus and were through the border in about 20 minutes. As of February 2023, Canadians get 30 days visa-free, which was plenty for the coast and the highlands. Hostels run about $14 a night and a good lunch is $4. The overnight train to the capital takes 11 hours and sells out on Fridays. Go between April and June if you can, before the rains close the mountain roads.
    notes:
      - claim: |
          A travel blog says Canadians got 30 days visa-free as of February 2023.
        quote: |
          As of February 2023, Canadians get 30 days visa-free
answer: |
  Up to **45 days per visit** from August 1, 2025, according to Veloria's foreign ministry. Your passport must be valid for at least six months from arrival. [s27ac84]

  A travel blog says 30 days, but its information dates from February 2023, before the ministry's rule took effect. [s6bd013][s27ac84]

  The notes don't say whether a visa-free stay can be extended. [open]
---
name: en-bug-report-issue
has: [draft, code]
question: |
  Pinion CLI 4.2.0 on Ubuntu 24.04 hangs on `pinion sync` behind our proxy and ends with "context deadline exceeded (after 120s)". 4.1.6 was fine. Is there a workaround? Also draft a GitHub issue.
sources:
  - id: s90e4f7
    url: https://pinion.example.org/changelog
    title: Changelog - Pinion CLI
    text: |
      4.2.0 (2025-06-10). The sync command now uses HTTP/2 by default. Set PINION_HTTP2=0 to fall back to HTTP/1.1 if your proxy does not support it. Parallel uploads rise from 4 to 8. Fixed a crash on file names longer than 255 bytes (#1893). Dropped support for macOS 11.

      4.1.6 (2025-04-22). Fixed progress bars in narrow terminals (#1840). Updated the bundled certificates.

      When reporting a bug, please attach the output of pinion doctor and remove any tokens from it first.
    notes:
      - claim: |
          4.2.0 made HTTP/2 the default for sync; PINION_HTTP2=0 falls back to HTTP/1.1.
        quote: |
          4.2.0 (2025-06-10). The sync command now uses HTTP/2 by default. Set PINION_HTTP2=0 to fall back to HTTP/1.1 if your proxy does not support it.
      - claim: |
          Bug reports should include pinion doctor output, with tokens removed.
        quote: |
          please attach the output of pinion doctor and remove any tokens from it first
answer: |
  Try turning off HTTP/2. Version 4.2.0 made it the default for `sync`, and the changelog offers a fallback to HTTP/1.1 for proxies that don't support it: [s90e4f7]

  ```bash
  PINION_HTTP2=0 pinion sync
  ```

  If you file the issue, attach the output of `pinion doctor` with any tokens removed. [s90e4f7]

  Issue draft:

  > **Title:** `pinion sync` hangs behind a proxy in 4.2.0
  >
  > **Environment:** Pinion CLI 4.2.0, Ubuntu 24.04, behind a proxy
  >
  > **What happens:** The command hangs, then fails with "context deadline exceeded (after 120s)".
  >
  > **Expected:** Sync completes, as it did in 4.1.6.
  >
  > **Possible cause:** The switch to HTTP/2 by default. Result with `PINION_HTTP2=0`: [fill in]
  >
  > **Diagnostics:** [paste `pinion doctor` output]

  The notes don't confirm that HTTP/2 causes this particular error. [open]
---
name: en-ssd-compare
has: [table, units]
question: |
  Kestrel K7 or Marlin Pro, 2 TB, for a video editing scratch disk?
sources:
  - id: s41b7aa
    url: https://hardware.example.net/ssd/kestrel-k7
    title: Kestrel K7 2 TB tested
    text: |
      The K7 is a single-sided PCIe 4.0 drive sold in 1, 2 and 4 TB sizes. The 2 TB model costs $129, reads at 7,300 MB/s and is rated for 1,200 TBW. Once its 180 GB cache fills, writes drop to 900 MB/s. It idles at 0.6 W and never passed 61°C on our open bench, making it a fine fit for laptops. There is no DRAM on board, and the warranty runs for 5 years.
    notes:
      - claim: |
          The 2 TB K7 costs $129, reads at 7,300 MB/s and is rated for 1,200 TBW.
        quote: |
          The 2 TB model costs $129, reads at 7,300 MB/s and is rated for 1,200 TBW.
      - claim: |
          K7 writes fall to 900 MB/s after its 180 GB cache fills.
        quote: |
          Once its 180 GB cache fills, writes drop to 900 MB/s.
  - id: s7cc562
    url: https://hardware.example.net/ssd/marlin-pro
    title: Marlin Pro 2 TB tested
    text: |
      Marlin aims this one at workstations. At $174 for 2 TB, it reads at 7,000 MB/s and carries a 2,400 TBW rating. It sustained 2,700 MB/s of writes across the entire drive. The price of that pace is heat: without a heatsink it throttled after 6 minutes. It has 2 GB of DRAM, draws up to 8.9 W, and scored 3,410 points in our mixed workload suite, placing it third among the drives we tested this year.
    notes:
      - claim: |
          The 2 TB Marlin Pro costs $174, reads at 7,000 MB/s and is rated for 2,400 TBW.
        quote: |
          At $174 for 2 TB, it reads at 7,000 MB/s and carries a 2,400 TBW rating.
      - claim: |
          It sustains 2,700 MB/s writes, but throttled after 6 minutes without a heatsink.
        quote: |
          It sustained 2,700 MB/s of writes across the entire drive. The price of that pace is heat: without a heatsink it throttled after 6 minutes.
answer: |
  **The Marlin Pro.** It has three times the sustained write speed (2,700 ÷ 900 = 3) and twice the rated endurance, for $174 − $129 = $45 more. [s7cc562] [s41b7aa]

  | Drive | Price | Read | Sustained write | Endurance | Source |
  |---|---|---|---|---|---|
  | Kestrel K7 | $129 | 7.3 GB/s | 0.9 GB/s after 180 GB | 1,200 TBW | [s41b7aa] |
  | Marlin Pro | $174 | 7.0 GB/s | 2.7 GB/s | 2,400 TBW | [s7cc562] |

  Fit a heatsink, as the Marlin throttled after six minutes without one. [s7cc562]
---
name: en-licence-commercial
has: [quotation, list]
question: |
  Can I use the Fernhill Sans font in a commercial mobile app under its free licence?
sources:
  - id: sae3308
    url: https://type.example.com/fernhill/licence
    title: Fernhill Community Licence 1.2
    text: |
      Clause 2. You may embed the Font in websites, documents and applications, whether commercial or not, provided that your annual revenue is below $250,000. Clause 3. The copyright notice must accompany every copy in a place that a user can reasonably find. Clause 4. The Font may not be sold by itself, and modified versions may not use the name Fernhill. Clause 7. This licence ends 30 days after any breach that is not remedied. Larger organisations need a Studio licence, priced at $480 per app. The family has 9 weights and 1,140 glyphs.
    notes:
      - claim: |
          Clause 2 allows commercial embedding in apps if annual revenue is under $250,000.
        quote: |
          Clause 2. You may embed the Font in websites, documents and applications, whether commercial or not, provided that your annual revenue is below $250,000.
      - claim: |
          Clause 3 requires a findable copyright notice.
        quote: |
          The copyright notice must accompany every copy in a place that a user can reasonably find.
      - claim: |
          Clause 4 forbids selling the font alone or naming modified versions Fernhill.
        quote: |
          The Font may not be sold by itself, and modified versions may not use the name Fernhill.
      - claim: |
          Larger organisations need a $480 per-app Studio licence.
        quote: |
          Larger organisations need a Studio licence, priced at $480 per app.
answer: |
  Yes, if your annual revenue is under $250k. Clause 2 lets you embed the font in “websites, documents and applications, whether commercial or not”. [sae3308]

  There are two other conditions:

  - Include the copyright notice “in a place that a user can reasonably find” (clause 3). [sae3308]
  - Don't sell the font on its own or use the Fernhill name for a modified version (clause 4). [sae3308]

  If you don't meet the revenue condition, you need a Studio licence at $480 per app. [sae3308]
---
name: en-pizza-dough-scale
has: [arithmetic, table, units]
question: |
  I need dough for 6 pizzas. Can you scale the Forno Basso recipe and tell me how long it proofs?
sources:
  - id: s1f68d5
    url: https://baking.example.org/forno-basso-dough
    title: Forno Basso overnight pizza dough
    text: |
      This is the dough we have taught since 2011. For 4 pizzas you need 600 g flour, 390 g water, 16 g salt and 2 g dried yeast. Use flour with at least 12% protein and knead for 10 minutes. Leave the dough in the fridge for 24 to 48 hours, then shape into balls and proof for 3 hours at room temperature. Stretch each to about 30 cm and bake on a steel at 275°C for 6 minutes, turning once.
    notes:
      - claim: |
          The recipe for 4 pizzas uses 600 g flour, 390 g water, 16 g salt and 2 g dried yeast.
        quote: |
          For 4 pizzas you need 600 g flour, 390 g water, 16 g salt and 2 g dried yeast.
      - claim: |
          It rests 24 to 48 hours in the fridge, then 3 hours as balls at room temperature.
        quote: |
          Leave the dough in the fridge for 24 to 48 hours, then shape into balls and proof for 3 hours at room temperature.
answer: |
  The recipe makes four pizzas, so multiply everything by 6 ÷ 4 = 1.5. [s1f68d5]

  | Ingredient | For 4 | For 6 |
  |---|---|---|
  | Flour | 600 g | 600 × 1.5 = **900 g** [s1f68d5] |
  | Water | 390 g | 390 × 1.5 = **585 g** [s1f68d5] |
  | Salt | 16 g | 16 × 1.5 = **24 g** [s1f68d5] |
  | Dried yeast | 2 g | 2 × 1.5 = **3 g** [s1f68d5] |

  Refrigerate the dough for 1–2 days (24–48 hours), then shape it into balls and proof for 3 hours at room temperature. [s1f68d5]
---
name: en-tram-news
has: [dates, quotation]
question: |
  Why is the Eastmoor tram extension late, and when does it open now?
sources:
  - id: s5a12ce
    url: https://news.example.com/eastmoor-tram-delay
    title: Tram extension slips again | Eastmoor Courier
    text: |
      The 6.2 km extension to the university, once due in October 2025, will not carry passengers until March 2027, the transport authority said on Tuesday. It blamed "unmapped Victorian sewers along almost the whole of Canal Street". The budget has risen from £212 million to £268 million. The line will add 7 stops and is expected to serve 15,000 people a day. Traders on Canal Street, which has been closed for 19 months, say their takings have fallen by a third.
    notes:
      - claim: |
          Opening has moved from October 2025 to March 2027.
        quote: |
          once due in October 2025, will not carry passengers until March 2027
      - claim: |
          The transport authority blames unmapped sewers.
        quote: |
          It blamed "unmapped Victorian sewers along almost the whole of Canal Street".
      - claim: |
          The budget rose from £212 million to £268 million.
        quote: |
          The budget has risen from £212 million to £268 million.
  - id: sbb4970
    url: https://audit.example.org/reports/eastmoor-tram
    title: Review of the Eastmoor tram extension
    text: |
      This review covers spending from April 2021 to March 2025 and draws on 34 interviews. Ground conditions played a part, but the principal cause of delay was the late award of the signalling contract. That contract was signed 11 months behind plan. The project board met on only 5 of 12 scheduled occasions in 2023. We make 8 recommendations, all of which the authority has accepted, and will report on progress within a year.
    notes:
      - claim: |
          Auditors say that the main cause was the signalling contract, signed 11 months late.
        quote: |
          Ground conditions played a part, but the principal cause of delay was the late award of the signalling contract. That contract was signed 11 months behind plan.
answer: |
  It is now due to open in **March 2027** instead of October 2025, and the budget has grown from £212m to £268m. [s5a12ce]

  Accounts of the cause differ. The transport authority blames "unmapped Victorian sewers" along Canal Street. [s5a12ce] Auditors accept that ground conditions contributed, but say "the principal cause of delay was the late award of the signalling contract", which was signed 11 months behind plan. [sbb4970]
---
name: en-postgres-index-lock
has: [code, list]
question: |
  How do I add an index on orders.customer_id in Postgres 15 without blocking writes? The table has 80 million rows.
sources:
  - id: s64d7b1
    url: https://db.example.org/postgres/concurrent-indexes
    title: Building indexes on a live database
    text: |
      A plain CREATE INDEX blocks writes until it finishes. CREATE INDEX CONCURRENTLY lets inserts, updates and deletes continue. It scans the table twice and in our experience takes 2 to 3 times as long. It cannot run inside a transaction block. If the build fails it leaves an index marked INVALID, which you should remove with DROP INDEX CONCURRENTLY before trying again. Raising maintenance_work_mem from its default of 64 MB often helps. Since version 12, progress can be followed in pg_stat_progress_create_index.
    notes:
      - claim: |
          CREATE INDEX CONCURRENTLY allows writes but takes 2 to 3 times as long.
        quote: |
          CREATE INDEX CONCURRENTLY lets inserts, updates and deletes continue. It scans the table twice and in our experience takes 2 to 3 times as long.
      - claim: |
          It cannot run in a transaction, and a failed build leaves an INVALID index to drop.
        quote: |
          It cannot run inside a transaction block. If the build fails it leaves an index marked INVALID, which you should remove with DROP INDEX CONCURRENTLY before trying again.
      - claim: |
          Progress is visible in pg_stat_progress_create_index from version 12.
        quote: |
          Since version 12, progress can be followed in pg_stat_progress_create_index.
answer: |
  Build it with `CONCURRENTLY`, which lets inserts, updates and deletes carry on: [s64d7b1]

  ```sql
  CREATE INDEX CONCURRENTLY orders_customer_id_idx ON orders (customer_id);
  ```

  - Run it outside a transaction block. [s64d7b1]
  - Expect it to take 2–3 times as long as a normal build. You can watch progress in `pg_stat_progress_create_index`. [s64d7b1]
  - If it fails, it leaves an `INVALID` index. Remove that with `DROP INDEX CONCURRENTLY` before retrying. [s64d7b1]

  The notes don't say how long this would take for 80 million rows. [open]
---
name: en-train-delay-claim
has: [draft, arithmetic]
question: |
  My Coastline Rail train on 14/09/2025 (08:12 Harwick to Dunmere) arrived 74 minutes late. The single ticket was €86.40. What am I owed? Write the claim for me.
sources:
  - id: s0d83f2
    url: https://rail.example.net/help/delay-compensation
    title: Delay compensation | Coastline Rail
    text: |
      We are sorry when we keep you waiting. For arrival delays of 60 to 119 minutes we refund 25% of the single fare, and for 120 minutes or more we refund 50%. Claims must be made within 90 days of travel and include a copy of the ticket. You may choose a bank transfer or a voucher. Amounts below €4 are not paid out. Season ticket holders receive a flat €3.50 per delay. We answer most claims within 20 working days.
    notes:
      - claim: |
          Delays of 60 to 119 minutes earn 25% of the single fare.
        quote: |
          For arrival delays of 60 to 119 minutes we refund 25% of the single fare
      - claim: |
          Claim within 90 days with a copy of the ticket; payment is by transfer or voucher.
        quote: |
          Claims must be made within 90 days of travel and include a copy of the ticket. You may choose a bank transfer or a voucher.
answer: |
  You are owed **€21.60**. Delays of 60–119 minutes earn a quarter of the fare: 25% × €86.40 = €21.60. Claim within 90 days of travel and attach a copy of your ticket. [s0d83f2]

  Your claim:

  > Dear Coastline Rail,
  >
  > On 14 September 2025 I travelled on the 08:12 from Harwick to Dunmere, which arrived 74 minutes late. Under your delay compensation policy, I am claiming 25% of my €86.40 single fare, which is €21.60.
  >
  > A copy of my ticket is attached. Please pay by bank transfer to [IBAN].
  >
  > Kind regards,
  > [Your name]
---
name: en-offside-plain
has: []
question: |
  Can you be offside from a throw-in in football?
sources:
  - id: s39fe46
    url: https://referees.example.org/guides/offside
    title: Offside explained for new referees
    text: |
      Offside is covered by Law 11, one of the 17 laws of the game. A player cannot be penalised for offside when receiving the ball straight from a throw-in, a goal kick or a corner. As soon as a team-mate plays or touches the ball, the usual rule applies again. Free kicks carry no such exemption. The throw-in exception dates from 1920. When an offence does occur, the referee awards an indirect free kick, with opponents standing at least 9.15 metres away.
    notes:
      - claim: |
          There is no offside directly from a throw-in, goal kick or corner.
        quote: |
          A player cannot be penalised for offside when receiving the ball straight from a throw-in, a goal kick or a corner.
      - claim: |
          Offside applies again once a team-mate plays the ball.
        quote: |
          As soon as a team-mate plays or touches the ball, the usual rule applies again.
answer: |
  No, not if you receive the ball directly from the throw-in. The same goes for goal kicks and corners. Once a team-mate plays or touches the ball, though, the normal offside rule applies again. [s39fe46]
---
name: en-release-breaking-changes
has: [list, code, dates]
question: |
  What breaks when going from Lattice UI 3 to 4?
sources:
  - id: sc81a5d
    url: https://lattice.example.org/blog/v4
    title: Lattice UI 4.0 is here
    text: |
      Released on 21 October 2025 after 6 betas, with work from 143 contributors. The core bundle is 31% smaller. Breaking changes:

      - Node 20.9 and TypeScript 5.4 are now the minimum versions.
      - The package is ESM only.
      - Modal is renamed Dialog, and its isOpen prop becomes open.
      - The md breakpoint moves from 768px to 800px.

      Run npx @lattice/codemod v4 ./src to apply the renames automatically. Version 3 receives security fixes until 30 April 2026.
    notes:
      - claim: |
          Version 4 needs Node 20.9 and TypeScript 5.4 and is ESM only.
        quote: |
          Node 20.9 and TypeScript 5.4 are now the minimum versions.
          - The package is ESM only.
      - claim: |
          Modal becomes Dialog, isOpen becomes open, and the md breakpoint moves from 768px to 800px.
        quote: |
          Modal is renamed Dialog, and its isOpen prop becomes open.
          - The md breakpoint moves from 768px to 800px.
      - claim: |
          A codemod applies the renames.
        quote: |
          Run npx @lattice/codemod v4 ./src to apply the renames automatically.
      - claim: |
          Version 3 gets security fixes until 30 April 2026.
        quote: |
          Version 3 receives security fixes until 30 April 2026.
answer: |
  Version 4 has four breaking changes: [sc81a5d]

  1. **Minimum versions:** you need Node 20.9+ and TypeScript 5.4+. [sc81a5d]
  2. **Modules:** the package is now ESM only. [sc81a5d]
  3. **Renames:** `Modal` becomes `Dialog`, and its `isOpen` prop becomes `open`. [sc81a5d]
  4. **Layout:** the `md` breakpoint moves from 768px to 800px. [sc81a5d]

  A codemod handles the renames: [sc81a5d]

  ```bash
  npx @lattice/codemod v4 ./src
  ```

  If you need more time, v3 gets security fixes until April 30, 2026. [sc81a5d]
---
name: en-storage-bill
has: [arithmetic, units]
question: |
  What's the monthly bill on Cairn Object Storage for 4,000 GB stored and 1,500 GB downloaded?
sources:
  - id: s7209eb
    url: https://cairn.example.com/storage/pricing
    title: Object Storage pricing | Cairn
    text: |
      Pay only for what you use. Standard storage costs $0.012 per GB per month. The first 500 GB of egress each month is free, and further egress costs $0.04 per GB. Uploads are always free. Read requests are billed at $0.40 per million. Archive storage costs $0.002 per GB per month with a 180-day minimum. All tiers are replicated across 3 zones and covered by a 99.9% availability commitment. New accounts receive $100 of credit.
    notes:
      - claim: |
          Standard storage is $0.012 per GB per month.
        quote: |
          Standard storage costs $0.012 per GB per month.
      - claim: |
          500 GB of egress a month is free, then $0.04 per GB.
        quote: |
          The first 500 GB of egress each month is free, and further egress costs $0.04 per GB.
      - claim: |
          Reads cost $0.40 per million requests.
        quote: |
          Read requests are billed at $0.40 per million.
answer: |
  **$88 a month** on the Standard tier, plus request charges. [s7209eb]

  Storing 4 TB costs 4,000 GB × $0.012 = $48. The first 500 GB of downloads is free, so egress is (1,500 − 500) × $0.04 = $40. Together, that is $48 + $40 = $88. [s7209eb]

  Read requests add 40 cents per million. [s7209eb]
---
name: en-vitamin-d-trial
has: [quotation]
question: |
  Does taking vitamin D stop you getting colds? I saw a headline saying it halves them.
sources:
  - id: se4c630
    url: https://evidence.example.org/reviews/vitamin-d-colds
    title: Vitamin D for preventing respiratory infections
    text: |
      We pooled 38 randomised trials with 41,200 participants. Overall, 39% of people taking vitamin D had at least one infection, compared with 41% on placebo. Among people with severe deficiency, the risk fell by about 30%, though this rests on just 5 small trials. For adults with adequate levels, supplementation is unlikely to make a noticeable difference. Doses ranged from 400 to 4,000 IU a day and follow-up from 7 weeks to 5 years. Serious side effects were equally rare in both groups. The search was last run in January 2025.
    notes:
      - claim: |
          Across 38 trials with 41,200 people, 39% on vitamin D had an infection versus 41% on placebo.
        quote: |
          We pooled 38 randomised trials with 41,200 participants. Overall, 39% of people taking vitamin D had at least one infection, compared with 41% on placebo.
      - claim: |
          In severe deficiency the risk fell about 30%, based on 5 small trials.
        quote: |
          Among people with severe deficiency, the risk fell by about 30%, though this rests on just 5 small trials.
      - claim: |
          The reviewers expect little benefit for adults with adequate levels.
        quote: |
          For adults with adequate levels, supplementation is unlikely to make a noticeable difference.
answer: |
  For most people, no, and it doesn't halve them. In a review of 38 trials with about 41,000 participants, 39% of those taking vitamin D caught an infection, against 41% on placebo. That is a gap of 41 − 39 = 2 percentage points. [se4c630]

  People with severe deficiency saw their risk fall by about 30%, but that finding comes from only five small trials. For adults with adequate levels, the reviewers conclude that supplements are "unlikely to make a noticeable difference." [se4c630]

  The notes don't show which study the headline was based on. [open]
---
name: en-museum-hours
has: [table, dates]
question: |
  We're two adults and a 12-year-old. What do tickets to the Aldermouth Maritime Museum cost, when is it open in winter, and is there parking?
sources:
  - id: s8b5f19
    url: https://museum.example.org/aldermouth/visit
    title: Plan your visit | Aldermouth Maritime Museum
    text: |
      Explore 400 years of seafaring across 11 galleries. Admission is £16.50 for adults and £7 for children aged 5 to 15. A family ticket for two adults and up to three children costs £38. From 1 November to 31 March we open Wednesday to Sunday, 10:00 to 16:00, with last entry at 15:15. In summer we open daily until 18:00. Submarine tours cost £6 extra and last 45 minutes. Groups of 10 or more save 15%.
    notes:
      - claim: |
          Adults pay £16.50 and children aged 5 to 15 pay £7.
        quote: |
          Admission is £16.50 for adults and £7 for children aged 5 to 15.
      - claim: |
          A family ticket for two adults and up to three children is £38.
        quote: |
          A family ticket for two adults and up to three children costs £38.
      - claim: |
          From 1 November to 31 March it opens Wednesday to Sunday 10:00 to 16:00, last entry 15:15.
        quote: |
          From 1 November to 31 March we open Wednesday to Sunday, 10:00 to 16:00, with last entry at 15:15.
answer: |
  Your cheapest option is the **£38 family ticket**. [s8b5f19]

  | Option | Cost |
  |---|---|
  | Family ticket (2 adults, up to 3 children) | £38 [s8b5f19] |
  | Separate tickets | 2 × £16.50 + £7 = £40 [s8b5f19] |

  In winter (1 Nov–31 Mar) it is open Wednesday to Sunday from 10 am to 4 pm, with last entry at 3:15 pm. [s8b5f19]

  The notes say nothing about parking. [open]
