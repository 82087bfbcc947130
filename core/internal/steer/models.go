package steer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/internal/config"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/runner"
	"aiflow/core/text/lazy"
)

const transcriptionKey = "transcription_model"

func modelSettings(s *runner.Services) []setting {
	cfg := s.Config
	var settings []setting
	for _, model := range cfg.ModelSettings() {
		values := func(context.Context) ([]flow.Value, error) {
			usual := cmp.Or(cfg.Model, s.Models.DefaultModel())
			if model.Key == transcriptionKey {
				usual = s.Models.Transcriber(usual)
			}
			name := cmp.Or(*model.Value, usual, "none")
			return []flow.Value{{Text: name, From: cfg.Origin(model.Key, model.Variables...)}}, nil
		}
		settings = append(settings, setting{isModel: true, Setting: flow.Setting{Name: model.Key, Key: model.Key, Values: values}})
	}
	return settings
}

// No part is empty or starts with a dot, so a name is neither an address nor a way up a path.
var modelName = lazy.Regexp(`^[\w@~][\w.:@+-]*(?:/[\w@~][\w.:@+-]*)*$`)

func checkModel(configured *provider.Router, stored config.StoredValue) error {
	const longestName = 200
	model := stored.Value
	if len(model) > longestName || !modelName().MatchString(model) {
		return errors.New("a model is a name such as gpt-5.4-mini or PROVIDER/NAME; a server's address belongs in the config")
	}
	switch server := configured.Provider(model); {
	case server != stored.Server:
		return fmt.Errorf("%s was chosen at the provider %s, and no longer goes there", model, stored.Server)
	case server == "":
		return provider.ErrNoModel
	case stored.Remote:
		return configured.CheckRemote(model)
	}
	return nil
}

// vetModel adds to checkModel what needs the model's server. It returns the price in words.
func vetModel(ctx context.Context, configured *provider.Router, key string, stored config.StoredValue) (string, error) {
	if err := checkModel(configured, stored); err != nil {
		return "", err
	}
	model := stored.Value
	switch price := configured.ProbedPrice(ctx, model); {
	case price.Guessed && stored.Remote && !configured.Names(model):
		return "", fmt.Errorf("%s has no known price, so the dollar caps might not hold: check its name, or give it a price in the config", model)
	case price.Guessed:
		return provider.PriceAdvice(model, price), nil
	case price.PerMinute > 0 && key != transcriptionKey:
		return "", fmt.Errorf("%s is priced by the minute, so it can only be the %s", model, transcriptionKey)
	case price.PerMinute > 0:
		return fmt.Sprintf("It runs at %s, for $%g a minute.", stored.Server, price.PerMinute), nil
	case price.Free():
		return "It runs at " + stored.Server + ", at no cost.", nil
	default:
		return fmt.Sprintf("It runs at %s, for $%g in and $%g out per million tokens.", stored.Server, price.Input, price.Output), nil
	}
}

// unaffected names what keeps another model when a setting changes.
func unaffected(cfg *config.Config, key string) []string {
	var kept []string
	for _, model := range cfg.ModelSettings() {
		if key == "model" && model.Key != key && model.Key != transcriptionKey && *model.Value != "" {
			kept = append(kept, model.Key+" is still "+*model.Value)
		}
	}
	for _, agent := range slices.Sorted(maps.Keys(cfg.Agents)) {
		kept = append(kept, "agents."+agent+" is still "+cfg.Agents[agent])
	}
	if len(kept) == 0 {
		return nil
	}
	return []string{strings.Join(kept, "; ")}
}
