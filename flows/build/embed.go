package build

import (
	"context"
	"fmt"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/flows/internal/codegraph"
	"aiflow/flows/internal/git"
)

const (
	batchTexts = 64
	// mostPassages is about 400,000 lines. Their vectors fit in the cache together.
	mostPassages = 20_000
)

// similarities returns how near each source file's nearest passage is to the task.
// Vectors are cached as they arrive, so a run that fails leaves less for the next.
func similarities(ctx context.Context, task string, view git.View) (map[string]float64, error) {
	total := 0
	err := view.Walk(ctx, func(path string, data []byte) error {
		if total += len(codegraph.Passages(path, data)); total > mostPassages {
			return fmt.Errorf("there are over %d passages to embed: give a smaller folder as --repo", mostPassages)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	dir, err := flow.Folder(ctx, "vectors")
	if err != nil {
		return nil, err
	}
	c := comparison{cache: vectorCache{dir, agent.EmbeddingModel(ctx)}, nearest: map[string]float64{}}
	defer c.cache.trim(cacheBytes)
	vectors, err := agent.Embed(ctx, []string{task})
	if err != nil {
		return nil, err
	}
	c.task = vectors[0]
	err = view.Walk(ctx, func(path string, data []byte) error {
		for _, text := range codegraph.Passages(path, data) {
			if err := c.add(ctx, path, text); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = c.flush(ctx)
	}
	if err != nil {
		return nil, err
	}
	return c.nearest, nil
}

// A comparison holds one batch of passages at a time.
type comparison struct {
	cache        vectorCache
	task         []float32
	nearest      map[string]float64
	paths, texts []string
}

func (c *comparison) add(ctx context.Context, path, text string) error {
	if vector, ok := c.cache.get(text, len(c.task)); ok {
		c.compare(path, vector)
		return nil
	}
	if c.paths, c.texts = append(c.paths, path), append(c.texts, text); len(c.texts) < batchTexts {
		return nil
	}
	return c.flush(ctx)
}

func (c *comparison) flush(ctx context.Context) error {
	vectors, err := agent.Embed(ctx, c.texts)
	if err != nil {
		return err
	}
	for i, vector := range vectors {
		if len(vector) != len(c.task) {
			return fmt.Errorf("the model returned vectors of different lengths, %d and %d", len(c.task), len(vector))
		}
		if err := c.cache.put(c.texts[i], vector); err != nil {
			return fmt.Errorf("cache a vector: %w", err)
		}
		c.compare(c.paths[i], vector)
	}
	c.paths, c.texts = nil, nil
	return nil
}

func (c *comparison) compare(path string, vector []float32) {
	cosine := 0.0
	for i, x := range vector {
		cosine += float64(x * c.task[i])
	}
	if best, ok := c.nearest[path]; !ok || cosine > best {
		c.nearest[path] = cosine
	}
}
