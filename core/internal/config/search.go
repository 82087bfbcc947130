package config

// Search says where web searches go. SEARXNG_URL beats SearXNGURL. The other
// addresses replace a service's own, as for a proxy or a Wikipedia in another
// language. They have no variables, so a stranger's .env cannot redirect a key.
type Search struct {
	SearXNGURL    Address `yaml:"searxng_url,omitempty"`
	BraveURL      Address `yaml:"brave_url,omitempty"`
	TavilyURL     Address `yaml:"tavily_url,omitempty"`
	DuckDuckGoURL Address `yaml:"duckduckgo_url,omitempty"`
	WikipediaURL  Address `yaml:"wikipedia_url,omitempty"`
}
