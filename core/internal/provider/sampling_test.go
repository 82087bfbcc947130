package provider

import "testing"

func TestOllamaIsSentTheModelsOwnSampling(t *testing.T) {
	for _, c := range []struct{ server, parameters, want string }{
		{ollamaServer, "temperature                    0.3\nstop                           \"top_p 1\"\ntop_p    0.95", "[0.3,0.95]"},
		{ollamaServer, "temperature                    0", "[0,0.9]"},
		{ollamaServer, "", "[0.8,0.9]"},
		{llamaServer, "", "[]"},
	} {
		pages := pagesOf(c.server)
		pages["/api/show"] = `{"details":{"format":"gguf"},"parameters":` + quote(c.parameters) + `}`
		server := newLocalServer(t, pages)
		newRig(t, server.as("box")).must(question())
		same(t, c.server+" "+c.parameters, server.last.Get("[temperature,top_p]").Raw, c.want)
	}
}
