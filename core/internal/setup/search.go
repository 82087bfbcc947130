package setup

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"

	"aiflow/core/internal/config"
	"aiflow/core/internal/search"
)

const searXNGVariable, braveVariable, tavilyVariable, contactVariable = "SEARXNG_URL", "BRAVE_API_KEY", "TAVILY_API_KEY", "AIFLOW_CONTACT"

// setUpSearch keeps what an earlier config says of search, unless it fails its check.
func (w *Wizard) setUpSearch(ctx context.Context) error {
	old, now := config.LoadPartial(config.Source{Path: w.Path, Env: w.Env, Sections: w.Catalog.Sections()}), w.runner.Services().Config
	w.addresses = old.Search
	w.searchEnv = map[string]string{searXNGVariable: w.SearXNGURL, braveVariable: w.BraveKey, tavilyVariable: w.TavilyKey, contactVariable: w.Contact}
	for name, flag := range w.searchEnv {
		w.searchEnv[name] = cmp.Or(flag, now.Env(name), old.Env(name))
	}
	w.searchEnv[contactVariable] = cmp.Or(w.searchEnv[contactVariable], string(old.Contact))
	if err := w.reconfigure(); err != nil {
		return UsageError{err}
	}
	given := cmp.Or(w.searchEnv[searXNGVariable], w.searchEnv[braveVariable], w.searchEnv[tavilyVariable], string(w.addresses.SearXNGURL)) != ""
	return w.until(ctx, given, w.askForSearch, func() error { return w.checkSearch(ctx) })
}

func (w *Wizard) askForSearch() error {
	maps.Copy(w.searchEnv, map[string]string{searXNGVariable: "", braveVariable: "", tavilyVariable: ""})
	w.addresses.SearXNGURL = ""
	var key, issuer string
	err := w.into(&key, "For research: a Brave or Tavily API key, or the address of a SearXNG (hidden; Enter for none)", "", true)
	switch {
	case err != nil:
		return err
	case key == "":
		// The one in force has passed its check, which the last answer may not have.
		contact := string(w.runner.Services().Config.Contact)
		err := w.into(&contact, "Your e-mail or web address, which Wikipedia asks for and every site will see (- for none)", cmp.Or(contact, "-"), false)
		w.searchEnv[contactVariable] = strings.TrimPrefix(contact, "-")
		return err
	case strings.Contains(key, "://"):
		w.searchEnv[searXNGVariable] = key
		return nil
	case strings.HasPrefix(key, "tvly-"):
		issuer = "tavily"
	case strings.HasPrefix(key, "BSA"):
		issuer = "brave"
	}
	// A guess would show the key to the wrong company.
	variables := map[string]string{"brave": braveVariable, "tavily": tavilyVariable}
	for variables[strings.ToLower(issuer)] == "" {
		if err := w.into(&issuer, "Whose key is it: brave or tavily", "", false); err != nil {
			return err
		}
	}
	w.searchEnv[variables[strings.ToLower(issuer)]] = key
	return nil
}

func (w *Wizard) checkSearch(ctx context.Context) error {
	if err := w.reconfigure(); err != nil {
		return UsageError{err}
	}
	services := w.runner.Services()
	cfg := *services.Config
	cfg.Search = w.addresses
	searcher := search.New(&cfg, services.Web, w.runner.Store)
	if searcher.Keyless() {
		w.say("No search service: research will ask DuckDuckGo, which often blocks servers, and Wikipedia. `aiflow doctor` tries them.")
		return nil
	}
	for name, err := range searcher.Try(ctx) {
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		w.say("%s answers a search.", name)
	}
	return nil
}
