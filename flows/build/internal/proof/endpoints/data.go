package endpoints

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aiflow/core/text/lazy"
)

const (
	deepest = 12
	// shortestText is the least that tells one write's text from any other.
	shortestText = 3
)

var (
	secretKey = lazy.Regexp(`password|passwd|secret`)
	dayFirst  = lazy.Regexp(`^\d{4}-\d\d-\d\d`)
)

// walk visits a value and all within it, each with the bare key that it is under.
func walk(key string, value gjson.Result, depth int, visit func(key string, value gjson.Result)) {
	visit(key, value)
	if value.Type == gjson.JSON && depth < deepest {
		value.ForEach(func(name, inner gjson.Result) bool {
			if value.IsObject() {
				key = bare(name.Str)
			}
			walk(key, inner, depth+1, visit)
			return true
		})
	}
}

// outerObjects returns a JSON object, and those that are its fields.
func outerObjects(text string) (objects []gjson.Result) {
	if root := gjson.Parse(text); root.IsObject() {
		objects = append(objects, root)
		root.ForEach(func(_, field gjson.Result) bool {
			if field.IsObject() {
				objects = append(objects, field)
			}
			return true
		})
	}
	return objects
}

// fieldOf takes a bare key, so that id finds _id too.
func fieldOf(object gjson.Result, key string) (field gjson.Result) {
	object.ForEach(func(name, value gjson.Result) bool {
		if bare(name.Str) == key {
			field = value
		}
		return !field.Exists()
	})
	return field
}

func isKey(value gjson.Result) bool { return value.Type == gjson.Number || value.Str != "" }

// keyIn finds a field by a path such as list.id. A plain name may also be in a wrapper, as in
// {"data": {"id": 1}}, if only one has it.
func keyIn(body, path string) gjson.Result {
	if value := gjson.Get(body, path); isKey(value) {
		return value
	}
	var found []gjson.Result
	for i, object := range outerObjects(body) {
		if value := fieldOf(object, bare(path)); isKey(value) && i == 0 {
			return value
		} else if isKey(value) {
			found = append(found, value)
		}
	}
	if len(found) != 1 {
		return gjson.Result{}
	}
	return found[0]
}

// data is what a write sent, less its secrets.
type data struct {
	// fields are the plain values at the top, by their bare keys.
	fields map[string]gjson.Result
	// texts are from any depth, and folded.
	texts []string
}

// dataIn takes those of a body's fields whose bare keys keep accepts.
func dataIn(body string, keep func(key string) bool) data {
	d := data{fields: map[string]gjson.Result{}}
	gjson.Parse(body).ForEach(func(name, field gjson.Result) bool {
		key := bare(name.Str)
		if !keep(key) || secretKey().MatchString(key) {
			return true
		}
		if key != "" && field.Type != gjson.JSON {
			d.fields[key] = field
		}
		walk(key, field, 1, func(key string, value gjson.Result) {
			// An id or a date may come back in another form.
			if len(value.Str) >= shortestText && !secretKey().MatchString(key) && !strings.HasSuffix(key, "id") && !dayFirst().MatchString(value.Str) {
				d.texts = append(d.texts, fold(value.Str))
			}
		})
		return true
	})
	return d
}

func (d data) empty() bool { return len(d.fields)+len(d.texts) == 0 }

func fold(text string) string { return strings.ToLower(strings.TrimSpace(html.UnescapeString(text))) }

// A match is what a reply says of some data.
type match int

const (
	absent match = iota
	// differing is a record with the same fields, and another value in one.
	differing
	present
)

// lookIn judges by the records that have the most fields in common with the data.
// Unless id is "", it passes over those with another id.
func (d data) lookIn(body, id string) match {
	var texts strings.Builder
	most, agrees := 0, false
	if !gjson.Valid(body) {
		texts.WriteString(fold(body))
	} else {
		walk("", gjson.Parse(body), 0, func(_ string, value gjson.Result) {
			if value.Type == gjson.String {
				texts.WriteString(fold(value.Str) + "\n")
			}
			if !value.IsObject() || isAnother(value, id) {
				return
			}
			if common, equal := d.compare(value); common > most {
				most, agrees = common, equal
			} else if common == most {
				agrees = agrees || equal
			}
		})
	}
	switch {
	case most > 0 && !agrees:
		return differing
	case most > 0 && len(d.texts) == 0, slices.ContainsFunc(d.texts, func(text string) bool { return strings.Contains(texts.String(), text) }):
		return present
	}
	return absent
}

func isAnother(object gjson.Result, id string) bool {
	another := id != "" && isKey(fieldOf(object, "id"))
	object.ForEach(func(name, value gjson.Result) bool {
		another = another && (!strings.HasSuffix(bare(name.Str), "id") || value.String() != id)
		return another
	})
	return another
}

func (d data) compare(object gjson.Result) (common int, equal bool) {
	equal = true
	for key, sent := range d.fields {
		got := fieldOf(object, key)
		if got.Exists() && got.Type != gjson.JSON && (got.Type != gjson.Number || !dayFirst().MatchString(sent.Str)) {
			common++
			equal = equal && same(sent, got)
		}
	}
	return common, equal
}

// same allows for what databases and apps do to a value: 1 for true, "2.50" for 2.5, a time on a date, lower case.
func same(sent, got gjson.Result) bool {
	a, b := plain(sent), plain(got)
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	switch {
	case errX == nil && errY == nil:
		return a == b || x == y // A word such as Nan parses too.
	case dayFirst().MatchString(a) && dayFirst().MatchString(b):
		then, err := time.Parse(time.RFC3339, sent.Str)
		return dayFirst().FindString(a) == dayFirst().FindString(b) || err == nil && then.UTC().Format(time.DateOnly) == dayFirst().FindString(b)
	}
	return strings.TrimSuffix(a, "/") == strings.TrimSuffix(b, "/")
}

func plain(value gjson.Result) string {
	if value.IsBool() {
		return strconv.FormatInt(value.Int(), 10)
	}
	return fold(value.String())
}
