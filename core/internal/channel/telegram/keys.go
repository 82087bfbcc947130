package telegram

import (
	"cmp"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/render"
)

// The keys of a row share its width equally. These suit a phone, and are within
// Telegram's eight keys to a row.
const (
	rowKeys    = 6
	rowColumns = 32
)

// itemRows returns the keys of the items that start in p, each labelled with
// its item's number.
func itemRows(p part, data func(delivery.Button) string) [][]channel.Key {
	var rows [][]channel.Key
	for _, pc := range p {
		if len(pc.buttons) > 0 {
			rows = pack(rows, keys(strings.TrimRight(pc.Text, ". ")+" ", pc.buttons, data))
		}
	}
	return rows
}

func reportRows(buttons []delivery.Button, data func(delivery.Button) string) [][]channel.Key {
	return pack(nil, keys("", buttons, data))
}

func keys(prefix string, buttons []delivery.Button, data func(delivery.Button) string) []channel.Key {
	if data == nil {
		return nil
	}
	var out []channel.Key
	for _, button := range buttons {
		out = append(out, channel.Key{Label: prefix + cmp.Or(guard.Line(button.Label), button.Flow), Data: data(button)})
	}
	return out
}

// pack adds keys that belong together: to the last row if they all fit there,
// or else to rows of their own.
func pack(rows [][]channel.Key, group []channel.Key) [][]channel.Key {
	fits := func(more ...channel.Key) bool {
		row := slices.Concat(rows[len(rows)-1], more)
		return len(row) <= rowKeys &&
			!slices.ContainsFunc(row, func(key channel.Key) bool { return render.Columns(key.Label)*len(row) > rowColumns })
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
func withKeys(m channel.Message, rows [][]channel.Key) []channel.Message {
	var out []channel.Message
	held := 0
	for _, row := range rows {
		if held += len(row); held > maxKeys {
			out = append(out, m)
			m, held = channel.Message{Markup: "More buttons:", Plain: "More buttons:"}, len(row)
		}
		m.Keys = append(m.Keys, row)
	}
	return append(out, m)
}
