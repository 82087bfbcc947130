package guard

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"aiflow/core/text/lazy"
)

// Local servers take placeholder keys such as "none" or "ollama". Masking
// those would mangle ordinary text and protect nothing.
const shortestSecret = 8

// A Masker is Mask with a memory: it also hides the values that it has been told are
// secrets, wherever they stand. It is safe for concurrent use, and the zero value knows none.
type Masker struct {
	// own lists the secrets of aiflow's settings, longest first, since one may hold another.
	own []string
	// salt, if set, gives each secret a mark of its own, which tells nothing of the secret.
	salt string

	mu sync.Mutex
	// learned has the text that replaces each learned one.
	learned  map[string]string
	replacer *strings.Replacer
	written  strings.Builder
}

// NewMasker knows each of aiflow's own secrets as it is, and as an address, JSON or a
// quoted argument spells it.
func NewMasker(own []string) *Masker {
	var forms []string
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	for _, secret := range own {
		if len(secret) < shortestSecret {
			continue
		}
		for _, form := range []string{secret, url.QueryEscape(secret), url.User(secret).String()} {
			inJSON, _ := json.Marshal(form) // a string always marshals
			forms = append(forms, form, string(inJSON[1:len(inJSON)-1]), quote(form))
		}
	}
	slices.SortFunc(forms, longestFirst)
	return &Masker{own: slices.Compact(forms)}
}

func longestFirst(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }

// ForRun returns a Masker with the same own secrets and an empty memory. Its marks,
// such as [secret 3f9a1c], tell one secret from another for as long as id is the same.
func (m *Masker) ForRun(id string) *Masker { return &Masker{own: m.own, salt: id} }

var numberedMark = lazy.Regexp(`\[secret [0-9a-f]{6}\]`)

func (m *Masker) mark(value string) string {
	if m.salt == "" {
		return SecretMark
	}
	sum := sha256.Sum256([]byte(m.salt + "\x00" + value))
	return fmt.Sprintf("[secret %x]", sum[:3])
}

// Own hides only aiflow's own secrets, for text that must otherwise stay exact. It may be JSON.
func (m *Masker) Own(text string) string {
	for _, secret := range m.own {
		text = strings.ReplaceAll(text, secret, OwnMark)
	}
	return text
}

// Mask hides every secret in text, and keeps its lines.
func (m *Masker) Mask(text string) string {
	return scan("", m.Known(text), func(line string, at span) string {
		value := line[at.from:at.to]
		if at.generic && m.wrote(value) {
			return value
		}
		return m.mark(value)
	})
}

// Knows reports whether text holds a secret of aiflow's own, or one that was learned.
func (m *Masker) Knows(text string) bool { return m.Known(text) != text }

// Known hides only those.
func (m *Masker) Known(text string) string {
	m.mu.Lock()
	if m.replacer == nil && len(m.learned) > 0 {
		var pairs []string
		for _, secret := range slices.SortedFunc(maps.Keys(m.learned), longestFirst) {
			pairs = append(pairs, secret, m.learned[secret])
		}
		m.replacer = strings.NewReplacer(pairs...)
	}
	replacer := m.replacer
	m.mu.Unlock()
	if text = m.Own(text); replacer == nil {
		return text
	}
	return replacer.Replace(text)
}

// Learn has Mask hide the secrets of a file from now on, also where nothing
// around them gives them away, as in a test's output.
func (m *Masker) Learn(path, content string) {
	holdsKeys := sync.OnceValue(func() bool { return HoldsCredentials(path) || strings.Contains(content, "PRIVATE KEY") })
	scan(path, content, func(line string, at span) string {
		value, before := line[at.from:at.to], ""
		if at.kind == "" && !holdsKeys() {
			return "" // a line of a certificate
		}
		if len(value) < shortestSecret || len(value) < 12 && !strings.ContainsAny(value, "0123456789") || namesField(line[:at.from], value) {
			// A password such as "postgres" is an ordinary word anywhere but after its name.
			if before = strings.TrimSpace(line[:at.from]); before == "" {
				return ""
			}
			before = line[strings.Index(line, before):at.from]
		}
		m.remember(before+value, before+m.mark(value))
		return ""
	})
}

// LearnAddress has Mask hide the login of an address from now on.
func (m *Masker) LearnAddress(address string) {
	for _, secret := range AddressSecrets(address) {
		plain, _ := url.PathUnescape(secret) // what cannot be decoded is "", and too short
		for _, form := range []string{secret, plain, url.QueryEscape(plain)} {
			if len(form) >= shortestSecret {
				m.remember(form, AddressMark)
			}
		}
	}
}

func (m *Masker) remember(secret, masked string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.learned == nil {
		m.learned = map[string]string{}
	}
	m.learned[secret], m.replacer = masked, nil
}

// Reversibly masks a file that a model is to edit. restore puts the real values in place
// of the marks in the edited text. It refuses a mark that stands for nothing in this file,
// so that no secret is lost, or copied to another.
func (m *Masker) Reversibly(path, content string) (masked string, restore func(edited string) (string, error)) {
	values := map[string]string{}
	for _, literal := range numberedMark().FindAllString(content, -1) {
		values[literal] = literal
	}
	hide := func(value string) string {
		mark := m.mark(value)
		// Two secrets of one file may share a mark by chance.
		for salted := value; values[mark] != "" && values[mark] != value; mark = m.mark(salted) {
			salted += "\x00"
		}
		values[mark] = value
		return mark
	}
	masked = scan(path, content, func(line string, at span) string {
		value := line[at.from:at.to]
		if at.generic && m.wrote(value) && !m.Knows(value) || numberedMark().MatchString(value) {
			return value
		}
		return hide(value)
	})
	m.mu.Lock()
	known := slices.Concat(m.own, slices.SortedFunc(maps.Keys(m.learned), longestFirst))
	m.mu.Unlock()
	for _, secret := range known {
		if strings.Contains(masked, secret) {
			masked = strings.ReplaceAll(masked, secret, m.hideWithin(secret, hide))
		}
	}
	return masked, func(edited string) (restored string, err error) {
		restored = numberedMark().ReplaceAllStringFunc(edited, func(mark string) string {
			if values[mark] == "" {
				err = fmt.Errorf("%s hides a secret that this file does not hold, and secrets cannot be copied or moved: "+
					"read the value from the environment or from the file that has it", mark)
			}
			return values[mark]
		})
		return restored, err
	}
}

// hideWithin leaves in view the name that a plain password was learned with.
func (m *Masker) hideWithin(secret string, hide func(string) string) string {
	m.mu.Lock()
	before, _, _ := strings.Cut(m.learned[secret], "[secret")
	m.mu.Unlock()
	if !strings.HasPrefix(secret, before) {
		before = ""
	}
	return before + hide(secret[len(before):])
}

// Wrote notes what a model has written. A model sees no secret, so a password in its
// text is made up, and Mask leaves it alone unless it has a vendor's form.
func (m *Masker) Wrote(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.written.WriteString(text + "\n")
	if strings.Contains(text, `\`) {
		eachString(text, func(_, value string) string {
			m.written.WriteString(value + "\n")
			return value
		})
	}
}

// Written returns all that was given to Wrote.
func (m *Masker) Written() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.written.String()
}

func (m *Masker) wrote(value string) bool { return strings.Contains(m.Written(), value) }

// HasMark reports whether text holds a mark that Reversibly or a run's Mask has made.
func HasMark(text string) bool { return numberedMark().MatchString(text) }
