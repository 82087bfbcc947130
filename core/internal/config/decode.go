package config

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
)

// Aliases can refer to themselves, or double a document at every level.
const maxNodes = 200_000

// A decoder sets Go values from YAML nodes. The library's own cannot name the
// nearest valid key, nor fill flows' fields, whose types are known only here.
type decoder struct {
	*Config
	visited int
	// written has the keys that were given a value, even the default's.
	written map[string]bool
}

func (c *Config) decoder() *decoder { return &decoder{Config: c, written: map[string]bool{}} }

func (d *decoder) fail(at ast.Node, key, problem string) error {
	if key != "" {
		problem = key + ": " + problem
	}
	return fmt.Errorf("%s:%d: %s", d.Path, at.GetToken().Position.Line, problem)
}

// plain looks through anchors, aliases and tags. It returns nil for no value.
func (d *decoder) plain(node ast.Node, key string) (ast.Node, error) {
	for {
		if d.visited++; d.visited > maxNodes && node != nil {
			return nil, d.fail(node, key, "aliases refer to themselves or expand too far")
		}
		switch n := node.(type) {
		case *ast.AnchorNode:
			node = n.Value
		case *ast.TagNode:
			node = n.Value
		case *ast.AliasNode:
			if node = d.anchors[n.Value.GetToken().Value]; node == nil {
				return nil, d.fail(n, key, "text that starts with * needs quotes")
			}
		case *ast.NullNode:
			return nil, nil
		default:
			return node, nil
		}
	}
}

// pairs visits the entries of a mapping, merged ones first. It goes on past a bad one, for LoadPartial.
func (d *decoder) pairs(node ast.Node, key string, visit func(name string, pair *ast.MappingValueNode) error) error {
	node, err := d.plain(node, key)
	if node == nil {
		return err
	}
	mapping, ok := node.(*ast.MappingNode)
	if !ok {
		return d.fail(node, key, "expected keys with values, as in `key: value`")
	}
	for _, pair := range mapping.Values {
		if pair.Key.IsMergeKey() {
			if err := d.pairs(pair.Value, key, visit); err != nil {
				return err
			}
		}
	}
	for _, pair := range mapping.Values {
		if !pair.Key.IsMergeKey() {
			err = cmp.Or(err, visit(entry(pair)))
		}
	}
	return err
}

func (d *decoder) fields(node ast.Node, fields Fields, key string, strict bool) error {
	return d.pairs(node, key, func(name string, pair *ast.MappingValueNode) error {
		if field, ok := fields[name]; ok {
			return d.value(pair.Value, field, within(key, name))
		}
		if !strict {
			return nil
		}
		// By spelling alone, these flags' names would lead to the wrong cap.
		meant := map[string]string{"max_cost": "run_cost", "token_budget": "run_tokens"}[strings.ReplaceAll(name, "-", "_")]
		if _, here := fields[meant]; !here {
			meant = name
		}
		advice := suggestWithin(key, meant, slices.Sorted(maps.Keys(fields)))
		return d.fail(pair.Key, "", fmt.Sprintf("unknown key %q; %s", within(key, name), advice))
	})
}

func (d *decoder) value(node ast.Node, into reflect.Value, key string) error {
	node, err := d.plain(node, key)
	if node == nil {
		return err
	}
	d.written[key] = true
	if into.Type() == reflect.TypeFor[Targets]() {
		return d.targets(node, into.Addr().Interface().(*Targets), key)
	}
	switch into.Kind() {
	case reflect.Interface:
		into.Set(reflect.ValueOf(node))
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return d.value(node, into.Elem(), key)
	case reflect.Struct:
		err = d.fields(node, structFields(into), key, true)
	case reflect.Map:
		err = d.mapping(node, into, key)
	case reflect.Slice:
		err = d.list(node, into, key)
	default:
		err = d.scalar(node, into, key)
	}
	if checked, ok := reflect.TypeAssert[interface{ check() error }](into); ok && err == nil {
		if err := checked.check(); err != nil {
			return d.fail(node, key, err.Error())
		}
	}
	return err
}

func (d *decoder) mapping(node ast.Node, into reflect.Value, key string) error {
	into.Set(reflect.MakeMap(into.Type()))
	return d.pairs(node, key, func(name string, pair *ast.MappingValueNode) error {
		entry := reflect.New(into.Type().Elem()).Elem()
		err := d.value(pair.Value, entry, within(key, name))
		into.SetMapIndex(reflect.ValueOf(name).Convert(into.Type().Key()), entry)
		return err
	})
}

// list takes a lone value as a list of one.
func (d *decoder) list(node ast.Node, into reflect.Value, key string) error {
	items := []ast.Node{node}
	if sequence, ok := node.(*ast.SequenceNode); ok {
		items = slices.DeleteFunc(slices.Clone(sequence.Values), func(n ast.Node) bool { return n.Type() == ast.NullType })
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if err := d.value(item, into.Index(i), key); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) scalar(node ast.Node, into reflect.Value, key string) error {
	if literal, ok := node.(*ast.LiteralNode); ok {
		node = literal.Value
	}
	if _, ok := node.(ast.ScalarNode); !ok {
		return d.fail(node, key, "expected a single value; put quotes around text that holds a colon or starts with - or [")
	}
	if err := Set(into, strings.TrimSpace(node.GetToken().Value)); err != nil {
		return d.fail(node, key, err.Error())
	}
	Anchor(into, d.Dir(), d.env["HOME"])
	return nil
}

// structFields lists a struct's fields by their yaml tags, embedded ones included.
func structFields(v reflect.Value) Fields {
	fields := Fields{}
	for _, field := range reflect.VisibleFields(v.Type()) {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
			fields[name] = v.FieldByIndex(field.Index)
		}
	}
	return fields
}

func within(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}
