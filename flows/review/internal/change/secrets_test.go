package change

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"aiflow/core/guard"
)

// random keeps whatever looks like a key out of the source.
func random(n int) string {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n)}).Read(data) // it never fails
	return strings.NewReplacer("+", "Q", "/", "7").Replace(base64.StdEncoding.EncodeToString(data))[:n]
}

func TestSecretsOnAddedLinesAreReported(t *testing.T) {
	token, body, tail := "ghp_"+random(36), random(64), random(12)
	key := "-----BEGIN RSA PRIVATE KEY-----\n" + body + "\n" + body + "\n" + tail + "\n-----END RSA PRIVATE KEY-----"
	c, err := newOwner(t).collect(diff("--- a/a\n+++ b/a\n@@ -1,2 +1,7 @@\n " + token + "\n-" + token + "\n+x = " + guard.OwnMark + "\n+" + strings.ReplaceAll(key, "\n", "\n+") +
		"\n@@ -20 +25,2 @@\n " + body + "\n+end\n--- /dev/null\n+++ b/yarn.lock\n@@ -0,0 +1 @@\n+" + token + "\n"))
	all, marshalErr := json.Marshal(c)
	must(t, err, marshalErr)
	for _, secret := range []string{token, body, tail} {
		if strings.Contains(string(all), secret) || strings.Contains(guard.Mask(key+"\n"+token), secret) {
			t.Errorf("%s is not masked in %s", secret, all)
		}
	}
	c.ReportMasked()
	if s := c.Secrets; len(s) != 3 || s[0] != (Secret{"a", 4, "private key", guard.SecretMark, s[0].Sum}) || s[1].Path != "yarn.lock" || s[2].Line != 2 {
		t.Errorf("secrets: %+v", s)
	}
	if got := strings.Count(guard.Mask(key), "\n"); got != 4 {
		t.Errorf("the key has %d line ends left", got)
	}
}

func TestAReplacedKeyIsReported(t *testing.T) {
	body := random(64) + "\n-" + random(12) + "\n+" + random(65) + "\n+" + random(16)
	c := newOwner(t).expect(diff("--- k\n+++ k\n@@ -1,3 +1,3 @@\n -----BEGIN PRIVATE KEY-----\n-"+body),
		"modified k: 2-[secret] 3-[masked] 2+[secret] 3+[masked]")
	if len(c.Secrets) != 1 || c.Secrets[0].Kind != "private key" {
		t.Errorf("secrets: %+v", c.Secrets)
	}
}

func TestOnlyTheRuntimesMarkIsReported(t *testing.T) {
	c, err := newOwner(t).collect(Request{Target: "x = '[secret]'\ny = keys" + guard.OwnMark})
	if must(t, err); len(c.Secrets) != 1 || c.Secrets[0].Line != 2 {
		t.Errorf("secrets: %+v", c.Secrets)
	}
}

func TestTheSumFollowsTheValue(t *testing.T) {
	key := "-----BEGIN OPENSSH PRIVATE KEY-----\n" + random(70) + "\n"
	c, err := newOwner(t).collect(Request{Target: "a(ghp_" + random(36) + ")\nb(ghp_" + random(36) + ")\na(ghp_" + random(37) + ")\n" + key + random(68) + "\n" + key + random(69)})
	must(t, err)
	if s := c.Secrets; len(s) != 5 || len(s[0].Sum) != 4 || s[0].Sum != s[1].Sum || s[0].Sum == s[2].Sum || s[3].Sum == s[4].Sum {
		t.Errorf("secrets: %+v", s)
	}
}
