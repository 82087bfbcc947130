// Package provider calls language models.
//
// A Router picks the server for a model, fits the request to its context,
// retries, and falls back to the next model. It asks a Meter before every
// request that it sends, so no retry escapes the budget. An adapter translates
// one API. What a model's refusals show of its quirks is kept in its modelState.
//
// # Routing
//
// OpenAI is called through the Responses API, or through chat completions at another
// address. Anthropic is called through Messages, and Gemini and all others through chat
// completions.
//
// A model is ID or PROVIDER/ID. The prefix counts only if that provider is configured,
// which ollama and claude-cli always are. Any other id goes whole to the first of: the
// OPENAI_* server, the providers in the config by name, and the built-in providers that
// have a key. There are two refinements:
//
//   - If that first provider serves only its own models, an id that starts with gpt-,
//     claude-, gemini- or deepseek- goes to its maker, given a key.
//   - When OPENAI_BASE_URL names a server other than OpenAI, "openai/" stays in the id, so
//     openai/gpt-oss-20b works there.
//
// A model that was given up on has a cooldown of a minute, or of its Retry-After up to ten.
// Meanwhile calls try the fallbacks first, and it last. A failure that concerns one
// request, such as a content filter, starts no cooldown.
//
// # Reasoning
//
// A reply starts with an output cap of 8,000 tokens: 16,000 at medium effort, 25,000 at
// high and 50,000 at xhigh. Older Claude models get a quarter of that to think in. All of
// it is reserved, and is charged if the process dies, so package guardrails trims it. The
// database remembers each of the following for the model, for 14 days:
//
//   - A reply that is cut off while the model reasons is requested again with three times
//     the cap, up to 128,000 tokens. If the budget has no more, the error says so. If the
//     model has no more, it is asked once not to reason.
//   - If the budget has less left than half of what the model has needed, the model is
//     asked not to reason.
//   - If the server refuses the cap and names its limit, as Groq does for a minute's
//     tokens, the cap is lowered.
//   - If the server counts reasoning outside the cap, that is recorded, and later requests
//     reserve twice as much beside the cap. xAI gets this from the start. Elsewhere, the
//     first such reply can exceed a spending cap by its reasoning.
//
// # Streaming
//
// Every call is streamed, so a reply may take as long as the run has time, and
// limits.call_timeout bounds only silence. A server that ignores or refuses the request to
// stream works too, if its whole reply comes within that time.
//
// A reply that ends without the model's own end, or that its server marks as aborted, is a
// failed call, and none of it is used. Without usage from the server, a request is charged
// as an estimate:
//
//   - Nothing, if it was refused or answered with a web page; or if, within 20 s and before
//     any reply, it lost its connection or got a gateway's 504.
//   - Its prompt, if it got no reply before a timeout, a later 504 or a cancellation; plus
//     100 tokens a second on a server that is known not to stream.
//   - Its prompt, a token for every three bytes written, and 100 tokens a second until the
//     first byte for hidden reasoning, if it broke off or ended with no usage. A local server
//     hides none.
//   - Its whole reservation, if it was in flight when the process died.
//
// # Caching
//
// A conversation grows only at its end, so each request finds the previous one in the
// provider's cache.
//
//   - Anthropic gets four cache marks: the tools, the system prompt, the end of the last
//     request and the end of this one. Claude behind OpenRouter or another gateway gets the
//     last three. A lone question without tools is not marked, since nothing would read it.
//   - An agent may not use tools in its last turn. OpenAI, Azure, Gemini and DeepSeek are
//     still sent them, with a ban, so that the prefix stays the same. A ban would cost
//     Claude its cache, so it gets one only if it calls a tool regardless. Ollama gets
//     them with the answer's schema as the reply's format, which it enforces. Other chat
//     servers may ignore a ban, and get no tools.
//   - An answer's schema is sent once, as a tool or as the reply's format. It also goes
//     into the prompt for a model that would not see it there: any but GPT, Claude and
//     Gemini, and one that has ignored the format.
//   - The system prompt ends with the date, and never the time.
//   - The Responses API is used with "store: false". Reasoning travels encrypted in the
//     history.
//
// # Differences between servers
//
// When a server refuses part of a request, the request is changed and sent again at once.
// The change is remembered for that server and model until the process ends. What is
// refused, and what is sent instead:
//
//   - The name of the output cap: the other name. OpenAI and Azure get
//     max_completion_tokens first, and others max_tokens.
//   - json_schema: json_object, then only the schema in the prompt.
//   - Chat completions, with an error that names /v1/responses: the Responses API, unless
//     the config sets api or the server lacks it.
//   - Streaming, or stream_options: "stream: false", or no options.
//   - A reasoning effort: the nearest one, then none.
//   - Tools while reasoning is on: "reasoning_effort: none".
//   - Tools altogether: the tools described in the prompt, with calls read from the text.
//   - Past tool calls with no tool on offer: the tools with a ban, then those calls as
//     text.
//   - A ban on tools, cache marks, or the model's own earlier reasoning: none.
//   - A past call without reasoning or a signature: a placeholder.
//   - A system message: its text in the first user message.
//
// Reasoning and signatures go back unchanged, and only to the server, API and model that
// wrote them. If a server refuses them because the conversation has changed, that request
// is sent again without them. <think> blocks are removed from answers, and empty or
// repeated call ids are replaced.
//
// # Tool calls in the text
//
// A server that cannot parse a model's tool call leaves it in the text. Such a call is run
// if it names a tool on offer. Otherwise the model is asked again, and the markup is never
// delivered. These forms are read:
//
//   - Hermes, Qwen and GLM: <tool_call> around JSON, <function=…><parameter=…> or
//     <arg_key>; and <tools>.
//   - Mistral, LM Studio's default and MiniMax: [TOOL_CALLS], [TOOL_REQUEST] and <invoke
//     name=…>.
//   - Llama and LFM: bare JSON, <|python_tag|> and [tool(name="value")].
//   - Gemma, gpt-oss, Kimi and DeepSeek: call:tool{…}, Harmony channels and call tokens.
//
// Markup that an answer only quotes stays text: in a block quote, in inline code within a
// sentence, or in a code block with words before and after it. Bare JSON in a code block
// always runs, since small models write their calls that way.
//
// When a finished reply has only reasoning, a call at its end counts, and so does reasoning
// that is nothing but JSON. Prose there is never taken for an answer.
//
// # Local servers
//
// A server is local, and its models are free, if it is on a loopback, private or Tailscale
// address and identifies itself. Its /v1/models is read, and then:
//
//   - Ollama answers /api/version, and /api/show for a model that is not in its cloud. The
//     context size comes from /api/ps, after having the model loaded. Each request
//     carries the model's own temperature and top_p, which /v1 would otherwise set to 1.
//   - llama.cpp answers /props, which has the context size.
//   - LM Studio answers /api/v0/models, which has the size once the model is loaded.
//   - vLLM shows itself, and the size, in the model's entry in /v1/models.
//
// These probes get 3 s, not counting the load. They are repeated after five minutes, or at
// the next request if the server was down. Hosted providers are not probed.
//
// A local model's reply is ended once its last 2,000 bytes or more are one passage three or more
// times over. The passage is kept once, and an agent that finds no answer in that asks again.
//
// # Fitting the context
//
// Sizes are estimates, about 0.3 tokens a byte for prose, corrected by the server's counts.
// The history and other models keep the full text.
//
//  1. When a prompt leaves less than a quarter of the context for the reply (or the output
//     cap, if that is smaller), the oldest tool results are replaced by a notice until half
//     of the prompt's room is free. Results that the model has not read yet stay.
//  2. The output cap is lowered to what is left.
//  3. If that is under an eighth of the context (1,000 tokens at most), nothing is sent.
//     The next model is tried, and failing that the agent shortens the unread results.
//
// Ollama and LM Studio silently truncate a prompt that is too long. A reply is not used if
// its usage shows that: the count fills the context, or is lower than the text allows.
// Behind a gateway, this is how the size is learned. It is kept for an hour, and a digest
// or a review starts over with less. A count that may be innocent, because it is a power of
// two by chance or leaves out cached tokens, is checked by sending the prompt once more.
//
// # claude-cli
//
// Each request starts "claude -p" in a new empty folder, with its own tools, hooks, MCP
// servers, @file mentions and retries off. An agent's tools are described in the prompt,
// and aiflow runs them. A conversation's first request reserves 8,000 more tokens for the
// text that the program adds.
//
// The program sees only PATH, HOME, USER, LANG, TMPDIR, XDG_CONFIG_HOME, CLAUDE_CONFIG_DIR,
// CLAUDE_CODE_OAUTH_TOKEN, HTTPS_PROXY, NO_PROXY and NODE_EXTRA_CA_CERTS. Of those, a .env
// in the working folder can supply only the token.
//
// # Prices
//
// A call reserves its worst case as if all its input were written to the cache. With the
// user's own provider key behind OpenRouter, the charge is OpenRouter's fee plus the
// provider's.
//
//   - A model is priced by who serves it. The table has OpenAI, Azure, Anthropic, Gemini,
//     DeepSeek, xAI, Mistral, OpenRouter, Groq, Cerebras, Cohere, Fireworks, MiniMax,
//     Moonshot, Novita, Perplexity, Together, Voyage and Z.ai. A provider from the config
//     is recognised by its address.
//   - Behind a gateway, an id such as gpt-5.4-mini gets its maker's price, and
//     groq/openai/gpt-oss-120b that seller's.
//   - Dated snapshots, such as gpt-5-mini-2025-08-07, match. Similar names do not.
//   - A long-context rate applies once a prompt passes its threshold. Where a price varies
//     by the hour or a change is announced, the highest is taken.
//   - Models that are listed as free, or with a fee for each request, are left out, so they
//     count as unknown.
//   - claude-cli's aliases haiku, sonnet, opus and fable reserve at the highest price of
//     their line's last three versions.
package provider
