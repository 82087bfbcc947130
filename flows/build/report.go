package build

import (
	"fmt"
	"strings"

	"aiflow/core/delivery"
)

func report(found retrieval) delivery.Report {
	r := found.Result
	out := delivery.Report{
		Title:  fmt.Sprintf("Context from %d of %d files", len(r.Files), r.Indexed.Files),
		Notes:  found.Notes,
		Result: r,
	}
	if r.EmbeddingModel != "" {
		out.Checks = []string{"ranked by words and by " + r.EmbeddingModel}
	}
	if len(r.Files) == 0 {
		out.Markdown = "No file matches the task. Use names or words that the code has."
		return out
	}
	var code strings.Builder
	for _, file := range r.Files {
		code.WriteString(file.Text)
	}
	// No line of an excerpt can close the fence: each starts with a number, "##" or "…".
	out.Markdown = "```\n" + strings.TrimRight(code.String(), "\n") + "\n```"
	return out
}
