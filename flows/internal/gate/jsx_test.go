package gate_test

import (
	"slices"
	"strings"
	"testing"

	"aiflow/flows/internal/gate"
)

// jsxChange adds a renderer, and a test of it in a .tsx and in a .jsx file.
func jsxChange(body string) files {
	test := "/** @jsx h */\nimport { expect, it } from 'vitest';\nimport { h, html } from './html';\n\nit('renders', () => {\n" + body + "\n});\n"
	return files{
		"src/html.ts": "export const h = (tag: string, _: unknown, ...children: string[]) => ({ tag, children });\n" +
			"export const html = (node: { children: string[] }) => node.children.join('');\n",
		"src/html.test.tsx": test, "src/html.test.jsx": test,
	}
}

func TestAJSXTestThatAssertsPasses(t *testing.T) {
	t.Parallel()
	v := open(t, vitestRepo).judge(jsxChange(`  expect(html(<p>Don't</p>)).toEqual('Don\'t');`), gate.Waivers{})
	if !v.Passed || !slices.Equal(v.Proof, []string{"src/html.test.jsx::renders", "src/html.test.tsx::renders"}) {
		t.Errorf("want a pass with both tests as proof, got %s", show(v))
	}
}

func TestAJSXTestThatOnlyShowsAnAssertionIsRefused(t *testing.T) {
	t.Parallel()
	v := open(t, vitestRepo).judge(jsxChange(`  html(<p>Write expect(html).toBe(1), or throw</p>);`), gate.Waivers{})
	if v.Passed || !strings.Contains(strings.Join(v.Reasons, "\n"), "hold no assertion about the code: src/html.test.jsx::renders, src/html.test.tsx::renders.") {
		t.Errorf("want a refusal of both tests, got %s", show(v))
	}
}
