// Package mcp reaches the tools of Model Context Protocol servers.
//
// A server is started, or connected to, when a run first needs it, and is gone
// when that run stops.
package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"aiflow/core/internal/config"
)

const (
	// startTime allows for npx or uvx fetching the server first.
	startTime = time.Minute
	callTime  = 2 * time.Minute
)

// Sessions are one run's connections. They are safe for concurrent use.
type Sessions struct {
	Config *config.Config

	mu   sync.Mutex
	open map[string]*session
}

type session struct {
	once   sync.Once
	client *sdk.ClientSession
	// end releases whatever the transport holds.
	end func()
	err error
}

// A Tool is what a server says of one of its tools.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

func (s *Sessions) connect(ctx context.Context, name string) (*sdk.ClientSession, error) {
	server, ok := s.Config.MCP[name]
	if !ok {
		return nil, fmt.Errorf("the config has no server %q under mcp", name)
	}
	s.mu.Lock()
	if s.open == nil {
		s.open = map[string]*session{}
	}
	if s.open[name] == nil {
		s.open[name] = &session{}
	}
	shared := s.open[name]
	s.mu.Unlock()

	shared.once.Do(func() {
		ctx, cancel := context.WithTimeout(ctx, startTime)
		defer cancel()
		link := newLink(s.Config, server)
		shared.end = link.end
		shared.client, shared.err = sdk.NewClient(&sdk.Implementation{Name: "aiflow", Version: "1"}, nil).Connect(ctx, link.transport, nil)
		if shared.err != nil {
			shared.err = fmt.Errorf("MCP server %s did not start: %w%s", name, shared.err, link.stderrTail())
		}
	})
	return shared.client, shared.err
}

// List returns a server's tools.
func (s *Sessions) List(ctx context.Context, server string) ([]Tool, error) {
	client, err := s.connect(ctx, server)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	var tools []Tool
	for tool, err := range client.Tools(ctx, nil) {
		if err != nil {
			return nil, fmt.Errorf("list the tools of MCP server %s: %w", server, err)
		}
		schema, err := json.Marshal(tool.InputSchema)
		if err != nil {
			return nil, err
		}
		tools = append(tools, Tool{Name: tool.Name, Description: tool.Description, Schema: schema})
	}
	return tools, nil
}

// Call runs a tool and returns its text. A tool's own failure is an error.
func (s *Sessions) Call(ctx context.Context, server, tool string, arguments json.RawMessage) (string, error) {
	client, err := s.connect(ctx, server)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	result, err := client.CallTool(ctx, &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return "", fmt.Errorf("MCP server %s: %w", server, err)
	}
	text := cmp.Or(textOf(result), "(no output)")
	if result.IsError {
		return "", errors.New(text)
	}
	return text, nil
}

func textOf(result *sdk.CallToolResult) string {
	var parts []string
	for _, content := range result.Content {
		part := "(content that is not text was left out)"
		switch c := content.(type) {
		case *sdk.TextContent:
			part = c.Text
		case *sdk.EmbeddedResource:
			if c.Resource != nil {
				part = cmp.Or(c.Resource.Text, part)
			}
		case *sdk.ResourceLink:
			part = c.Name + " " + c.URI
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 && result.StructuredContent != nil {
		encoded, _ := json.Marshal(result.StructuredContent) // it was JSON a moment ago
		return string(encoded)
	}
	return strings.Join(parts, "\n")
}

// Close stops every server that was started. No call may be under way.
func (s *Sessions) Close() {
	for _, shared := range s.open {
		if shared.client != nil {
			shared.client.Close()
		}
		shared.end()
	}
}
