# Model-labelled messages in English.
hello: {say: "hi! what can you do?", want: [answer]}
fact: {say: "what does HTTP status 404 mean", want: [answer]}
thanks: {say: "Great, thanks!", want: [thanks]}
vague: {say: "change it", want: [question]}
spend: {say: "how much have you cost me this week?", want: [answer]}
recent: {say: "what changed in the latest Go release?", want: ["research Go"]}
deep: {say: "do a really thorough dig into whether heat pumps pay off in old houses, with sources", want: ["research heat pump"]}
and-mysql:
  before: ["look up how the current PostgreSQL release handles logical replication"]
  say: "and what about MySQL?"
  want: ["research MySQL replication"]
link: {say: "https://blog.example/2026/wal-mode", want: ["summarize https://blog.example/2026/wal-mode"]}
tldr: {say: "tl;dr of https://blog.example/long-post pls", want: ["summarize https://blog.example/long-post"]}
digest: {say: "anything new in my feeds?", want: [digest]}
digest-three: {say: "give me a digest, just 3 items", want: ["digest --max-items 3"]}
two-wishes: {digest: true, reply: true, say: "less Apple stuff, and nothing from reddit", want: ["less Apple + mute from:reddit|site:reddit"]}
item: {digest: true, reply: true, say: "what else is known about the second one?", want: ["follow-up RUN second|2"]}
more: {say: "I'd like to see more about astronomy", want: ["more astronomy"]}
mute: {say: "never show me anything that mentions NFTs again", want: ["mute NFT"]}
unmute: {say: "you can stop hiding crypto", want: ["unmute crypto"]}
subscribe: {say: "follow https://jvns.example/atom.xml for me", want: ["feeds add https://jvns.example/atom.xml"]}
unsubscribe: {say: "unsubscribe from Daily Wire Desk", want: ["feeds remove Daily Wire Desk"]}
opml:
  say: "import these subscriptions"
  file: '<opml version="2.0"><body><outline xmlUrl="https://a.example/feed"/></body></opml>'
  want: ["feeds add --file"]
broken-feeds: {say: "test all my feeds now, I think one is dead", want: ["feeds check"]}
digest-time: {say: "move my daily digest to 6:45 in the morning", want: ["set time 06:45|6:45"]}
model: {say: "use gpt-5.4 as the smart model from now on", want: ["set smart_model gpt-5.4"]}
undo: {say: "oops, take back that last settings change", want: [undo]}
schedule: {say: "every weekday at 8, research what is new in SQLite", want: ["schedule add * weekdays|weekday|mon-fri|1-5 8am|8 research SQLite"]}
remind: {say: "remind me tomorrow at 9 to call the dentist", want: ["remind tomorrow 9am|9 dentist"]}
pause: {schedule: true, say: "put the evening schedule on hold while I'm away", want: ["schedule pause evening"]}
search: {say: "what was that article last week about Europa?", want: ["search Europa", "search --since 14d|d|w|h Europa"]}
review: {say: "can you look over https://github.com/octo/app/pull/12", want: ["review https://github.com/octo/app/pull/12"]}
review-post: {say: "review https://github.com/octo/app/pull/12 and put the comments on the PR", want: ["review --post https://github.com/octo/app/pull/12"]}
build: {say: "in my repo shop, add a --verbose flag to the CLI", want: ["build shop verbose", "build --alias shop verbose"]}
contract: {say: "when does this end?", file: "The lease begins on 1 March 2025 and ends on 28 February 2027.", want: [read]}
shorter:
  page: "The harbour ferry will run every twenty minutes from May. Tickets stay at the same price, and bicycles travel free."
  reply: true
  say: "make that shorter and in German"
  want: [read]
