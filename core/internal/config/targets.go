package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
)

const targetPrefix = "AIFLOW_DESTINATION_"

// A Target is an entry under destinations. Its Address is a secret.
type Target struct{ Name, Address string }

// Targets are in the order of the YAML file, followed by those that only a variable names.
type Targets []Target

// Variable returns the name of the variable that can hold the address.
func (t Target) Variable() string {
	return targetPrefix + strings.ToUpper(strings.ReplaceAll(t.Name, "-", "_"))
}

// CheckName does not repeat the name, which may be an address in the wrong place.
func (t Target) CheckName() error {
	if t.Name == "" || len(t.Name) > 32 || t.Name[0] == '-' || strings.Trim(t.Name, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		return errors.New("a destination's name is one word of up to 32 lower-case letters, digits, - and _")
	}
	return nil
}

// Names returns the destinations' names.
func (ts Targets) Names() (names []string) {
	for _, t := range ts {
		names = append(names, t.Name)
	}
	return names
}

// Check says why results cannot go to a name. An empty one passes.
func (ts Targets) Check(name string) error {
	switch {
	case name == "" || slices.Contains(ts.Names(), name):
		return nil
	case len(ts) == 0:
		return errors.New("the config has no destinations: add one there, as a name and an address")
	case Target{Name: strings.ToLower(name)}.CheckName() != nil:
		return errors.New("give a destination's name, since an address can only be set in the config: " + strings.Join(ts.Names(), ", "))
	}
	return fmt.Errorf("there is no destination %q; %s", name, Suggest(name, ts.Names()))
}

func (d *decoder) targets(node ast.Node, into *Targets, key string) error {
	return d.pairs(node, key, func(name string, pair *ast.MappingValueNode) error {
		t := Target{Name: name}
		if err := t.CheckName(); err != nil {
			return d.fail(pair.Key, key, err.Error())
		}
		err := d.value(pair.Value, reflect.ValueOf(&t.Address).Elem(), within(key, name))
		*into = append(*into, t)
		return err
	})
}

func (c *Config) applyTargetEnv() (err error) {
	for _, variable := range slices.Sorted(maps.Keys(c.env)) {
		name, ok := strings.CutPrefix(variable, targetPrefix)
		if !ok {
			continue
		}
		t := Target{Name: strings.ToLower(name), Address: c.env[variable]}
		if i := slices.IndexFunc(c.Destinations, func(named Target) bool { return named.Variable() == t.Variable() }); i >= 0 {
			c.Destinations[i].Address = t.Address
		} else if bad := t.CheckName(); bad != nil {
			err = cmp.Or(err, fmt.Errorf("%s: %w", variable, bad))
		} else {
			c.Destinations = append(c.Destinations, t)
		}
	}
	for _, t := range c.Destinations {
		if t.Address == "" {
			err = cmp.Or(err, fmt.Errorf("%s: destinations.%s has no address: write it there, or set %s", c.Path, t.Name, t.Variable()))
		}
	}
	return err
}

// secrets returns the address, and each part of it that is a key. A part that may be an ordinary
// word, such as a topic named "releases", is hidden only with its host, or no report could use the word.
func (t Target) secrets() []string {
	secrets := append(addressSecrets(t.Address), t.Address)
	u, err := url.Parse(t.Address)
	if err != nil {
		return secrets
	}
	if len(u.Path) > 1 {
		secrets = append(secrets, u.Host+u.EscapedPath())
	}
	password, _ := u.User.Password()
	parts := slices.Concat(strings.Split(u.Path, "/"), strings.Split(password, "-"), []string{u.User.Username()})
	for _, values := range u.Query() {
		parts = append(parts, strings.Fields(strings.Join(values, " "))...)
	}
	for _, part := range parts {
		if !strings.ContainsAny(part, "@/") && (len(part) >= 20 || strings.ContainsAny(part, "0123456789")) {
			secrets = append(secrets, part)
		}
	}
	return secrets
}
