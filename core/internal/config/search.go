package config

// Search says where web searches go.
type Search struct {
	SearXNGURL Address `yaml:"searxng_url"`
}
