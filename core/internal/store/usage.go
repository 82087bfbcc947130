package store

import (
	"fmt"
	"math"
)

// Money is billionths of a dollar, so that sums are exact.
type Money int64

// Dollars converts, rounding up: no cost disappears.
func Dollars(amount float64) Money {
	const most, floatNoise = 1e18, 1e-3
	return Money(math.Ceil(min(amount*1e9, most) - floatNoise))
}

// Dollars converts back.
func (m Money) Dollars() float64 { return float64(m) / 1e9 }

// String shows small amounts with more digits, and never shows a cost as zero.
func (m Money) String() string {
	const cent = 10_000_000
	switch {
	case m > 0 && m < cent/200:
		return "<$0.0001"
	case m%cent != 0 && m < 100*cent:
		return fmt.Sprintf("$%.4f", m.Dollars())
	}
	return fmt.Sprintf("$%.2f", m.Dollars())
}

// Usage is what some model calls used.
type Usage struct {
	Calls                 int
	Input, Output, Cached int
	// Free is how many of those tokens were a free model's.
	Free int
	// Cost leaves out the calls that are Unpriced.
	Cost Money
	// Unpriced counts calls that an earlier aiflow made to a model with no known price.
	Unpriced int
	// Guessed counts calls whose cost rests on a guessed price.
	Guessed int
	// Estimated counts calls that were booked by an estimate, because
	// the server never said what they used.
	Estimated int
}

// Tokens is input and output together.
func (u Usage) Tokens() int { return u.Input + u.Output }

// Amount is what the calls count against the caps.
func (u Usage) Amount() Amount { return Amount{Tokens: u.Tokens(), Cost: u.Cost, Free: u.Free} }

// IsEstimate says that the cost may be more than what was billed.
func (u Usage) IsEstimate() bool { return u.Estimated > 0 || u.Guessed > 0 }

// Add counts more calls in.
func (u *Usage) Add(more Usage) {
	u.Calls += more.Calls
	u.Input += more.Input
	u.Output += more.Output
	u.Cached += more.Cached
	u.Free += more.Free
	u.Cost += more.Cost
	u.Guessed += more.Guessed
	u.Unpriced += more.Unpriced
	u.Estimated += more.Estimated
}

// Price words the cost, and is plain about what it does not know.
func (u Usage) Price() string {
	switch {
	case u.Unpriced > 0 && u.Cost == 0:
		return "cost unknown"
	case u.Unpriced > 0:
		return u.Cost.String() + " + unknown"
	case u.IsEstimate():
		return u.Cost.String() + " (estimate)"
	}
	return u.Cost.String()
}

func (u *Usage) columns() []any {
	return []any{&u.Calls, &u.Input, &u.Output, &u.Cached, &u.Cost, &u.Unpriced, &u.Estimated, &u.Free, &u.Guessed}
}

// An Amount is what a cap measures.
type Amount struct {
	Tokens int
	Cost   Money
	// Free is how many of Tokens were a free model's.
	Free int
}

// Plus returns the sum.
func (a Amount) Plus(b Amount) Amount {
	return Amount{a.Tokens + b.Tokens, a.Cost + b.Cost, a.Free + b.Free}
}

// Minus returns the difference.
func (a Amount) Minus(b Amount) Amount {
	return Amount{a.Tokens - b.Tokens, a.Cost - b.Cost, a.Free - b.Free}
}

// Counted is the amount as one cap sees it: a default cap does not count free tokens.
func (a Amount) Counted(byDefault bool) Amount {
	if byDefault {
		a.Tokens -= a.Free
	}
	a.Free = 0
	return a
}
