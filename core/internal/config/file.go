package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileBytes = 1 << 20

// Fields are settable values, by their keys in the YAML file.
type Fields map[string]reflect.Value

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxFileBytes+1))
	if err != nil {
		return "", err
	}
	if len(text) > maxFileBytes {
		return "", fmt.Errorf("%s is larger than the limit of 1 MiB", path)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n"), nil
}

func (c *Config) readFile(sections map[string]Fields) error {
	if c.Path == "" {
		return nil
	}
	text, err := readText(c.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file: check --config and AIFLOW_CONFIG, or have `aiflow init` write it", c.Path)
	} else if err != nil {
		return fmt.Errorf("read the config: %w", err)
	}
	root, err := c.parse(text)
	if err != nil || root == nil {
		return err
	}
	c.anchors = map[string]ast.Node{}
	for _, node := range ast.Filter(ast.AnchorType, root) {
		anchor := node.(*ast.AnchorNode)
		c.anchors[anchor.Name.GetToken().Value] = anchor.Value
	}

	fields := structFields(reflect.ValueOf(&c.Settings).Elem())
	nodes := map[string]*ast.Node{}
	for name := range sections {
		nodes[name] = new(ast.Node)
		fields[name] = reflect.ValueOf(nodes[name]).Elem()
	}
	d := c.decoder()
	if err := d.fields(root, fields, "", true); err != nil {
		return err
	}
	c.written = d.written
	w := &c.Limits.Written
	w.RunTokens, w.DayTokens, w.MonthTokens = d.written["limits.run_tokens"], d.written["limits.day_tokens"], d.written["limits.month_tokens"]
	w.CallTimeout = d.written["limits.call_timeout"]
	if c.KeepHistory == 0 {
		return fmt.Errorf("%s: keep_history: zero would delete each result as it is made: give a length of time, such as 36500d to keep everything", c.Path)
	}
	c.sections = map[string]ast.Node{}
	for name, node := range nodes {
		c.sections[name] = *node
		if err := c.decoder().fields(*node, sections[name], name, true); err != nil {
			return err
		}
		c.flowSecrets = append(c.flowSecrets, sections[name].secrets()...)
	}
	return nil
}

// Section sets those of the fields that a flow's section of the YAML file has.
func (c *Config) Section(name string, fields Fields) error {
	return c.decoder().fields(c.sections[name], fields, name, false)
}
