package provider

// tidy takes the reasoning out of a message's text, and the calls left in it.
func tidy(m Message, tools []ToolSpec, truncated bool) Message {
	m.Text = dropReasoning(m.Text, truncated)
	if len(m.Calls) == 0 {
		if m.Text, m.Calls = callsInText(m.Text, tools); len(m.Calls) > 0 {
			m.Opaque = nil // it lacks the calls that the results will answer
		}
	}
	return m
}
