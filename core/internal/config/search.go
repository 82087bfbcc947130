package config

// Search says where web searches go. SEARXNG_URL beats SearXNGURL. The other
// addresses replace a service's own, as for a proxy or a Wikipedia in another
// language. They have no variables, so a stranger's .env cannot redirect a key.
type Search struct {
	SearXNGURL    Address `yaml:"searxng_url"`
	BraveURL      Address `yaml:"brave_url"`
	TavilyURL     Address `yaml:"tavily_url"`
	DuckDuckGoURL Address `yaml:"duckduckgo_url"`
	WikipediaURL  Address `yaml:"wikipedia_url"`
}
