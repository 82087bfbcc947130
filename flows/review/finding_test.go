package review

import "testing"

func TestAReplacementIsIndentedAsItsLinesOrWithheld(t *testing.T) {
	const quote = "        return total"
	for given, want := range map[string]string{
		"return total + 1":                      "        return total + 1",
		"        return 0\n":                    "        return 0",
		"if total:\n    return 1\n\nreturn 0":   "        if total:\n            return 1\n\n        return 0",
		"total += 1\n        return total + 1":  "",
		"    return 0":                          "",
		"\treturn 0":                            "",
		"return total":                          "",
		"        return '" + "[secret]" + "'\n": "",
	} {
		if got := fitted(given, quote); got != want {
			t.Errorf("%q became %q", given, got)
		}
	}
}
