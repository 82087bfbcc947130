package provider

// priceTable holds list prices as of 2026-08-21, from Pydantic's genai-prices
// (github.com/pydantic/genai-prices, MIT licence). Where that lists a coming
// change, the later price is taken; where it lists hours, the peak price.
var priceTable = []struct {
	vendor, id string
	price      Price
}{
	{"openai", "gpt-4o", Price{Input: 2.5, Output: 10, Cached: 1.25}},
	{"openai", "gpt-4o-mini", Price{Input: 0.15, Output: 0.6, Cached: 0.075}},
	{"openai", "gpt-4.1", Price{Input: 2, Output: 8, Cached: 0.5}},
	{"openai", "gpt-4.1-mini", Price{Input: 0.4, Output: 1.6, Cached: 0.1}},
	{"openai", "gpt-4.1-nano", Price{Input: 0.1, Output: 0.4, Cached: 0.025}},
	{"openai", "gpt-5", Price{Input: 1.25, Output: 10, Cached: 0.125}},
	{"openai", "gpt-5-mini", Price{Input: 0.25, Output: 2, Cached: 0.025}},
	{"openai", "gpt-5-nano", Price{Input: 0.05, Output: 0.4, Cached: 0.005}},
	{"openai", "gpt-5.1", Price{Input: 1.25, Output: 10, Cached: 0.125}},
	{"openai", "gpt-5.2", Price{Input: 1.75, Output: 14, Cached: 0.175}},
	{"openai", "gpt-5.4", Price{Input: 2.5, Output: 15, Cached: 0.25, long: longRate{272000, 5, 22.5, 0.5}}},
	{"openai", "gpt-5.4-mini", Price{Input: 0.75, Output: 4.5, Cached: 0.075}},
	{"openai", "gpt-5.4-nano", Price{Input: 0.2, Output: 1.25, Cached: 0.02}},
	{"openai", "gpt-5.5", Price{Input: 5, Output: 30, Cached: 0.5}},
	{"openai", "gpt-5.6-luna", Price{Input: 0.2, Output: 1.2, Cached: 0.02, CacheWrite: 0.25, long: longRate{272000, 0.4, 1.8, 0.04}}},
	{"openai", "gpt-5.6-terra", Price{Input: 2, Output: 12, Cached: 0.2, CacheWrite: 2.5, long: longRate{272000, 4, 18, 0.4}}},
	{"openai", "gpt-5.6-sol", Price{Input: 5, Output: 30, Cached: 0.5, CacheWrite: 6.25, long: longRate{272000, 10, 45, 1}}},
	{"openai", "text-embedding-3-small", Price{Input: 0.02}},
	{"openai", "text-embedding-3-large", Price{Input: 0.13}},
	{"openai", "o3", Price{Input: 2, Output: 8, Cached: 0.5}},
	{"openai", "o3-mini", Price{Input: 1.1, Output: 4.4, Cached: 0.55}},
	{"openai", "o4-mini", Price{Input: 1.1, Output: 4.4, Cached: 0.275}},

	{"anthropic", "claude-haiku-4-5", Price{Input: 1, Output: 5, Cached: 0.1, CacheWrite: 1.25}},
	{"anthropic", "claude-sonnet-4-5", Price{Input: 3, Output: 15, Cached: 0.3, CacheWrite: 3.75, long: longRate{200000, 6, 22.5, 0.6}}},
	{"anthropic", "claude-sonnet-4-6", Price{Input: 3, Output: 15, Cached: 0.3, CacheWrite: 3.75}},
	{"anthropic", "claude-sonnet-5", Price{Input: 3, Output: 15, Cached: 0.3, CacheWrite: 3.75}},
	{"anthropic", "claude-opus-4-5", Price{Input: 5, Output: 25, Cached: 0.5, CacheWrite: 6.25}},
	{"anthropic", "claude-opus-4-6", Price{Input: 5, Output: 25, Cached: 0.5, CacheWrite: 6.25}},
	{"anthropic", "claude-opus-4-7", Price{Input: 5, Output: 25, Cached: 0.5, CacheWrite: 6.25}},
	{"anthropic", "claude-opus-4-8", Price{Input: 5, Output: 25, Cached: 0.5, CacheWrite: 6.25}},
	{"anthropic", "claude-opus-5", Price{Input: 5, Output: 25, Cached: 0.5, CacheWrite: 6.25}},
	{"anthropic", "claude-fable-5", Price{Input: 10, Output: 50, Cached: 1, CacheWrite: 12.5}},

	{"google", "gemini-2.5-flash", Price{Input: 0.3, Output: 2.5, Cached: 0.03}},
	{"google", "gemini-2.5-flash-lite", Price{Input: 0.1, Output: 0.4, Cached: 0.01}},
	{"google", "gemini-2.5-pro", Price{Input: 1.25, Output: 10, Cached: 0.125, long: longRate{200000, 2.5, 15, 0.25}}},
	{"google", "gemini-3-flash-preview", Price{Input: 0.5, Output: 3, Cached: 0.05}},
	{"google", "gemini-3.1-flash-lite", Price{Input: 0.25, Output: 1.5, Cached: 0.025}},
	{"google", "gemini-3.1-pro-preview", Price{Input: 2, Output: 12, Cached: 0.2, long: longRate{200000, 4, 18, 0.4}}},
	{"google", "gemini-3.5-flash", Price{Input: 1.5, Output: 9, Cached: 0.15}},
	{"google", "gemini-3.5-flash-lite", Price{Input: 0.3, Output: 2.5, Cached: 0.03}},
	{"google", "gemini-3.6-flash", Price{Input: 1.5, Output: 7.5, Cached: 0.15}},
	{"google", "gemini-3.7-flash", Price{Input: 1.5, Output: 7.5, Cached: 0.15}},

	{"deepseek", "deepseek-chat", Price{Input: 0.27, Output: 1.1, Cached: 0.07}},
	{"deepseek", "deepseek-reasoner", Price{Input: 0.55, Output: 2.19, Cached: 0.14}},
	{"deepseek", "deepseek-v4-flash", Price{Input: 0.14, Output: 0.28, Cached: 0.0028}},
	{"deepseek", "deepseek-v4-pro", Price{Input: 0.435, Output: 0.87, Cached: 0.003625}},

	{"groq", "llama-3.1-8b-instant", Price{Input: 0.05, Output: 0.08}},
	{"groq", "llama-3.3-70b-versatile", Price{Input: 0.59, Output: 0.79}},
	{"groq", "openai/gpt-oss-20b", Price{Input: 0.075, Output: 0.3, Cached: 0.0375}},
	{"groq", "openai/gpt-oss-120b", Price{Input: 0.15, Output: 0.6, Cached: 0.075}},
	{"groq", "qwen/qwen3-32b", Price{Input: 0.29, Output: 0.59}},
}
