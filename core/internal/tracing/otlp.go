package tracing

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"aiflow/core/internal/config"
)

// The field numbers of opentelemetry.proto.trace.v1, and of the messages that it uses.
const (
	requestResourceSpans                                    = 1
	resourceSpansResource, resourceSpansScopeSpans          = 1, 2
	resourceAttributes                                      = 1
	scopeSpansScope, scopeSpansSpans                        = 1, 2
	scopeName, scopeVersion                                 = 1, 2
	spanTraceID, spanID, spanParentID, spanName, spanKind   = 1, 2, 4, 5, 6
	spanStart, spanEnd, spanAttributes, spanEvents          = 7, 8, 9, 11
	spanStatus, statusMessage, statusCode                   = 15, 2, 3
	eventTime, eventName, eventAttributes                   = 1, 2, 3
	pairKey, pairValue                                      = 1, 2
	valueText, valueBool, valueInt, valueDouble, valueArray = 1, 2, 3, 4, 5
	arrayValues                                             = 1
	responsePartialSuccess, partialSuccessRejected          = 1, 1
)

const kindInternal, kindClient, codeError = 1, 3, 2

// A wire is an encoded message. Each method appends a field.
type wire []byte

func (w wire) bytes(field protowire.Number, value []byte) wire {
	return protowire.AppendBytes(protowire.AppendTag(w, field, protowire.BytesType), value)
}

// text repairs broken UTF-8, for which a receiver would refuse the whole batch.
func (w wire) text(field protowire.Number, value string) wire {
	return protowire.AppendString(protowire.AppendTag(w, field, protowire.BytesType), strings.ToValidUTF8(value, "\uFFFD"))
}

func (w wire) varint(field protowire.Number, value uint64) wire {
	return protowire.AppendVarint(protowire.AppendTag(w, field, protowire.VarintType), value)
}

func (w wire) fixed(field protowire.Number, value uint64) wire {
	return protowire.AppendFixed64(protowire.AppendTag(w, field, protowire.Fixed64Type), value)
}

func (w wire) time(field protowire.Number, t time.Time) wire {
	return w.fixed(field, uint64(t.UnixNano()))
}

func (w wire) each(field protowire.Number, messages []wire) wire {
	for _, m := range messages {
		w = w.bytes(field, m)
	}
	return w
}

// attributes are encoded pairs of a key and a value.
type attributes []wire

func (a *attributes) add(key string, value wire) {
	*a = append(*a, wire{}.text(pairKey, key).bytes(pairValue, value))
}

// text leaves out an empty value.
func (a *attributes) text(key, value string) {
	if value != "" {
		a.add(key, wire{}.text(valueText, value))
	}
}

func (a *attributes) flag(key string)         { a.add(key, wire{}.varint(valueBool, 1)) }
func (a *attributes) count(key string, n int) { a.add(key, wire{}.varint(valueInt, uint64(n))) }

func (a *attributes) amount(key string, f float64) {
	a.add(key, wire{}.fixed(valueDouble, math.Float64bits(f)))
}

func (a *attributes) list(key, only string) {
	a.add(key, wire{}.bytes(valueArray, wire{}.bytes(arrayValues, wire{}.text(valueText, only))))
}

func (s *Span) encode(vendor config.Vendor) wire {
	kind := uint64(kindInternal)
	if s.operation.asksModel() {
		kind = kindClient
	}
	w := wire{}.bytes(spanTraceID, s.trace.id[:]).bytes(spanID, s.id[:]).text(spanName, s.name).
		varint(spanKind, kind).time(spanStart, s.start).time(spanEnd, s.end)
	if s.parentID != [8]byte{} {
		w = w.bytes(spanParentID, s.parentID[:])
	}
	a := slices.Clone(s.attributes)
	s.addContent(&a)
	s.addVendor(&a, vendor)
	if s.errorType != "" {
		a.text("error.type", s.errorType)
		text := cmp.Or(s.errorText, strings.Replace(s.errorType, "_OTHER", "failed", 1))
		w = w.bytes(spanStatus, wire{}.text(statusMessage, text).varint(statusCode, codeError))
		// Some back ends look for the event, and not at the status.
		var about attributes
		about.text("exception.type", s.errorType)
		about.text("exception.message", text)
		w = w.bytes(spanEvents, wire{}.time(eventTime, s.end).text(eventName, "exception").each(eventAttributes, about))
	}
	return w.each(spanAttributes, a)
}

// A source is who sends the spans.
type source struct {
	resource map[string]string
	version  string
}

// request returns an ExportTraceServiceRequest.
func (s source) request(spans []wire) wire {
	resource := map[string]string{"service.version": s.version}
	maps.Copy(resource, s.resource)
	var a attributes
	for _, key := range slices.Sorted(maps.Keys(resource)) {
		a.text(key, resource[key])
	}
	scope := wire{}.bytes(scopeSpansScope, wire{}.text(scopeName, "aiflow").text(scopeVersion, s.version)).each(scopeSpansSpans, spans)
	return wire{}.bytes(requestResourceSpans,
		wire{}.bytes(resourceSpansResource, wire{}.each(resourceAttributes, a)).bytes(resourceSpansScopeSpans, scope))
}

// rejected reads from an ExportTraceServiceResponse how many spans were refused.
func rejected(response wire) uint64 {
	partial, _ := protowire.ConsumeBytes(response.find(responsePartialSuccess, protowire.BytesType))
	count, _ := protowire.ConsumeVarint(wire(partial).find(partialSuccessRejected, protowire.VarintType))
	return count
}

// find returns a field's encoded value, or nil.
func (w wire) find(field protowire.Number, kind protowire.Type) []byte {
	for {
		number, typ, size := protowire.ConsumeField(w)
		if size < 0 {
			return nil
		} else if number == field && typ == kind {
			return w[protowire.SizeTag(number):size]
		}
		w = w[size:]
	}
}
