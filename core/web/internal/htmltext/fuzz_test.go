package htmltext

import (
	"testing"

	"aiflow/core/flowtest/lineartest"
)

var shapes = []lineartest.Shape{
	{Open: "<div>Some words, and more. ", Close: "</div>"},
	{Open: "<ul><li>Some words, and more. ", Close: "</ul>"},
	{Open: "<blockquote>Some words, and more.<br>", Close: "</blockquote>"},
	{Open: "<table><tr><th>Some words<td>and more, and more", Close: "</table>"},
	{Head: "<table>", Open: "<tr><td>a<td>b"},
	{Head: "<table><tr>", Open: "<td colspan=999 rowspan=999>a", Close: "<tr><td>b<td>c"},
	{Head: "<p>", Open: "word<!---->"},
	{Head: "<p>", Open: "<b>a</b><code>b</code><sup>[1]</sup>"},
	{Head: "<ol>", Open: "<li>a</li>b"},
	{Head: "<pre>", Open: "<span>`a</span>\n"},
	{Open: `<main>a</main><noscript>b</noscript>`},
	{Open: `<template id="B:0"></template><div hidden id="S:0">a</div>`},
	{Head: claim, Open: `<div class="post"><p>The kiln cools overnight, and the glaze sets.</p></div>`},
	{Head: claim, Open: `<div><p>The kiln cools overnight, and the glaze sets as it does, slowly.</p>`, Close: "</div>"},
}

func FuzzCost(f *testing.F) {
	lineartest.Fuzz(f, func(text string) { _, _ = Read([]byte(text), "https://example.org/", "") }, shapes...)
}
