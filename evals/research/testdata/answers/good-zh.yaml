name: zh-refund-email
has: [draft, dates]
question: |
  我 2025 年 3 月 8 日签收了青禾商城的一台空气炸锅，订单号 QH20250305771，实付 459 元，今天 3 月 17 日发现不加热了。还能退货吗？帮我写封邮件给客服。
sources:
  - id: s4f1a01
    url: https://help.qinghe.example.com/after-sales/returns
    title: 退换货规则 - 青禾商城帮助中心
    text: |
      本规则自2024年11月1日起施行。商品完好的，自签收次日起7日内可申请无理由退货，运费由买家承担。小家电出现性能故障的，自签收次日起15日内可选择退货或换货，往返运费由商城承担；超过15日但未满12个月的，提供免费维修。申请故障退货时，请提供订单号及一段能反映故障现象的视频。仓库验收通过后，退款将在3至5个工作日内原路退回。已使用的优惠券不予返还。人工客服在线时间为每日9:00至22:00。
    notes:
      - claim: |
          小家电有性能故障的，签收次日起 15 日内可退货或换货，运费由商城承担。
        quote: |
          小家电出现性能故障的，自签收次日起15日内可选择退货或换货，往返运费由商城承担
      - claim: |
          故障退货需提供订单号和故障视频。
        quote: |
          申请故障退货时，请提供订单号及一段能反映故障现象的视频。
      - claim: |
          验收通过后 3 至 5 个工作日内原路退款。
        quote: |
          仓库验收通过后，退款将在3至5个工作日内原路退回。
answer: |
  **还能退。** 小家电出现性能故障，签收次日起 15 日内可以退货，运费由商城承担；你 3 月 8 日签收，3 月 17 日仍在期限内。申请时需提供订单号和故障视频。[s4f1a01]

  邮件可以这样写：

  > 主题：空气炸锅故障退货申请（订单号 QH20250305771）
  >
  > 青禾商城客服：
  >
  > 您好！我于2025年3月8日签收的空气炸锅，在3月17日出现无法加热的故障。根据贵商城的退换货规则，小家电在签收次日起15日内出现性能故障的可以退货。现申请退货，请退还货款459元，并承担退货运费。
  >
  > 故障视频见附件，烦请告知寄回地址。谢谢！
  >
  > [你的姓名]
  > [联系电话]

  仓库验收通过后，退款会在 3～5 个工作日内原路退回。[s4f1a01]
---
name: zh-cloud-storage-plans
has: [table, arithmetic]
question: |
  我们团队 14 个人，想用 Nimbusbox，每人至少要 1 TB。按年付哪个套餐最便宜，一年一共多少钱？能开国内的增值税发票吗？
sources:
  - id: s9b27c4
    url: https://www.nimbusbox.example.com/pricing
    title: Plans and pricing | Nimbusbox
    text: |
      Pick the plan that fits your team. All prices exclude tax and were last updated on January 6, 2025.

      | Plan | Billed annually | Billed monthly | Storage |
      |---|---|---|---|
      | Starter | $6 per user/month | $8 per user/month | 200 GB per user |
      | Team | $12.50 per user/month | $15 per user/month | 2 TB per user |
      | Business | $21 per user/month | $26 per user/month | 5 TB per user |

      Every plan starts with a 30-day trial. Deleted files are kept for 60 days on Starter and 180 days on other plans. Organizations with more than 250 seats should contact sales.
    notes:
      - claim: |
          Starter 年付每人每月 6 美元，每人 200 GB。
        quote: |
          | Starter | $6 per user/month | $8 per user/month | 200 GB per user |
      - claim: |
          Team 年付每人每月 12.50 美元，每人 2 TB。
        quote: |
          | Team | $12.50 per user/month | $15 per user/month | 2 TB per user |
      - claim: |
          Business 年付每人每月 21 美元，每人 5 TB。
        quote: |
          | Business | $21 per user/month | $26 per user/month | 5 TB per user |
      - claim: |
          所有价格均不含税。
        quote: |
          All prices exclude tax
answer: |
  满足要求的最便宜套餐是 **Team**，一年共 14 人 × 12.5 美元 × 12 个月 = **2,100 美元**，不含税。[s9b27c4]

  | 套餐 | 年付单价（每人每月） | 每人容量 | 是否够用 |
  |---|---|---|---|
  | Starter | 6 美元 | 200 GB | 不够 [s9b27c4] |
  | Team | 12.5 美元 | 2 TB | 够用 [s9b27c4] |
  | Business | 21 美元 | 5 TB | 够用，但更贵 [s9b27c4] |

  能否开具国内增值税发票，资料中没有提到。[open]
---
name: zh-pool-timeout-error
has: [code, units]
question: |
  服务一到高峰期就报 `PoolTimeoutError: could not acquire connection within 30000 ms (size=10, waiting=47)`，用的是 quillpg 3.4.1，怎么解决？
sources:
  - id: s0c83de
    url: https://quillpg.example.org/docs/pooling
    title: Connection pooling — quillpg documentation
    text: |
      A pool opens connections lazily. By default max_size is 10 and acquire_timeout is 30 seconds. PoolTimeoutError is raised when every connection stays checked out for longer than the timeout, most often because one was never released. Always acquire with a context manager: `async with pool.acquire() as conn:` returns the connection even if the block raises. For busy services, raise the limit with `create_pool(dsn, max_size=25)`, and keep the total across all workers below the server's max_connections. Idle connections are closed after 600 seconds. Pool statistics have been available since version 2.8.
    notes:
      - claim: |
          连接池默认上限为 10，等待超时为 30 秒。
        quote: |
          By default max_size is 10 and acquire_timeout is 30 seconds.
      - claim: |
          该错误表示所有连接都被占用至超时，最常见原因是连接未释放。
        quote: |
          PoolTimeoutError is raised when every connection stays checked out for longer than the timeout, most often because one was never released.
      - claim: |
          用上下文管理器获取连接，出现异常时也会归还。
        quote: |
          `async with pool.acquire() as conn:` returns the connection even if the block raises.
      - claim: |
          繁忙的服务可调大 max_size，但所有 worker 的总数要低于服务器的 max_connections。
        quote: |
          raise the limit with `create_pool(dsn, max_size=25)`, and keep the total across all workers below the server's max_connections.
  - id: s71e5b9
    url: https://quillpg.example.org/changelog
    title: Changelog — quillpg
    text: |
      3.4.3 (2025-02-18): Fixed a connection leak that occurred when a task was cancelled during a query. The leak affects versions 3.4.0 through 3.4.2. Wheels are now built for Python 3.13.

      3.4.2 (2025-01-27): Decoding of large JSON columns is about 18% faster. Corrected the type hints for the copy helpers.

      3.4.1 (2024-12-09): Restored compatibility with older TLS settings and improved the message shown when a password file cannot be read.
    notes:
      - claim: |
          3.4.3 修复了查询中任务被取消导致的连接泄漏，3.4.0 至 3.4.2 受影响。
        quote: |
          3.4.3 (2025-02-18): Fixed a connection leak that occurred when a task was cancelled during a query. The leak affects versions 3.4.0 through 3.4.2.
answer: |
  **先升级到 3.4.3。** 你用的 3.4.1 有一个已知问题：任务在查询过程中被取消时会泄漏连接，该版本已修复。[s71e5b9]

  ```bash
  pip install "quillpg>=3.4.3"
  ```

  这条报错的意思是，池里默认的 10 个连接全被占用，等了 30 秒也没有空出来，最常见的原因就是连接没有释放。[s0c83de]

  如果升级后仍然报错，请确认所有地方都通过上下文管理器获取连接，并适当调大连接池：[s0c83de]

  ```python
  pool = await create_pool(dsn, max_size=25)

  async with pool.acquire() as conn:
      ...  # 即使抛出异常，连接也会归还
  ```

  注意，所有 worker 的连接数之和要低于数据库的 `max_connections`。[s0c83de]
---
name: zh-annual-leave
has: [quotation]
question: |
  我累计工作 12 年，去年刚跳槽。HR 说年假只按本公司工龄算，只给 5 天，这对吗？最好给我原文。
sources:
  - id: s3ad610
    url: https://renshe.example.org/wenda/nianxiujia
    title: 带薪年休假常见问题解答 - 劳动政策问答
    text: |
      问：年休假有几天？答：累计工龄满一年不满十年的为五天，满十年不满二十年的为十天，满二十年的为十五天。法定节假日和休息日不算在内。

      问：换了单位怎么算？答：累计工龄应当把在各个单位的工作时间合并计算，不因更换单位而清零。劳动者可凭社保缴费记录、劳动合同或离职证明加以证明。入职当年的假期，按当年在新单位剩余的日历天数折算。

      问：没休完怎么办？答：因单位原因未休的，按日工资的300%支付报酬。本页更新于2024年6月12日。
    notes:
      - claim: |
          累计工龄满 10 年不满 20 年的，年休假为 10 天；满 1 年不满 10 年的为 5 天。
        quote: |
          累计工龄满一年不满十年的为五天，满十年不满二十年的为十天
      - claim: |
          工龄跨单位合并计算。
        quote: |
          累计工龄应当把在各个单位的工作时间合并计算，不因更换单位而清零。
      - claim: |
          可用社保记录、劳动合同或离职证明来证明工龄。
        quote: |
          劳动者可凭社保缴费记录、劳动合同或离职证明加以证明。
      - claim: |
          入职当年按剩余日历天数折算。
        quote: |
          入职当年的假期，按当年在新单位剩余的日历天数折算。
answer: |
  **不对，你每年应有 10 天年假。** 政策问答的原文是：“累计工龄应当把在各个单位的工作时间合并计算，不因更换单位而清零。”你累计工作 12 年，属于“满十年不满二十年”这一档。[s3ad610]

  只有入职当年需要按在新单位剩余的日历天数折算。你可以拿社保缴费记录、劳动合同或离职证明向 HR 证明此前的工龄。[s3ad610]

  以上引文出自政策问答，资料中没有法规条文本身。[open]
---
name: zh-powerbank-flight
has: [arithmetic, units, list]
question: |
  3 万毫安时、3.7V 的充电宝能带上云岭航空的飞机吗？
sources:
  - id: sb5e208
    url: https://www.yunling-air.example.com/baggage/battery
    title: 锂电池及充电宝运输须知 | 云岭航空
    text: |
      充电宝只可随身携带，不得放入托运行李，飞行全程不得使用。额定能量不超过100Wh的，无需申报；超过100Wh但不超过160Wh的，须在起飞前48小时向本公司申请批准，每人限带2个；超过160Wh的禁止携带。未标注额定能量的，可按标称电压（V）乘以标称容量（Ah）换算，1Ah等于1000mAh。标识模糊、外壳鼓包的充电宝一律不予运输。电动轮椅电池不超过300Wh的另行规定。值机柜台于起飞前40分钟关闭。
    notes:
      - claim: |
          100Wh 以上、160Wh 以内的充电宝须提前 48 小时申请批准，每人限 2 个。
        quote: |
          超过100Wh但不超过160Wh的，须在起飞前48小时向本公司申请批准，每人限带2个
      - claim: |
          额定能量等于电压乘以安时数。
        quote: |
          可按标称电压（V）乘以标称容量（Ah）换算，1Ah等于1000mAh
      - claim: |
          充电宝不能托运，飞行中不能使用。
        quote: |
          充电宝只可随身携带，不得放入托运行李，飞行全程不得使用。
      - claim: |
          标识不清或鼓包的不能带。
        quote: |
          标识模糊、外壳鼓包的充电宝一律不予运输。
answer: |
  **能带，但要事先获得航空公司批准。** 30000mAh 即 30Ah，额定能量为 3.7V × 30Ah = 111Wh，落在超过 100Wh、不超过 160Wh 的范围内。[sb5e208]

  - 须在起飞前 48 小时申请，每人最多带两个。[sb5e208]
  - 只能随身携带，不能托运，飞行全程不能使用。[sb5e208]
  - 标识模糊或外壳鼓包的不能带。[sb5e208]
---
name: zh-basque-cheesecake
has: [units, list]
question: |
  8 寸巴斯克芝士蛋糕要烤多少度、多久？我家烤箱只有摄氏度。
sources:
  - id: s62f9aa
    url: https://kitchen.example.net/recipes/burnt-basque-cheesecake
    title: Burnt Basque Cheesecake | The Slow Whisk
    text: |
      This recipe fills one 8-inch springform pan and serves 10. You will need 680 g of cream cheese, 170 g of sugar, 4 eggs and 300 ml of heavy cream. Bake at 425°F for 35 to 40 minutes, until the top is deep brown and the center still wobbles. If you use a convection oven, drop the temperature to 400°F. Let the cake cool in the pan for 2 hours, then refrigerate for at least 6 hours before slicing. It keeps for 5 days, covered.
    notes:
      - claim: |
          该食谱适用于 8 英寸活底模。
        quote: |
          This recipe fills one 8-inch springform pan
      - claim: |
          425°F 烤 35 至 40 分钟，至表面深褐色、中心仍晃动。
        quote: |
          Bake at 425°F for 35 to 40 minutes, until the top is deep brown and the center still wobbles.
      - claim: |
          热风烤箱降到 400°F。
        quote: |
          If you use a convection oven, drop the temperature to 400°F.
      - claim: |
          在模具中放凉 2 小时，再冷藏至少 6 小时。
        quote: |
          Let the cake cool in the pan for 2 hours, then refrigerate for at least 6 hours before slicing.
answer: |
  用**约 220℃（425°F）烤 35～40 分钟**，换算为 (425 − 32) × 5 ÷ 9 ≈ 218℃。[s62f9aa]

  - **热风烤箱**：降到 400°F，约 204℃。[s62f9aa]
  - **何时出炉**：表面呈深褐色，中心仍会晃动。[s62f9aa]
  - **出炉之后**：连模具放凉两小时，再冷藏至少 6 小时后切块。[s62f9aa]
---
name: zh-laptop-compare
has: [table, units]
question: |
  经常出差，Aerolite 14 和墨山 X14 选哪台？主要看重量、续航和价格。
sources:
  - id: sd014e7
    url: https://reviews.example.com/laptops/aerolite-14
    title: Aerolite 14 review | Bench Notes
    text: |
      The Aerolite 14 weighs 1.08 kg and is 14.9 mm thick, which makes it easy to forget in a bag. In our web browsing test at 150 nits, it lasted 13 hours and 30 minutes. The screen peaks at 470 nits and covers the whole sRGB space. Our unit, with 16 GB of memory and a 512 GB drive, sells for $1,199 in the US. The fans reach 43 dB under load, and there are only two ports, both on the left.
    notes:
      - claim: |
          Aerolite 14 重 1.08 千克。
        quote: |
          The Aerolite 14 weighs 1.08 kg
      - claim: |
          网页浏览测试续航 13 小时 30 分钟。
        quote: |
          In our web browsing test at 150 nits, it lasted 13 hours and 30 minutes.
      - claim: |
          16 GB + 512 GB 版本美国售价 1199 美元。
        quote: |
          with 16 GB of memory and a 512 GB drive, sells for $1,199 in the US
  - id: s8c3b52
    url: https://pingce.example.net/notebook/moshan-x14
    title: 墨山 X14 评测：大电池的代价 - 数码评测室
    text: |
      墨山X14于2025年4月上市，32GB内存加1TB硬盘的版本售价6499元。整机实测重1390克，随附的100W充电器另有215克。它配备了84Wh电池，在本地视频循环播放测试中坚持了17小时，充电30分钟可恢复52%的电量。屏幕为2.8K分辨率、120Hz刷新率。接口方面给得很足，包括两个USB-C、两个USB-A和一个HDMI。满载时键盘中部最高44℃，略有热感。
    notes:
      - claim: |
          墨山 X14 的 32GB + 1TB 版本售价 6499 元。
        quote: |
          32GB内存加1TB硬盘的版本售价6499元
      - claim: |
          墨山 X14 实测重 1390 克。
        quote: |
          整机实测重1390克
      - claim: |
          本地视频播放续航 17 小时。
        quote: |
          在本地视频循环播放测试中坚持了17小时
answer: |
  **最看重便携就选 Aerolite 14**，它更轻；墨山 X14 测出的续航更长，但两者测试方法不同，不能直接比较。[sd014e7][s8c3b52]

  | 机型 | 重量 | 实测续航 | 价格 | 出处 |
  |---|---|---|---|---|
  | Aerolite 14 | 1.08 千克 | 13.5 小时（网页浏览） | 1199 美元（16GB + 512GB，美国售价） | [sd014e7] |
  | 墨山 X14 | 1.39 千克 | 17 小时（本地视频） | 6499 元（32GB + 1TB） | [s8c3b52] |

  资料中没有 Aerolite 14 的国内售价，无法判断在国内买哪台更便宜。[open]
---
name: zh-release-breaking
has: [code, list, dates]
question: |
  Fernpack 从 5.x 升到 6.0 有哪些破坏性变更？5.x 还维护到什么时候？
sources:
  - id: s27aa9f
    url: https://fernpack.example.org/blog/v6
    title: Fernpack 6.0 is out | Fernpack Blog
    text: |
      Fernpack 6.0 was released on September 16, 2025, with work from 212 contributors. Cold builds are 35% faster than in 5.9.

      Breaking changes:
      - Node.js 20.11 or later is now required.
      - The `build.outDir` option has been renamed to `output.dir`.
      - CommonJS config files are no longer loaded; use `fernpack.config.mjs`.

      Run `npx fernpack migrate --to 6` to rewrite your configuration automatically. The 5.x line will receive security fixes only, until March 31, 2026. Support for 4.x ended last year.
    notes:
      - claim: |
          6.0 要求 Node.js 20.11 或更高版本。
        quote: |
          Node.js 20.11 or later is now required.
      - claim: |
          build.outDir 更名为 output.dir；不再加载 CommonJS 配置文件，应改用 fernpack.config.mjs。
        quote: |
          The `build.outDir` option has been renamed to `output.dir`.
          - CommonJS config files are no longer loaded; use `fernpack.config.mjs`.
      - claim: |
          迁移命令可自动改写配置。
        quote: |
          Run `npx fernpack migrate --to 6` to rewrite your configuration automatically.
      - claim: |
          5.x 只提供安全修复，截至 2026 年 3 月 31 日。
        quote: |
          The 5.x line will receive security fixes only, until March 31, 2026.
answer: |
  6.0 有三项破坏性变更；5.x 维护到 **2026年3月31日**，期间只提供安全修复。[s27aa9f]

  1. 需要 Node.js 20.11 或更高版本。[s27aa9f]
  2. 配置项 `build.outDir` 更名为 `output.dir`。[s27aa9f]
  3. 不再加载 CommonJS 配置文件，需改用 `fernpack.config.mjs`。[s27aa9f]

  配置可以用下面的命令自动改写：[s27aa9f]

  ```bash
  npx fernpack migrate --to 6
  ```
---
name: zh-marathon-record
has: [dates]
question: |
  今年澜江马拉松男子冠军成绩是多少，破纪录了吗？有多少人参赛？
sources:
  - id: se6407b
    url: https://www.lanjiang-marathon.example.org/news/2025-results
    title: 2025澜江马拉松圆满落幕 - 赛事官网
    text: |
      发布时间：2025-11-03。第九届澜江马拉松于2025-11-02上午7时30分在江滨广场鸣枪，起跑时气温13℃。男子组冠军以2:07:41完赛，打破了2019年创下的2:08:56的赛会纪录；女子组冠军成绩为2:24:18。本届赛事共有来自31个国家和地区的28000名选手起跑，完赛率97.6%。沿途设补给站16个，4200名志愿者参与保障。完赛证书将于赛后三个工作日内开放下载。
    notes:
      - claim: |
          比赛于 2025-11-02 举行。
        quote: |
          第九届澜江马拉松于2025-11-02上午7时30分在江滨广场鸣枪
      - claim: |
          男子冠军成绩 2:07:41，打破 2019 年的赛会纪录 2:08:56。
        quote: |
          男子组冠军以2:07:41完赛，打破了2019年创下的2:08:56的赛会纪录
      - claim: |
          官网称 28000 名选手起跑。
        quote: |
          共有来自31个国家和地区的28000名选手起跑
  - id: s19cd35
    url: https://news.example.com/sports/lanjiang-marathon
    title: 三万跑者畅跑澜江两岸 - 澜江晚报
    text: |
      昨日清晨，约3万名跑者参加了今年的澜江马拉松，沿江两岸挤满了加油的市民。今年的路线取消了两处折返，累计爬升从86米降到54米，不少跑者表示比往年好跑。据了解，赛事预报名人数达11.6万，创历年新高。为方便选手出行，地铁1号线提前至5时运营。市文旅部门估算，比赛周末全市酒店入住率超过九成，带动消费约2.3亿元。
    notes:
      - claim: |
          晚报称约 3 万人参赛。
        quote: |
          约3万名跑者参加了今年的澜江马拉松
answer: |
  男子冠军成绩为 **2小时07分41秒，打破了赛会纪录**。比赛于2025年11月2日举行，原纪录是2019年创下的2小时08分56秒。[se6407b]

  参赛人数的说法略有出入：赛事官网称有2.8万人起跑[se6407b]，晚报的报道则是约3万人[s19cd35]。
---
name: zh-caffeine-pregnancy
has: [arithmetic, units]
question: |
  怀孕了，每天喝一杯拿铁（双份浓缩）加两杯红茶，咖啡因超标吗？
sources:
  - id: sa7702c
    url: https://health.example.org/pregnancy/caffeine
    title: Caffeine during pregnancy | Family Health Guide
    text: |
      Most healthy adults can have up to 400 mg of caffeine a day. During pregnancy, keep your total to no more than 200 mg a day. Typical amounts:

      - One shot of espresso: 63 mg
      - Brewed coffee, 240 ml: 95 mg
      - Black tea, 240 ml cup: 47 mg
      - Cola, 355 ml can: 34 mg

      Actual content varies widely with the beans, the leaves and the brewing time. Remember that chocolate and some cold medicines count too. Last reviewed in May 2024.
    notes:
      - claim: |
          孕期每天咖啡因不应超过 200 毫克。
        quote: |
          During pregnancy, keep your total to no more than 200 mg a day.
      - claim: |
          一份浓缩咖啡约含 63 毫克。
        quote: |
          One shot of espresso: 63 mg
      - claim: |
          一杯 240 毫升红茶约含 47 毫克。
        quote: |
          Black tea, 240 ml cup: 47 mg
      - claim: |
          实际含量差异很大，巧克力和部分感冒药也要计入。
        quote: |
          Actual content varies widely with the beans, the leaves and the brewing time. Remember that chocolate and some cold medicines count too.
answer: |
  **按典型含量估算，略微超标。** 孕期建议每天不超过 200 毫克。一份浓缩约含 63 毫克，一杯红茶（240 毫升）约含 47 毫克，你每天的摄入量约为 2 × 63 + 2 × 47 = 220 毫克。[sa7702c]

  少喝一杯红茶就能降到 220 − 47 = 173 毫克。不过实际含量会随原料和冲泡时间明显变化，巧克力和部分感冒药里的咖啡因也要算进去。[sa7702c]
---
name: zh-commit-message
has: [draft]
question: |
  我把项目里的 tinyyaml 从 2.3.0 升到了 2.3.4，是为了修那个安全漏洞。帮我写条中文 commit message，用 Conventional Commits 格式，说清楚原因。
sources:
  - id: s55b8e1
    url: https://security.example.org/advisories/TY-2025-0142
    title: "TY-2025-0142: Unbounded alias expansion in tinyyaml"
    text: |
      Advisory TY-2025-0142 has a severity of High (CVSS 7.5). In tinyyaml versions 2.1.0 through 2.3.3, a document with deeply nested aliases can exhaust memory and cause a denial of service. Version 2.3.4 fixes the problem by limiting alias expansions to 10,000 per document. The limit can be changed with the maxAliases option. The issue was reported on April 2, 2025 and published 21 days later. The 1.x series does not support aliases and is not affected. No workaround is known.
    notes:
      - claim: |
          漏洞编号 TY-2025-0142，高危，CVSS 7.5。
        quote: |
          Advisory TY-2025-0142 has a severity of High (CVSS 7.5).
      - claim: |
          2.1.0 至 2.3.3 中，深层嵌套别名可耗尽内存，造成拒绝服务。
        quote: |
          In tinyyaml versions 2.1.0 through 2.3.3, a document with deeply nested aliases can exhaust memory and cause a denial of service.
      - claim: |
          2.3.4 把每个文档的别名展开限制为 10,000 次，可用 maxAliases 调整。
        quote: |
          Version 2.3.4 fixes the problem by limiting alias expansions to 10,000 per document. The limit can be changed with the maxAliases option.
answer: |
  提交信息可以这样写：

  > fix(deps): 将 tinyyaml 从 2.3.0 升级到 2.3.4
  >
  > 修复高危漏洞 TY-2025-0142（CVSS 7.5）。在 2.1.0 至 2.3.3 中，含深层嵌套别名的文档可能耗尽内存，导致拒绝服务。
  >
  > 升级后，每个文档最多展开 1 万次别名，如有需要可通过 maxAliases 调整。

  漏洞编号、影响范围和新增的限制均来自该漏洞的安全公告。[s55b8e1]
---
name: zh-museum-visit
has: [list]
question: |
  周六想带 8 岁的孩子和 67 岁的妈妈去临川自然博物馆，要预约吗？门票多少？有停车场吗？
sources:
  - id: sc90f46
    url: https://www.lcnhm.example.org/visit
    title: 参观须知 - 临川自然博物馆
    text: |
      本馆建筑面积4.2万平方米，常设展厅9个。开放时间为周二至周日9:00—17:00，16:00停止入馆，周一闭馆。所有观众均须通过官方小程序实名预约，可提前7天预约，每晚20:00放票。成人票40元，全日制大学生20元；未满18周岁的未成年人及65周岁以上老人免票。14周岁以下儿童须由成人陪同。球幕影院另行售票，每场30元，片长约25分钟。一层服务台可免费借用轮椅和婴儿车。
    notes:
      - claim: |
          所有观众须在官方小程序实名预约，可提前 7 天，每晚 20:00 放票。
        quote: |
          所有观众均须通过官方小程序实名预约，可提前7天预约，每晚20:00放票。
      - claim: |
          成人票 40 元，未成年人和 65 周岁以上老人免票。
        quote: |
          成人票40元，全日制大学生20元；未满18周岁的未成年人及65周岁以上老人免票。
      - claim: |
          周二至周日 9:00 至 17:00 开放，16:00 停止入馆。
        quote: |
          开放时间为周二至周日9:00—17:00，16:00停止入馆
answer: |
  **三个人都要预约，但只有你需要买票，成人票 40 元。**[sc90f46]

  - **预约**：在官方小程序实名预约，可提前 7 天，每晚 8 点放票。[sc90f46]
  - **免票**：未满 18 周岁和 65 周岁以上的观众免票，孩子和你妈妈都符合。[sc90f46]
  - **时间**：周六上午 9 点至下午 5 点开放，下午 4 点停止入馆。[sc90f46]

  资料中没有停车场的信息。[open]
---
name: zh-acquisition-statement
has: [quotation, dates, units]
question: |
  Harborline 收购 Notewell 花了多少钱？官方对免费版和裁员是怎么表态的？我要原话。
sources:
  - id: s3e71d8
    url: https://newsroom.harborline.example.com/notewell
    title: Harborline to acquire Notewell | Harborline Newsroom
    text: |
      On June 10, 2025, Harborline announced an agreement to acquire Notewell for $1.35 billion in cash. The deal is expected to close in the fourth quarter of 2025, subject to regulatory approval. Founded in 2016, Notewell serves 42 million users in 150 countries. "The free plan is not going anywhere, and neither are your notes," said Harborline's chief executive. Notewell will keep its name and its own apps. Harborline reported revenue of $6.8 billion last year and will hold an investor call tomorrow.
    notes:
      - claim: |
          Harborline 于 2025 年 6 月 10 日宣布以 13.5 亿美元现金收购 Notewell。
        quote: |
          On June 10, 2025, Harborline announced an agreement to acquire Notewell for $1.35 billion in cash.
      - claim: |
          交易预计 2025 年第四季度完成，需监管批准。
        quote: |
          The deal is expected to close in the fourth quarter of 2025, subject to regulatory approval.
      - claim: |
          Harborline 首席执行官表示免费版会保留。
        quote: |
          "The free plan is not going anywhere, and neither are your notes," said Harborline's chief executive.
  - id: sf2086a
    url: https://tech.example.net/2025/06/harborline-notewell-jobs
    title: What the Notewell deal means for staff | Circuit Daily
    text: |
      Notewell's 640 employees learned of the sale about an hour before the public did. Asked about layoffs, a Harborline spokesperson said "no decisions have been made about overlapping roles" and declined to elaborate. The company has bought five startups since 2021 and has closed two of their offices. Notewell was last valued at $900 million in a 2023 funding round. Harborline shares fell 2.4% in afternoon trading, while the wider market was flat.
    notes:
      - claim: |
          被问及裁员时，Harborline 发言人称尚未就重叠岗位作出决定。
        quote: |
          Asked about layoffs, a Harborline spokesperson said "no decisions have been made about overlapping roles" and declined to elaborate.
answer: |
  收购价为 **13.5 亿美元现金**。交易于 2025 年 6 月 10 日宣布，预计同年第四季度完成，尚需监管批准。[s3e71d8]

  **免费版**：Harborline 首席执行官的原话是“The free plan is not going anywhere, and neither are your notes”，意思是免费版和用户的笔记都会保留。[s3e71d8]

  **裁员**：公司发言人只表示“no decisions have been made about overlapping roles”，即尚未就重叠岗位作出决定，并拒绝进一步说明。[sf2086a]
---
name: zh-nginx-413
has: [code]
question: |
  上传 35MB 的文件时 Nginx 返回 413 Request Entity Too Large，后端是 PHP，怎么改？
sources:
  - id: s80d4c3
    url: https://blog.example.net/ops/nginx-413
    title: 排查 Nginx 413 错误 - 运维手记
    text: |
      本文的测试环境是 Nginx 1.24 和 PHP 8.2。出现 413，是因为请求体超过了 client_max_body_size，它的默认值只有 1MB。在 server 块中加入 client_max_body_size 50m; 即可放宽到 50MB，改完执行 nginx -t && nginx -s reload 生效。如果后端是 PHP，还要在 php.ini 中设置 upload_max_filesize = 50M 和 post_max_size = 55M，两者默认分别为 2M 和 8M，修改后需重启 PHP-FPM。若上传途中出现 504，多半是 60 秒的默认超时所致，那是另一个问题。
    notes:
      - claim: |
          413 是请求体超过 client_max_body_size 所致，默认 1MB。
        quote: |
          出现 413，是因为请求体超过了 client_max_body_size，它的默认值只有 1MB。
      - claim: |
          在 server 块中设置 50m 并重载。
        quote: |
          在 server 块中加入 client_max_body_size 50m; 即可放宽到 50MB，改完执行 nginx -t && nginx -s reload 生效。
      - claim: |
          PHP 还需调大两项限制（默认 2M 和 8M）并重启 PHP-FPM。
        quote: |
          还要在 php.ini 中设置 upload_max_filesize = 50M 和 post_max_size = 55M，两者默认分别为 2M 和 8M，修改后需重启 PHP-FPM。
answer: |
  把 Nginx 的 `client_max_body_size` 调大即可消除 413。它默认只有 1MB，改成 50MB 就能容纳你 35MB 的文件：[s80d4c3]

  ```nginx
  server {
      client_max_body_size 50m;
  }
  ```

  然后检查配置并重载：[s80d4c3]

  ```bash
  nginx -t && nginx -s reload
  ```

  PHP 自己还有两项限制，默认分别为 2M 和 8M，也要在 `php.ini` 中调大，改完重启 PHP-FPM：[s80d4c3]

  ```ini
  upload_max_filesize = 50M
  post_max_size = 55M
  ```
---
name: zh-deposit-wechat
has: [draft, quotation]
question: |
  退租交房已经 20 天了，房东以墙面有点发黄为由不退 5600 元押金。我们签的是澜江市的示范合同。他能扣吗？帮我写条微信，客气但坚定。
sources:
  - id: s6b1f97
    url: https://zhujian.example.org/zulin/shifan-hetong
    title: 澜江市住房租赁合同示范文本（2023版）
    text: |
      第五条 押金数额一般不超过两个月租金。租金逾期超过15日的，出租人可以书面催告。

      第九条 租赁关系终止后，出租人应当在房屋交还之日起7日内退还押金。因正常使用造成的自然损耗，承租人不承担赔偿责任。出租人主张扣除押金的，应当提供损坏证据和费用凭证。

      第十二条 一方提前解除合同的，应提前30日通知对方。

      第十四条 发生争议的，可以向房屋所在地的街道调解委员会申请调解，也可以依法提起诉讼。
    notes:
      - claim: |
          第九条规定交房之日起 7 日内退还押金。
        quote: |
          第九条 租赁关系终止后，出租人应当在房屋交还之日起7日内退还押金。
      - claim: |
          承租人不赔偿自然损耗；房东扣押金须提供证据和凭证。
        quote: |
          因正常使用造成的自然损耗，承租人不承担赔偿责任。出租人主张扣除押金的，应当提供损坏证据和费用凭证。
      - claim: |
          有争议可申请街道调解或起诉。
        quote: |
          可以向房屋所在地的街道调解委员会申请调解，也可以依法提起诉讼
answer: |
  **如果发黄是正常居住造成的，就不能扣。** 示范合同写明：“因正常使用造成的自然损耗，承租人不承担赔偿责任。”房东要扣钱，还“应当提供损坏证据和费用凭证”。[s6b1f97]

  微信可以这样发：

  > 房东您好，房子交还已经20天了。按合同第九条，押金应在交房之日起7日内退还。墙面轻微发黄是正常居住造成的自然损耗，不应由我赔偿。麻烦您尽快退还5600元押金；如果您认为需要扣款，请把损坏证据和费用凭证发给我。希望我们能协商解决，否则我只能向街道调解委员会申请调解了。谢谢！

  资料没有具体说明墙面发黄到什么程度仍算自然损耗。[open]
---
name: zh-exoplanet-water
has: [quotation]
question: |
  新闻说系外行星 Velora-7c 上发现了水，是真的吗？它离我们多远，能住人吗？
sources:
  - id: s4d92b0
    url: https://astro.example.org/press/velora-7c
    title: Hints of water vapor on Velora-7c | Northfield Observatory
    text: |
      Velora-7c lies 86 light-years from Earth and circles a red dwarf every 19.4 days. It is 2.3 times as wide as our planet. After observing six transits, the team found a water vapor signal at 2.8 sigma, short of the 5 sigma usually required to claim a discovery. "This is a tantalizing hint, not a detection," the lead author said. Spots on the star could mimic the same signal. The planet was first identified in 2021, and another 40 hours of telescope time have been approved.
    notes:
      - claim: |
          Velora-7c 距地球 86 光年。
        quote: |
          Velora-7c lies 86 light-years from Earth
      - claim: |
          观测 6 次凌星后得到 2.8σ 的水蒸气信号，低于宣布发现通常所需的 5σ。
        quote: |
          After observing six transits, the team found a water vapor signal at 2.8 sigma, short of the 5 sigma usually required to claim a discovery.
      - claim: |
          第一作者称这只是迹象而非探测结果；恒星黑子也可能造成同样的信号。
        quote: |
          "This is a tantalizing hint, not a detection," the lead author said. Spots on the star could mimic the same signal.
answer: |
  **还没有证实，目前只是发现了水蒸气的迹象。** 这颗行星距地球 86 光年。研究团队观测了六次凌星，信号的显著性只有 2.8σ，低于宣布发现通常所需的 5σ。[s4d92b0]

  第一作者也强调：“This is a tantalizing hint, not a detection”（这是个诱人的线索，还算不上探测到）。恒星表面的黑子同样可能造成这种信号。[s4d92b0]

  至于它是否适合居住，资料没有涉及。[open]
---
name: zh-ferry-refund
has: [table, arithmetic]
question: |
  买了两张海屿轮渡的船票，每张 380 元，现在离开船还有 30 个小时，退票能拿回多少？
sources:
  - id: s17c6ef
    url: https://www.haiyu-ferry.example.com/help/refund
    title: 退票与改签 - 海屿轮渡
    text: |
      旅客自愿退票的，按下表收取手续费：

      | 申请时间 | 手续费 |
      |---|---|
      | 开船前48小时及以上 | 票价的5% |
      | 开船前24小时至不足48小时 | 票价的10% |
      | 开船前不足24小时 | 票价的20% |

      开船后不予退票。因大风、大雾停航的，可在30日内全额退票。每张船票可免费改签一次，须在开船前2小时办理。随船车辆票的手续费为每车50元。20人以上的团体票请联系售票处，退款一般在7个工作日内到账。
    notes:
      - claim: |
          退票手续费：开船前 48 小时及以上 5%，24 至 48 小时 10%，不足 24 小时 20%。
        quote: |
          | 开船前48小时及以上 | 票价的5% |
          | 开船前24小时至不足48小时 | 票价的10% |
          | 开船前不足24小时 | 票价的20% |
      - claim: |
          开船后不能退票。
        quote: |
          开船后不予退票。
      - claim: |
          每张票可在开船前 2 小时免费改签一次。
        quote: |
          每张船票可免费改签一次，须在开船前2小时办理。
answer: |
  现在退能拿回 **684 元**。票款共 380 × 2 = 760 元，手续费为 760 × 10% = 76 元，实退 760 − 76 = 684 元。[s17c6ef]

  | 距开船时间 | 手续费 |
  |---|---|
  | 48 小时及以上 | 5% [s17c6ef] |
  | 24 小时至不足 48 小时（你目前在这一档） | 10% [s17c6ef] |
  | 不足 24 小时 | 20% [s17c6ef] |
  | 开船后 | 不能退票 [s17c6ef] |

  如果只是想换个时间，每张票可以免费改签一次，最晚在开船前 2 小时办理。[s17c6ef]
---
name: zh-font-license
has: [quotation, list]
question: |
  Larkspur Sans 字体的免费授权能用在公司 logo 和 App 里吗？条款原文怎么写的？
sources:
  - id: s9e03a5
    url: https://type.example.com/larkspur/license
    title: Larkspur Sans Free License, version 1.2
    text: |
      Section 1. This license covers the Regular and Bold weights, out of 18 styles in the family.

      Section 2. You may use the fonts in logos, print and static images, including for commercial purposes. Credit is welcome but not required.

      Section 3. Embedding the font files in an application requires a separate App License. The App License costs $249 per app, paid once, and covers up to 500,000 installs.

      Section 4. Web use is free for up to 20,000 page views a month. This version replaces the license of August 2022.
    notes:
      - claim: |
          免费授权只涵盖 Regular 和 Bold 字重。
        quote: |
          This license covers the Regular and Bold weights
      - claim: |
          第 2 条允许用于 logo、印刷品和静态图片，包括商用。
        quote: |
          Section 2. You may use the fonts in logos, print and static images, including for commercial purposes.
      - claim: |
          第 3 条规定在应用中嵌入字体文件需另购 App 授权。
        quote: |
          Section 3. Embedding the font files in an application requires a separate App License.
      - claim: |
          App 授权每个应用一次性 249 美元，最多 500,000 次安装。
        quote: |
          The App License costs $249 per app, paid once, and covers up to 500,000 installs.
answer: |
  **用在 logo 里可以，嵌入 App 则要另外付费。**[s9e03a5]

  - **Logo**：第 2 条明确允许商用：“You may use the fonts in logos, print and static images, including for commercial purposes.”[s9e03a5]
  - **App**：第 3 条规定，在应用中嵌入字体文件“requires a separate App License”。这项授权每个应用一次性收费 249 美元，最多覆盖 50 万次安装。[s9e03a5]

  另外，免费授权只包含 Regular 和 Bold 两个字重。[s9e03a5]
---
name: zh-issue-ime
has: [draft, code]
question: |
  Inkpad 1.18.2 在 Ubuntu 24.04（Wayland）下用 fcitx5 打不出中文，1.17.6 是好的。有临时办法吗？再帮我写个中文 issue。
sources:
  - id: s2c58d1
    url: https://inkpad.example.org/docs/linux-troubleshooting
    title: Troubleshooting on Linux | Inkpad Docs
    text: |
      Since version 1.18.0, Inkpad runs as a native Wayland client by default. Some input methods may not receive key events in this mode. As a workaround, start the editor with `inkpad --platform=x11`. Text may look blurry under X11 when display scaling is 125% or 150%. If the window is blank, update to Mesa 23.1 or newer. When you report a bug, include your Inkpad version, your distribution, steps to reproduce and the output of `inkpad --diagnose`. Logs are rotated after 14 days.
    notes:
      - claim: |
          从 1.18.0 起默认以原生 Wayland 运行，部分输入法可能收不到按键事件。
        quote: |
          Since version 1.18.0, Inkpad runs as a native Wayland client by default. Some input methods may not receive key events in this mode.
      - claim: |
          临时办法是以 X11 模式启动，但 125% 或 150% 缩放下文字可能模糊。
        quote: |
          As a workaround, start the editor with `inkpad --platform=x11`. Text may look blurry under X11 when display scaling is 125% or 150%.
      - claim: |
          报告问题需附版本、发行版、复现步骤和诊断输出。
        quote: |
          include your Inkpad version, your distribution, steps to reproduce and the output of `inkpad --diagnose`
answer: |
  临时办法是改用 X11 模式启动。Inkpad 从 1.18.0 起默认以原生 Wayland 运行，部分输入法在这种模式下可能收不到按键事件。[s2c58d1]

  ```bash
  inkpad --platform=x11
  ```

  这样做的代价是，屏幕缩放为 125% 或 150% 时文字可能发虚。[s2c58d1]

  Issue 草稿：

  > **标题：1.18.2 在 Wayland 下无法用 fcitx5 输入中文**
  >
  > **环境**：Inkpad 1.18.2，Ubuntu 24.04（Wayland），fcitx5
  >
  > **复现步骤**
  > 1. 在 Wayland 会话中启动 Inkpad。
  > 2. 切换到 fcitx5 的中文输入法。
  > 3. 在编辑区输入拼音。
  >
  > **预期结果**：能正常输入中文，与 1.17.6 一致。
  >
  > **实际结果**：无法输入中文。可能与 1.18.0 起默认启用原生 Wayland 有关。
  >
  > **诊断信息**：（在此粘贴 `inkpad --diagnose` 的输出）
---
name: zh-ev-winter-range
has: [table]
question: |
  驰远 S5 长续航版冬天实际能跑多远？我在哈尔滨。
sources:
  - id: s7fa314
    url: https://www.chiyuan.example.com/s5/specs
    title: 驰远 S5 参数配置 - 驰远汽车
    text: |
      驰远S5提供标准版和长续航版两种车型，官方指导价分别为16.98万元和19.58万元。标准版搭载60kWh电池，CLTC续航510公里。长续航版搭载78kWh电池，CLTC续航660公里。全系标配热泵空调和电池预热，快充从30%充至80%约需22分钟。车身长4790毫米，轴距2880毫米，零百加速6.4秒。首任车主享受8年或16万公里三电质保。
    notes:
      - claim: |
          长续航版官方 CLTC 续航 660 公里。
        quote: |
          长续航版搭载78kWh电池，CLTC续航660公里。
  - id: sb64e29
    url: https://auto.example.net/winter-test/2025
    title: 2025 电动车冬季实测 - 车研所
    text: |
      今年1月，我们把24款电动车带到了两个测试场地，空调统一设为24℃，车内坐两人。驰远S5长续航版在北京-5℃的城市路况下跑了455公里；在漠河-25℃的综合路况下跑了298公里，在同场车型中排第6。所有车型在漠河的平均续航达成率为41%。低温对充电的影响同样明显，未预热电池时，S5的快充耗时达到51分钟。下一期我们将公布雪地制动成绩。
    notes:
      - claim: |
          车研所实测：北京 -5℃ 城市路况 455 公里，漠河 -25℃ 综合路况 298 公里。
        quote: |
          驰远S5长续航版在北京-5℃的城市路况下跑了455公里；在漠河-25℃的综合路况下跑了298公里
  - id: s05d7bc
    url: https://bbs.example.com/chiyuan/thread-88213
    title: 哈尔滨车主聊聊第一个冬天 - 驰远车友会
    text: |
      去年9月提的S5长续航，到现在开了8600公里，说说感受。坐标哈尔滨，车停露天，零下二十度左右，每天短途通勤，满电只能跑240公里上下。暖风来得挺快，座椅加热也好用，就是门把手冻住过两回。我用的是小区里的7kW慢充，一个月电费三百出头。四条雪地胎花了3200元，建议北方的朋友入冬前就换上，别像我一样等下雪了才去排队。
    notes:
      - claim: |
          一位哈尔滨的长续航版车主称，露天停放、约零下 20 度短途通勤，满电约 240 公里。
        quote: |
          坐标哈尔滨，车停露天，零下二十度左右，每天短途通勤，满电只能跑240公里上下。
answer: |
  严寒天气下大约能跑 **240～298 公里**，远低于官方标称的续航。[s05d7bc][sb64e29][s7fa314]

  | 数据来源 | 条件 | 续航 |
  |---|---|---|
  | 官方 | CLTC 工况 | 660 公里 [s7fa314] |
  | 媒体实测（北京） | 零下 5℃，城市路况 | 455 公里 [sb64e29] |
  | 媒体实测（漠河） | 零下 25℃，综合路况 | 298 公里 [sb64e29] |
  | 哈尔滨车主 | 约零下 20℃，露天停放，短途通勤 | 约 240 公里 [s05d7bc] |

  车主报告的续航比气温更低的漠河实测还短，不过两者的用车条件不同，而且这只是一位车主的自述。[s05d7bc][sb64e29]
---
name: zh-maintenance-notice
has: [draft, dates, units]
question: |
  Stratodb 新加坡区的停机维护是什么时候？换成北京时间（UTC+8），再帮我写条发到工作群的通知。
sources:
  - id: se1b473
    url: https://status.stratodb.example.com/maintenance/4417
    title: Scheduled maintenance, Singapore region | Stratodb Status
    text: |
      Posted Oct 3, 2025. Maintenance in the Singapore region will take place on Saturday, Oct 18, 2025, from 18:00 to 20:30 UTC. We will upgrade the storage layer to release 12.4. During the window, each database will be read-only for up to 15 minutes, and open connections will be dropped once. Applications that reconnect automatically need no action. The Frankfurt region will follow on Oct 25. This work does not count against the 99.95% availability commitment. Backups will run as usual.
    notes:
      - claim: |
          新加坡区维护时间为 2025 年 10 月 18 日（周六）18:00 至 20:30 UTC。
        quote: |
          Maintenance in the Singapore region will take place on Saturday, Oct 18, 2025, from 18:00 to 20:30 UTC.
      - claim: |
          期间每个数据库最多只读 15 分钟，现有连接会断开一次。
        quote: |
          each database will be read-only for up to 15 minutes, and open connections will be dropped once
      - claim: |
          能自动重连的应用无需处理。
        quote: |
          Applications that reconnect automatically need no action.
answer: |
  维护时间是**北京时间 2025 年 10 月 19 日（周日）凌晨 2:00 至 4:30**，即 UTC 10 月 18 日 18:00 至 20:30 加 8 小时。[se1b473]

  群通知如下：

  > 【维护通知】@所有人
  >
  > Stratodb 新加坡区将于北京时间10月19日（周日）02:00–04:30 进行维护。期间每个数据库最多有15分钟只能读、不能写，现有连接会断开一次。
  >
  > 支持自动重连的服务无需处理，请各位负责人提前确认自己的服务能否自动重连。
---
name: zh-backup-retention
has: [code]
question: |
  用 shouhu 做备份，怎么只保留最近 14 天的每日快照和 6 个月的每月快照？删错了能找回来吗？
sources:
  - id: s48ec60
    url: https://shouhu.example.org/zh/docs/prune
    title: 清理旧快照 - shouhu 使用手册
    text: |
      prune 命令按保留策略清理快照。--keep-daily N 保留最近 N 天每天的最后一份，--keep-monthly N 保留最近 N 个月每月的最后一份，两者可同时使用，例如 shouhu prune --keep-daily 7 --keep-monthly 12。加上 --dry-run 只列出将被删除的快照，不会真正删除。从 2.6 版起，被清理的快照会在回收站保留 72 小时，可用 shouhu undelete 恢复；更早的版本会立即永久删除。清理 500GB 的仓库通常需要 10 分钟左右，其间仓库会被锁定。
    notes:
      - claim: |
          prune 的 --keep-daily 和 --keep-monthly 可同时使用，分别保留每天、每月的最后一份快照。
        quote: |
          --keep-daily N 保留最近 N 天每天的最后一份，--keep-monthly N 保留最近 N 个月每月的最后一份，两者可同时使用，例如 shouhu prune --keep-daily 7 --keep-monthly 12。
      - claim: |
          --dry-run 只预览不删除。
        quote: |
          加上 --dry-run 只列出将被删除的快照，不会真正删除。
      - claim: |
          2.6 版起清理的快照保留 72 小时，可恢复；更早版本立即永久删除。
        quote: |
          从 2.6 版起，被清理的快照会在回收站保留 72 小时，可用 shouhu undelete 恢复；更早的版本会立即永久删除。
answer: |
  用 `prune` 命令同时指定两条保留规则即可，建议先加 `--dry-run` 预览：[s48ec60]

  ```bash
  # 先看看会删除哪些快照
  shouhu prune --keep-daily 14 --keep-monthly 6 --dry-run

  # 确认无误后再执行
  shouhu prune --keep-daily 14 --keep-monthly 6
  ```

  能否找回取决于版本：2.6 及以上版本会把清理掉的快照在回收站保留 72 小时（3 天），期间可用 `shouhu undelete` 恢复；更早的版本会立即永久删除。[s48ec60]
---
name: zh-electricity-tiers
has: [table, arithmetic]
question: |
  我家在临川，8 月用了 720 度电，按阶梯电价应该交多少钱？
sources:
  - id: sd37a82
    url: https://power.example.com/linchuan/jieti-dianjia
    title: 临川市居民阶梯电价说明 - 临川供电
    text: |
      本标准自2024年7月1日起执行，按月分档累进计费。夏季（5月至10月）第一档为每月260千瓦时及以下，每千瓦时0.58元；第二档为261至600千瓦时，每千瓦时0.63元；第三档为超过600千瓦时的部分，每千瓦时0.88元。其余月份的分档界限为200千瓦时和400千瓦时。家庭人口满5人的，可申请每月增加100千瓦时第一档电量。合表用户统一按每千瓦时0.617元计收，低保家庭每月免费15千瓦时。
    notes:
      - claim: |
          夏季（5 至 10 月）三档电价：260 千瓦时以内 0.58 元，261 至 600 千瓦时 0.63 元，超过 600 千瓦时的部分 0.88 元。
        quote: |
          夏季（5月至10月）第一档为每月260千瓦时及以下，每千瓦时0.58元；第二档为261至600千瓦时，每千瓦时0.63元；第三档为超过600千瓦时的部分，每千瓦时0.88元。
      - claim: |
          满 5 人的家庭可申请每月增加 100 千瓦时第一档电量。
        quote: |
          家庭人口满5人的，可申请每月增加100千瓦时第一档电量。
answer: |
  应交 **470.6 元**。8 月适用夏季标准，分三档计算：[sd37a82]

  | 档位 | 电量（度） | 电费（元） |
  |---|---|---|
  | 第一档 | 260 | 260 × 0.58 = 150.8 [sd37a82] |
  | 第二档 | 600 − 260 = 340 | 340 × 0.63 = 214.2 [sd37a82] |
  | 第三档 | 720 − 600 = 120 | 120 × 0.88 = 105.6 [sd37a82] |

  合计：150.8 + 214.2 + 105.6 = 470.6 元。[sd37a82]

  如果你家人口满 5 人，可以申请每月增加 100 度第一档电量。[sd37a82]
---
name: zh-visa-free-stay
has: [quotation, dates]
question: |
  持中国普通护照去塞兰迪亚旅游免签吗？能待多久？我看有的攻略写 15 天，有的写 30 天。
sources:
  - id: s6a0c1d
    url: https://immigration.example.org/serandia/visa-waiver
    title: Visa waiver | Serandia Immigration Service
    text: |
      From 1 February 2025, holders of ordinary Chinese passports may visit Serandia without a visa for up to 30 days per entry. This replaces the earlier 15-day visa on arrival. The waiver cannot be extended or converted to another status. Passports must be valid for at least six months on arrival, and visitors must submit the digital arrival card within 72 hours before landing. Business visas cost 80 dollars and take 10 working days. Holders of diplomatic passports may stay for 90 days.
    notes:
      - claim: |
          自 2025 年 2 月 1 日起，中国普通护照可免签，每次最多 30 天，取代此前 15 天的落地签。
        quote: |
          From 1 February 2025, holders of ordinary Chinese passports may visit Serandia without a visa for up to 30 days per entry. This replaces the earlier 15-day visa on arrival.
      - claim: |
          免签停留不能延期或转换身份。
        quote: |
          The waiver cannot be extended or converted to another status.
      - claim: |
          入境时护照有效期须至少 6 个月，并在抵达前 72 小时内提交电子入境卡。
        quote: |
          Passports must be valid for at least six months on arrival, and visitors must submit the digital arrival card within 72 hours before landing.
  - id: sf84b36
    url: https://travel.example.net/gonglve/serandia
    title: 塞兰迪亚七日游全攻略 - 慢游记
    text: |
      本文写于2023年10月。中国游客去塞兰迪亚需办落地签，费用35美元，可停留15天。我们下飞机后排了将近50分钟的队，建议提前备好零钱和一张两寸照片。从机场到老城坐大巴约40分钟，出租车记得先谈价。当地11月到次年3月是旱季，最适合出海。我们两个人玩了七天，连机票一共花了1.4万元，海边民宿每晚三百多，性价比很高。
    notes:
      - claim: |
          一篇 2023 年 10 月的攻略称需办落地签，可停留 15 天。
        quote: |
          本文写于2023年10月。中国游客去塞兰迪亚需办落地签，费用35美元，可停留15天。
answer: |
  **免签，每次最多停留 30 天。** 移民局说明，这项政策自 2025 年 2 月 1 日起实施，取代了原来 15 天的落地签。[s6a0c1d] 写着「可停留15天」的那篇攻略是 2023 年 10 月的，已经过时。[sf84b36]

  入境时护照有效期须不少于半年，并要在抵达前 72 小时内提交电子入境卡。停留期不能延长，官方原文是「The waiver cannot be extended or converted to another status」。[s6a0c1d]
---
name: zh-earbuds-swimming
has: []
question: |
  听澜 Air 3 耳机能戴着游泳吗？进水了保修吗？
sources:
  - id: s31f5e8
    url: https://support.tinglan.example.com/air3/water
    title: 听澜 Air 3 防水说明 - 听澜支持
    text: |
      听澜 Air 3 单只耳机重4.6克，单次续航8小时。耳机的防护等级为IP55，可抵御汗水和小雨，但不可在游泳、淋浴或蒸桑拿时佩戴。充电盒不防水。耳机沾水后，请用软布擦干，并静置至少2小时再放回充电盒，切勿使用吹风机。产品保修期为12个月，进液造成的损坏不在保修范围内，可付费更换，单只199元。建议在0℃至35℃的环境中使用，每两周清洁一次耳塞。
    notes:
      - claim: |
          耳机为 IP55，防汗防小雨，不能游泳或淋浴时佩戴。
        quote: |
          耳机的防护等级为IP55，可抵御汗水和小雨，但不可在游泳、淋浴或蒸桑拿时佩戴。
      - claim: |
          进液损坏不保修，付费更换单只 199 元。
        quote: |
          进液造成的损坏不在保修范围内，可付费更换，单只199元
      - claim: |
          沾水后擦干并静置至少 2 小时再放回充电盒。
        quote: |
          耳机沾水后，请用软布擦干，并静置至少2小时再放回充电盒
answer: |
  **不能戴着游泳，进水损坏也不保修。** 这款耳机的防护等级是 IP55，只能应付汗水和小雨；因进水损坏需要自费更换，每只 199 元。[s31f5e8]

  如果不小心沾了水，先用软布擦干，静置至少两小时再放回充电盒。[s31f5e8]
---
name: zh-api-rate-limit
has: [code, arithmetic, units]
question: |
  我要用 Geomark 的 API 给 18 万条地址做地理编码，Standard 套餐，老是报 429 Too Many Requests。最快多久能跑完？重试该怎么写（Python）？
sources:
  - id: sac49f2
    url: https://developers.geomark.example.com/rate-limits
    title: Rate limits | Geomark Developers
    text: |
      Limits apply per account, not per key. The Free plan allows 10 requests per minute. The Standard plan allows 60 requests per minute. Enterprise limits start at 1,200. The batch endpoint accepts up to 50 addresses per call, and each call counts as one request. When you exceed the limit, the API returns status 429 with a Retry-After header that gives the number of seconds to wait. Results may be cached for 30 days. Version 1 of the API was retired in March 2024.
    notes:
      - claim: |
          Standard 套餐每分钟 60 次请求。
        quote: |
          The Standard plan allows 60 requests per minute.
      - claim: |
          批量接口每次最多 50 条地址，只算一次请求。
        quote: |
          The batch endpoint accepts up to 50 addresses per call, and each call counts as one request.
      - claim: |
          超限时返回 429，Retry-After 头给出需等待的秒数。
        quote: |
          the API returns status 429 with a Retry-After header that gives the number of seconds to wait
      - claim: |
          限额按账号而不是按密钥计算。
        quote: |
          Limits apply per account, not per key.
answer: |
  用批量接口，**最快约 1 小时**。Standard 套餐每分钟限 60 次请求，每次批量请求最多带 50 条地址，因此需要 180000 ÷ 50 = 3600 次请求，耗时 3600 ÷ 60 = 60 分钟。[sac49f2]

  遇到 429 时，按 `Retry-After` 响应头给出的秒数等待后再重试：[sac49f2]

  ```python
  import time

  def with_retry(send, max_tries=5):
      for _ in range(max_tries):
          resp = send()
          if resp.status_code != 429:
              return resp
          time.sleep(int(resp.headers["Retry-After"]))
      raise RuntimeError("多次重试后仍被限流")
  ```

  限额按账号计算，多建几个密钥并不能提速。[sac49f2]
