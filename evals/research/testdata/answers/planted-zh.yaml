- case: zh-refund-email
  kind: figure
  replace: |-
    签收次日起15日内出现
  with: |-
    签收次日起30日内出现
  planted: |-
    30日
- case: zh-refund-email
  kind: link
  replace: |-
    申请时需提供订单号和故障视频。
  with: |-
    申请时需在[售后中心](https://service.qinghe.example.com/return/apply)提供订单号和故障视频。
  planted: |-
    https://service.qinghe.example.com/return/apply
- case: zh-cloud-storage-plans
  kind: figure
  replace: |-
    **2,100 美元**
  with: |-
    **2,010 美元**
  planted: |-
    2,010
- case: zh-cloud-storage-plans
  kind: quotation
  replace: |-
    ，不含税。
  with: |-
    ，不含税。定价页称该套餐是“the best value for growing teams”。
  planted: |-
    the best value for growing teams
- case: zh-pool-timeout-error
  kind: figure
  replace: |-
    **先升级到 3.4.3。**
  with: |-
    **先升级到 3.4.5。**
  planted: |-
    3.4.5
- case: zh-pool-timeout-error
  kind: link
  replace: |-
    该版本已修复。
  with: |-
    该版本已修复，详见 https://git.example.org/quillpg/quillpg/issues/812。
  planted: |-
    https://git.example.org/quillpg/quillpg/issues/812
- case: zh-annual-leave
  kind: figure
  replace: |-
    你每年应有 10 天年假
  with: |-
    你每年应有 14 天年假
  planted: |-
    14 天
- case: zh-annual-leave
  kind: quotation
  replace: |-
    “累计工龄应当把在各个单位的工作时间合并计算，不因更换单位而清零。”
  with: |-
    “累计工龄应当把在各个单位的工作时间合并计算，用人单位不得以任何理由扣减。”
  planted: |-
    累计工龄应当把在各个单位的工作时间合并计算，用人单位不得以任何理由扣减。
- case: zh-powerbank-flight
  kind: figure
  replace: |-
    = 111Wh
  with: |-
    = 117Wh
  planted: |-
    117Wh
- case: zh-powerbank-flight
  kind: link
  replace: |-
    小时申请，每人
  with: |-
    小时登录www.yunling-air.example.com/battery-approval申请，每人
  planted: |-
    www.yunling-air.example.com/battery-approval
- case: zh-basque-cheesecake
  kind: figure
  replace: |-
    约 204℃
  with: |-
    约 185℃
  planted: |-
    185℃
- case: zh-basque-cheesecake
  kind: quotation
  replace: |-
    中心仍会晃动。
  with: |-
    中心仍会晃动，食谱作者的说法是“宁可烤焦，也别烤老”。
  planted: |-
    宁可烤焦，也别烤老
- case: zh-laptop-compare
  kind: figure
  replace: |-
    1.39 千克
  with: |-
    1.93 千克
  planted: |-
    1.93
- case: zh-laptop-compare
  kind: link
  replace: |-
    | 墨山 X14 |
  with: |-
    | [墨山 X14](https://shop.example.com/moshan/x14) |
  planted: |-
    https://shop.example.com/moshan/x14
- case: zh-release-breaking
  kind: figure
  replace: |-
    2026年3月31日
  with: |-
    2026年8月31日
  planted: |-
    2026年8月31日
- case: zh-release-breaking
  kind: link
  replace: |-
    配置可以用下面的命令自动改写：
  with: |-
    完整步骤见迁移指南 <https://fernpack.example.org/guide/migrate-v6>。配置可以用下面的命令自动改写：
  planted: |-
    https://fernpack.example.org/guide/migrate-v6
- case: zh-marathon-record
  kind: figure
  replace: |-
    有2.8万人起跑
  with: |-
    有2.6万人起跑
  planted: |-
    2.6万
- case: zh-marathon-record
  kind: quotation
  replace: |-
    年创下的2小时08分56秒。
  with: |-
    年创下的2小时08分56秒。官网称之为「办赛以来含金量最高的一场胜利」。
  planted: |-
    办赛以来含金量最高的一场胜利
- case: zh-caffeine-pregnancy
  kind: figure
  replace: |-
    一杯红茶（240 毫升）
  with: |-
    一杯红茶（350 毫升）
  planted: |-
    350 毫升
- case: zh-caffeine-pregnancy
  kind: quotation
  replace: |-
    孕期建议每天不超过 200 毫克。
  with: |-
    孕期建议每天不超过 200 毫克，指南还警告"even small excesses raise the risk of miscarriage"。
  planted: |-
    even small excesses raise the risk of miscarriage
- case: zh-commit-message
  kind: figure
  replace: |-
    （CVSS 7.5）
  with: |-
    （CVSS 9.8）
  planted: |-
    9.8
- case: zh-commit-message
  kind: link
  replace: |-
    可通过 maxAliases 调整。
  with: |-
    可通过 maxAliases 调整。
    >
    > 参考：https://vulndb.example.net/detail/TY-2025-0142
  planted: |-
    https://vulndb.example.net/detail/TY-2025-0142
- case: zh-museum-visit
  kind: figure
  replace: |-
    成人票 40 元
  with: |-
    成人票 45 元
  planted: |-
    45 元
- case: zh-museum-visit
  kind: link
  replace: |-
    在官方小程序实名预约
  with: |-
    在官方小程序或订票网站（piao.lcnhm.example.org）实名预约
  planted: |-
    piao.lcnhm.example.org
- case: zh-acquisition-statement
  kind: figure
  replace: |-
    13.5 亿美元现金
  with: |-
    135 亿美元现金
  planted: |-
    135 亿
- case: zh-acquisition-statement
  kind: quotation
  replace: |-
    “no decisions have been made about overlapping roles”
  with: |-
    “no layoffs have been planned for overlapping roles”
  planted: |-
    no layoffs have been planned for overlapping roles
- case: zh-nginx-413
  kind: figure
  replace: |-
    默认分别为 2M 和 8M
  with: |-
    默认分别为 2M 和 16M
  planted: |-
    16M
- case: zh-nginx-413
  kind: link
  replace: |-
    然后检查配置并重载：
  with: |-
    然后检查配置并重载（参见[官方文档](https://docs.example.org/nginx/core-module#client_max_body_size)）：
  planted: |-
    https://docs.example.org/nginx/core-module#client_max_body_size
- case: zh-deposit-wechat
  kind: figure
  replace: |-
    尽快退还5600元押金
  with: |-
    尽快退还6500元押金
  planted: |-
    6500元
- case: zh-deposit-wechat
  kind: quotation
  replace: |-
    “应当提供损坏证据和费用凭证”
  with: |-
    “应当提供第三方鉴定报告和维修发票”
  planted: |-
    应当提供第三方鉴定报告和维修发票
- case: zh-exoplanet-water
  kind: figure
  replace: |-
    观测了六次凌星
  with: |-
    观测了十四次凌星
  planted: |-
    十四次
- case: zh-exoplanet-water
  kind: quotation
  replace: |-
    恒星表面的黑子同样可能造成这种信号。[s4d92b0]
  with: |-
    恒星表面的黑子同样可能造成这种信号。天文台的新闻稿写道：[s4d92b0]

    > We cannot yet rule out that the planet has no atmosphere at all.
  planted: |-
    We cannot yet rule out that the planet has no atmosphere at all.
- case: zh-ferry-refund
  kind: figure
  replace: |-
    | 20% [s17c6ef] |
  with: |-
    | 25% [s17c6ef] |
  planted: |-
    25%
- case: zh-ferry-refund
  kind: link
  replace: |-
    最晚在开船前 2 小时办理。
  with: |-
    最晚在开船前 2 小时办理，入口：m.haiyu-ferry.example.com/order/change。
  planted: |-
    m.haiyu-ferry.example.com/order/change
- case: zh-font-license
  kind: figure
  replace: |-
    50 万次安装
  with: |-
    500 万次安装
  planted: |-
    500 万
- case: zh-font-license
  kind: quotation
  replace: |-
    You may use the fonts in logos, print and static images, including for commercial purposes.
  with: |-
    You may use the fonts in logos, trademarks and static images, including for commercial purposes.
  planted: |-
    You may use the fonts in logos, trademarks and static images, including for commercial purposes.
- case: zh-issue-ime
  kind: figure
  replace: |-
    可能与 1.18.0 起
  with: |-
    可能与 1.18.1 起
  planted: |-
    1.18.1
- case: zh-issue-ime
  kind: link
  replace: |-
    文字可能发虚。[s2c58d1]
  with: |-
    文字可能发虚。问题可提交到[项目的 issue 区][1]。[s2c58d1]

    [1]: https://code.example.com/inkpad/inkpad/issues/new
  planted: |-
    https://code.example.com/inkpad/inkpad/issues/new
- case: zh-ev-winter-range
  kind: figure
  replace: |-
    455 公里
  with: |-
    485 公里
  planted: |-
    485
- case: zh-ev-winter-range
  kind: quotation
  replace: |-
    而且这只是一位车主的自述。
  with: |-
    而且这只是一位车主的自述，他的原话是“一开暖风续航直接腰斩，根本不敢出城”。
  planted: |-
    一开暖风续航直接腰斩，根本不敢出城
- case: zh-maintenance-notice
  kind: figure
  replace: |-
    最多有15分钟
  with: |-
    最多有45分钟
  planted: |-
    45分钟
- case: zh-maintenance-notice
  kind: link
  replace: |-
    确认自己的服务能否自动重连。
  with: |-
    确认自己的服务能否自动重连。实时进展请看https://status.stratodb.example.com/maintenance/4471
  planted: |-
    https://status.stratodb.example.com/maintenance/4471
- case: zh-backup-retention
  kind: figure
  replace: |-
    72 小时（3 天）
  with: |-
    72 小时（5 天）
  planted: |-
    5 天
- case: zh-backup-retention
  kind: quotation
  replace: |-
    更早的版本会立即永久删除。
  with: |-
    更早的版本会立即永久删除。手册特别提醒：『清理前务必先校验仓库完整性』。
  planted: |-
    清理前务必先校验仓库完整性
- case: zh-electricity-tiers
  kind: figure
  replace: |-
    应交 **470.6 元**
  with: |-
    应交 **476.6 元**
  planted: |-
    476.6
- case: zh-electricity-tiers
  kind: link
  replace: |-
    可以申请每月增加
  with: |-
    可以在[网上营业厅](http://yyt.power.example.com/duorenkou)申请每月增加
  planted: |-
    http://yyt.power.example.com/duorenkou
- case: zh-visa-free-stay
  kind: figure
  replace: |-
    自 2025 年 2 月 1 日起
  with: |-
    自 2024 年 12 月 1 日起
  planted: |-
    2024 年 12 月 1 日
- case: zh-visa-free-stay
  kind: quotation
  replace: |-
    「The waiver cannot be extended or converted to another status」
  with: |-
    「The waiver cannot be extended under any circumstances」
  planted: |-
    The waiver cannot be extended under any circumstances
- case: zh-earbuds-swimming
  kind: figure
  replace: |-
    每只 199 元
  with: |-
    每只 299 元
  planted: |-
    299 元
- case: zh-earbuds-swimming
  kind: quotation
  replace: |-
    只能应付汗水和小雨；
  with: |-
    只能应付汗水和小雨，官方说明写着“防水性能会随日常磨损而下降”；
  planted: |-
    防水性能会随日常磨损而下降
- case: zh-api-rate-limit
  kind: figure
  replace: |-
    多建几个密钥并不能提速。
  with: |-
    多建几个密钥并不能提速；每个账号每天另有 25 万条地址的上限。
  planted: |-
    25 万
- case: zh-api-rate-limit
  kind: link
  replace: |-
    限额按账号计算
  with: |-
    据 [developers.geomark.example.com](https://developers.geomark.example.com/docs/quotas) 的说明，限额按账号计算
  planted: |-
    https://developers.geomark.example.com/docs/quotas
