package delivery_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"aiflow/core/delivery"
)

func ExampleEscape() {
	fmt.Println("**" + delivery.Escape("# 2 * 3\n<b>[x](y)</b>") + "**")
	// Output: **\# 2 \* 3 \<b\>\[x\]\(y\)\</b\>**
}

func TestReportSurvivesJSONButForItsResult(t *testing.T) {
	buttons := []delivery.Button{{Label: "👍", Flow: "digest vote", Args: []string{"up", "a b"}}}
	sources := []delivery.Source{{Title: "Other", URL: "https://example.org/?a=1&b=2"}}
	want := delivery.Report{
		Title: "Title", Markdown: "*body*", Sources: sources, Notes: []string{"note"}, Checks: []string{"check"},
		Items:   []delivery.Item{{Title: "a <br> b", URL: "https://example.com", Source: "s", Summary: "m", Remark: "r", Also: sources, Buttons: buttons}},
		Files:   []delivery.File{{Name: "a.bin", Data: []byte{0, 0xff}}},
		Buttons: buttons, Raw: []byte{0xfe, '\r'}, Quiet: true, Missed: true,
	}
	stored := want
	stored.Result = 42
	data, err := json.Marshal(stored)
	if err != nil {
		t.Fatal(err)
	}
	var got delivery.Report
	if err := json.Unmarshal(data, &got); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}
