package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/internal/config"
	"aiflow/core/internal/mcp"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
)

// OutsideTool returns a tool of one of the MCP servers in the owner's config.
// name is "SERVER.TOOL". The server starts when it is first needed, and stops
// with the run. Each call is a flow.Effect.
func OutsideTool(ctx context.Context, name string) (Tool, error) {
	server, toolName, _ := strings.Cut(name, ".")
	sessions := scope.From(ctx).MCP
	tool, err := flow.Effect(ctx, "describe "+name, nil, func(ctx context.Context) (mcp.Tool, error) {
		tools, err := sessions.List(ctx, server)
		if err != nil {
			return mcp.Tool{}, err
		}
		var names []string
		for _, tool := range tools {
			names = append(names, tool.Name)
		}
		if i := slices.Index(names, toolName); i >= 0 {
			return tools[i], nil
		}
		return mcp.Tool{}, fmt.Errorf("MCP server %s has no tool %q; %s", server, toolName, config.Suggest(toolName, names))
	})
	if err != nil {
		return Tool{}, err
	}

	const longestName, longestDescription = 64, 1024
	callable := regexp.MustCompile(`[^\w-]`).ReplaceAllString(name, "_")
	return Tool{
		spec: provider.ToolSpec{
			Name: callable[:min(len(callable), longestName)], Description: cut(tool.Description, longestDescription), Schema: tool.Schema,
		},
		admit: func(_ context.Context, arguments string) (Work, error) {
			if !json.Valid([]byte(arguments)) {
				return nil, errors.New("bad arguments: they are not JSON")
			}
			return func(ctx context.Context) (string, error) {
				return flow.Effect(ctx, name, json.RawMessage(arguments), func(ctx context.Context) (string, error) {
					text, err := sessions.Call(ctx, server, toolName, json.RawMessage(arguments))
					return cut(text, maxResultBytes), err
				})
			}, nil
		},
	}, nil
}

// Observed returns the tool with see called on each result that is no error, in
// a resumed run too. Calls of one turn may reach see at the same time.
func (t Tool) Observed(see func(result string)) Tool {
	admit := t.admit
	t.admit = func(ctx context.Context, arguments string) (Work, error) {
		work, err := admit(ctx, arguments)
		if err != nil {
			return nil, err
		}
		return func(ctx context.Context) (string, error) {
			result, err := work(ctx)
			if err == nil {
				see(result)
			}
			return result, err
		}, nil
	}
	return t
}
