package config

import (
	"reflect"
	"strings"
	"testing"
)

func digestOf(t *testing.T, yaml string) (*Config, *section) {
	t.Helper()
	c, s := mustLoad(t, yaml, ""), new(section)
	if err := c.Section("digest", s.fields()); err != nil {
		t.Fatal(err)
	}
	return c, s
}

func TestAColonInsideAWordEndsNoKey(t *testing.T) {
	c, s := digestOf(t, `digest: {feeds: [http://127.0.0.1:8080/feed, "http://[::1]:80/a:b", http://a.example:1/?t=07:30], topic: std::map}
agents: {scout: ollama/qwen3:8b, "lead":ollama/b:1, critic:"c"}
prices: {ollama/qwen3:8b: {input: 1, output: 2}}
limits: {day_cost:2, run_cost:0.5}`)
	got := []any{s.Feeds, s.Topic, c.Agents, c.Prices["ollama/qwen3:8b"].Output, c.Limits.DayCost, c.Limits.RunCost}
	want := []any{
		[]string{"http://127.0.0.1:8080/feed", "http://[::1]:80/a:b", "http://a.example:1/?t=07:30"}, "std::map",
		map[string]string{"scout": "ollama/qwen3:8b", "lead": "ollama/b:1", "critic": "c"}, 2.0, 2.0, 0.5,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAConfigPastedFromAPageOrAChat(t *testing.T) {
	const yaml = "model: a # mine\nlimits: {day_cost: 2, run_cost: 0.5}\ndigest:\n  topic: \"b\"\n  feeds:\n    - https://example.org/a\n"
	for name, pasted := range map[string]string{
		"a no-break space after a key":  strings.ReplaceAll(yaml, ": ", ":\u00a0"),
		"before the colon":              strings.Replace(yaml, "model:", "model\u00a0:", 1),
		"at the end of each line":       strings.ReplaceAll(yaml, "\n", "\u00a0\n"),
		"in place of every space":       strings.ReplaceAll(yaml, " ", "\u00a0"),
		"a fence":                       "```yaml\n" + yaml + "```\n",
		"a fence, and Windows's ending": strings.ReplaceAll("```\n"+yaml+"```", "\n", "\r\n"),
	} {
		c, s := digestOf(t, pasted)
		if got := []any{c.Model, c.Limits.DayCost, c.Limits.RunCost, s.Topic, s.Feeds}; !reflect.DeepEqual(got, []any{"a", 2.0, 0.5, "b", []string{"https://example.org/a"}}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if _, s := digestOf(t, "digest:\n  topic: |\n    Dès 5\u00a0km, voici\u00a0:\n    ```\n    x:1\n    ```\n"); s.Topic != "Dès 5\u00a0km, voici\u00a0:\n```\nx:1\n```" {
		t.Errorf("a value became %q", s.Topic)
	}
	if _, err := load(t, "```yaml\nmoedl: a\n```", ""); err == nil || !strings.Contains(err.Error(), `config.yaml:2: unknown key "moedl"`) {
		t.Errorf("got %v", err)
	}
}
