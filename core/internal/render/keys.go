package render

import (
	"cmp"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/telegram"
)

// The keys of a row share its width equally. These suit a phone, and are within
// Telegram's eight keys to a row.
const (
	rowKeys    = 6
	rowColumns = 32
)

// itemRows returns the keys of the items that start in p, each labelled with
// its item's number.
func itemRows(p part, data func(delivery.Button) string) [][]telegram.Key {
	var rows [][]telegram.Key
	for _, pc := range p {
		if len(pc.buttons) > 0 {
			rows = pack(rows, keys(strings.TrimRight(pc.text, ". ")+" ", pc.buttons, data))
		}
	}
	return rows
}

func reportRows(buttons []delivery.Button, data func(delivery.Button) string) [][]telegram.Key {
	return pack(nil, keys("", buttons, data))
}

func keys(prefix string, buttons []delivery.Button, data func(delivery.Button) string) []telegram.Key {
	if data == nil {
		return nil
	}
	var out []telegram.Key
	for _, button := range buttons {
		out = append(out, telegram.Key{Label: prefix + cmp.Or(guard.Line(button.Label), button.Flow), Data: data(button)})
	}
	return out
}

// pack adds keys that belong together: to the last row if they all fit there,
// or else to rows of their own.
func pack(rows [][]telegram.Key, group []telegram.Key) [][]telegram.Key {
	fits := func(more ...telegram.Key) bool {
		row := slices.Concat(rows[len(rows)-1], more)
		return len(row) <= rowKeys &&
			!slices.ContainsFunc(row, func(key telegram.Key) bool { return columns(key.Label)*len(row) > rowColumns })
	}
	for i, key := range group {
		if len(rows) == 0 || (i == 0 && !fits(group...)) || !fits(key) {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], key)
	}
	return rows
}

// withKeys puts rows under m, and those that it cannot hold under further messages.
func withKeys(m telegram.Message, rows [][]telegram.Key) []telegram.Message {
	var out []telegram.Message
	held := 0
	for _, row := range rows {
		if held += len(row); held > maxKeys {
			out = append(out, m)
			m, held = telegram.Message{HTML: "More buttons:", Plain: "More buttons:"}, len(row)
		}
		m.Keys = append(m.Keys, row)
	}
	return append(out, m)
}
