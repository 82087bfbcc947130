package figure

import (
	"math"
	"slices"
	"strings"
)

const (
	// maxGap is the most tokens between two operands: the operator, and a few words about the first.
	maxGap      = 16
	maxOperands = 24
)

// constants may be operands without a source, and so may the factor between two measures.
var constants = []float64{1, 2, 5, 7, 8, 9, 10, 12, 24, 30, 32, 52, 60, 100, 365, 1000, 1024, 3600, 86400, 1e6, 1 << 20, 1e9, 1 << 30, 1.8, 3.6, 273.15}

func isConstant(f Figure) bool {
	return !slices.ContainsFunc(f.units, isMoney) && slices.ContainsFunc(f.readings, func(r reading) bool {
		return slices.Contains(constants, r.value) || r.step < 1 && slices.ContainsFunc([]string{"length", "mass", "volume"}, func(kind string) bool {
			return slices.ContainsFunc(unitsByKind()[kind], func(a unit) bool {
				return slices.ContainsFunc(unitsByKind()[kind], func(b unit) bool { return r.rounds(a.factor/b.factor, false) })
			})
		})
	})
}

// A term is an operand, with the operator before it and the brackets around it.
type term struct {
	operator      byte
	opens, closes int
	Figure
}

// expression returns the terms of the arithmetic that starts at the first of figures. It has only
// that one if there is none.
func (r reader) expression(figures []Figure) []term {
	terms := []term{{Figure: figures[0]}}
	for i := figures[0].first - 1; r.at(i).text == "("; i-- {
		terms[0].opens++
	}
	sure := 1 // 24/7 and 3-5 are arithmetic only before an equals sign
	for _, f := range figures[1:min(len(figures), maxOperands)] {
		last := &terms[len(terms)-1]
		next, closes, plain := r.operator(last.end, f.first)
		if gap := r.tokens[last.end:f.first]; len(gap) == 1 && gap[0].kind == word && isKind(last.units, percent) != isKind(f.units, percent) {
			next.operator = '*' // 20% of 50
		}
		if next.operator == 0 || f.readings == nil || last.readings == nil {
			break
		}
		last.closes, next.Figure = closes, f
		if terms = append(terms, next); plain {
			sure = len(terms)
		}
	}
	end := terms[len(terms)-1].end
	for i := end; i < end+maxGap && r.at(i).kind != digits && r.at(i).text != "\n"; i++ {
		if r.at(i).text == "=" || r.at(i).text == "≈" {
			return terms
		}
	}
	return terms[:sure]
}

// operator finds the one operator between two figures. plain says that it can be nothing else.
func (r reader) operator(from, to int) (next term, closes int, plain bool) {
	if to-from > maxGap {
		return term{}, 0, false
	}
	for i := from; i < to; i++ {
		t := r.tokens[i]
		apart, alone := t.spaced && r.at(i+1).spaced, to-from == 1 || i == to-1 && r.at(i-1).text == ")"
		operator := map[string]byte{"×": '*', "+": '+', "÷": '/'}[t.text]
		switch {
		case operator != 0:
		case slices.Contains([]string{"*", "x", "·"}, t.text) && (apart || alone):
			operator = '*'
		case (t.text == "/" || t.text == "-") && (apart || alone || r.text[t.from:t.to] == "−"):
			operator = t.text[0]
		case t.text == ":" && apart && alone:
			operator = '/'
		case t.text == "(" && next.operator != 0:
			next.opens++
		case t.text == "(":
			closes--
		case t.text == ")" && next.operator == 0:
			closes++
		case strings.ContainsAny(t.text, "=≈\n|;,:。、") || t.text == "." && r.at(i+1).spaced && r.at(i+1).kind == word:
			return term{}, 0, false
		}
		if operator != 0 && next.operator != 0 {
			return term{}, 0, false
		} else if operator != 0 {
			next.operator, plain = operator, apart && t.text != ":" || strings.ContainsAny(r.text[t.from:t.to], "×+＋÷*−")
		}
	}
	return next, closes, plain
}

// results evaluates terms in each way that they may be meant: with either decimal mark, and with
// their units as they stand or converted. Partial results count too, since a text may show them.
func results(terms []term) (found []float64) {
	for _, decimal := range []bool{false, true} {
		for _, convert := range []func([]unit) unit{nil, func(u []unit) unit { return u[0] }, func(u []unit) unit { return u[len(u)-1] }} {
			var e evaluation
			for _, t := range terms {
				operand := operand{value: t.readings[0].value}
				if decimal {
					operand.value = t.readings[len(t.readings)-1].value
				}
				if convert != nil && t.units != nil {
					operand.value, operand.share = convert(t.units).base(operand.value), isKind(t.units, percent)
				}
				e.take(t, operand)
			}
			for len(e.operators) > 0 {
				e.reduce()
			}
			whole := e.operands[0].value
			found = append(append(found, e.partial...), math.Ceil(whole), math.Floor(whole))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// An evaluation is Dijkstra's shunting yard. It forgives brackets that do not pair, since prose has its own.
type evaluation struct {
	operands  []operand
	operators []byte
	partial   []float64
}

// A share is a percentage, as in 100 + 19%.
type operand struct {
	value float64
	share bool
}

func (e *evaluation) take(t term, next operand) {
	rank := func(operator byte) int { return strings.IndexByte("((+-*/", operator) / 2 }
	if t.operator != 0 {
		for len(e.operators) > 0 && rank(e.operators[len(e.operators)-1]) >= rank(t.operator) {
			e.reduce()
		}
		e.operators = append(e.operators, t.operator)
	}
	e.operators, e.operands = append(e.operators, strings.Repeat("(", t.opens)...), append(e.operands, next)
	for closes := t.closes; closes > 0 && len(e.operators) > 0; {
		if e.reduce() == '(' {
			closes--
		}
	}
}

// reduce applies the last operator, and returns it.
func (e *evaluation) reduce() byte {
	operator := e.operators[len(e.operators)-1]
	if e.operators = e.operators[:len(e.operators)-1]; operator == '(' {
		return operator
	}
	n := len(e.operands) - 2
	a, b := e.operands[n], e.operands[n+1]
	if b.share && !a.share && (operator == '+' || operator == '-') {
		b.value *= a.value
	}
	value := map[byte]float64{'+': a.value + b.value, '-': a.value - b.value, '*': a.value * b.value, '/': a.value / b.value}[operator]
	e.operands, e.partial = append(e.operands[:n], operand{value, a.share && b.share}), append(e.partial, value)
	return operator
}
