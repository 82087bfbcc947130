package agent

import (
	"encoding/json"
	"errors"
	"strings"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/structured"
)

const answerTool = "final_answer"

// A form is the shape that an answer must have.
type form[T any] struct {
	// schema is nil for an answer in plain text.
	schema json.RawMessage
	parse  func(string) (T, error)
	check  func(T) error
}

func newForm[T any](check func(T) error) (form[T], error) {
	if plain, ok := any(func(text string) (string, error) { return text, nil }).(func(string) (T, error)); ok {
		return form[T]{parse: plain, check: check}, nil
	}
	schema, err := structured.For[T]()
	if err != nil {
		return form[T]{}, err
	}
	return form[T]{schema: schema.JSON(), parse: schema.Parse, check: check}, nil
}

// read returns the answer, or a fault that is worded for the model.
func (f form[T]) read(text string, reply provider.Reply, retired []provider.ToolSpec) (answer T, fault error) {
	text = strings.TrimSpace(text)
	stray, attempted := provider.StrayCalls(text)
	if len(stray) == 1 && stray[0].Name == answerTool && f.schema != nil {
		text, attempted = stray[0].Arguments, false
	}
	answer, fault = f.parse(text)
	switch {
	case reply.Truncated && (fault != nil || f.schema == nil):
		return answer, errors.New("the reply was cut off at the output limit: think less and write less")
	case reply.Looped && (fault != nil || f.schema == nil):
		return answer, errors.New("the reply kept repeating itself, and was stopped: say each thing once")
	case len(reply.Message.Calls) > 0 && (text == "" || f.schema == nil):
		// Words beside a call announce it. They are no answer.
		return answer, errors.New("the reply calls tools, and none is available")
	case (attempted || provider.OnlyCalls(text, retired)) && (fault != nil || f.schema == nil):
		return answer, errors.New("the reply calls tools, and none is available by that name or in that form")
	case text == "":
		return answer, errors.New("the reply was empty")
	case fault == nil && f.check != nil:
		return answer, f.check(answer)
	}
	return answer, fault
}

// fits says whether text has the answer's shape, whatever Check makes of it.
func (f form[T]) fits(text string) bool {
	_, err := f.parse(text)
	return err == nil
}
