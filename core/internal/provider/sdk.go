package provider

import (
	"encoding/json"
	"net/http"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/respjson"
	"github.com/tidwall/gjson"
)

// options have a service of openai-go send through the exchange, and leave the response to it.
//
// Its Client is never made: that would read keys and addresses from the process's environment,
// and link every other service. A service is made where it is called, since one in a struct
// would have all of its methods linked.
func (x *exchange) options(more ...option.RequestOption) []option.RequestOption {
	if x.server.APIKey != "" {
		more = append(more, option.WithAPIKey(x.server.APIKey))
	}
	return append(more,
		option.WithBaseURL(x.server.BaseURL+"/"),
		option.WithMaxRetries(0), // each request needs a reservation of its own
		option.WithHeader("User-Agent", "aiflow"),
		option.WithHTTPClient(x),
		option.WithResponseBodyInto(new(*http.Response)))
}

// An extension holds the fields that openai-go's types lack, for their SetExtraFields.
type extension map[string]any

// set leaves out a value that is empty.
func (e extension) set(name string, value json.RawMessage) extension {
	if len(value) > 0 {
		e[name] = value
	}
	return e
}

// extra returns a field that a compatible server has added to a reply.
func extra(fields map[string]respjson.Field, name string) gjson.Result {
	return gjson.Parse(fields[name].Raw())
}
