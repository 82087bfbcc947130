package change

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

// random keeps whatever looks like a key out of the source.
func random(n int) string {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n)}).Read(data) // it never fails
	return strings.NewReplacer("+", "Q", "/", "7").Replace(base64.StdEncoding.EncodeToString(data))[:n]
}

func TestSecretsAreMasked(t *testing.T) {
	for line, secret := range map[string]string{
		`id = "KEY"`: "AKIA" + strings.ToUpper(random(16)), `use(KEY)`: "ghp_" + random(36), `OpenAI("KEY")`: "sk-proj-" + random(48),
		`/botKEY/`: "812345670:AA" + random(33), `postgres://app:KEY@db/app`: "s3cr3tPw", `DB_PASSWORD = "KEY"`: "hunter2!x",
		`"apiKey": "KEY",`: random(32), `aws_secret_access_key = KEY`: random(40), "export TOKEN=KEY\r\n": random(24), `password: str = 'KEY'`: "Tr0ub4dor&3",
		`SECRET_KEY_BASE=KEY`: "9f8a7c01d2e4b6a3" + "5f", `DB_PASS=KEY`: random(16), `export DB_PASSWORD=KEY`: random(17) + ".x", `"Server=db;Password=KEY;"`: random(18),
		`docker run -e API_TOKEN=KEY img`: random(19), `login --password KEY -v`: random(20), `{smtpPass: "KEY"}`: random(21), `{API_TOKEN_PROD: KEY, b: 1}`: random(22),
		`Authorization: Bearer KEY`: random(30), `"-----BEGIN PRIVATE KEY-----\nKEY-----END PRIVATE KEY-----"`: random(64) + `\n` + random(20) + `\n`,
	} {
		at := strings.LastIndex(strings.TrimSuffix(line, `KEY-----"`), "KEY")
		if got, want := Mask(line[:at]+secret+line[at+3:]), line[:at]+secretMark+line[at+3:]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNearlyEveryDrawnValueIsMasked(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	const small = "0123456789abcdefghijklmnopqrstuvwxyz"
	for _, alphabet := range []string{small[:16], small, small + strings.ToUpper(small[10:])} {
		missed := 0
		for range 1000 {
			value := make([]byte, 16)
			for i := range value {
				value[i] = alphabet[source.IntN(len(alphabet))]
			}
			if line := "run -e DB_PASS=" + string(value) + " img"; Mask(line) == line {
				missed++
			}
		}
		if t.Logf("%d characters: %d of 1000 missed", len(alphabet), missed); missed > 50 {
			t.Fail()
		}
	}
}

func TestOrdinaryCodeIsLeftAlone(t *testing.T) {
	for _, line := range []string{
		`key = "AKIAIOSFODNN7EXAMPLE"`, `password = "test-password-1"`, `token = os.environ["API_TOKEN_2"]`, `api_key: "${API_KEY_V2}"`,
		`secret = oauth2ClientSecret`, `token: base64Token`, `const accessKey = "S3_ACCESS_KEY"`, `postgres://user:password@db/app`,
		`password = request.form.password`, `f(token=self.oauth2Client.v2Token, x=1)`, `pass = base64EncodedPassword2`, `secret = x509.ParsePKCS8PrivateKey(der)`,
		`token_id = "9fceb02d0ae598e95dc970b7"`, `DB_PASS_FILE=/run/secrets/db1_pass`, `SECRET_KEY_BASE=$SECRET_KEY_BASE_V2`, `/x?token=a1&page=2&size=10&v=3b`, `token = Config.S3.SessionTokenV2`,
		`commit = "9fceb02d0ae598e95dc970b74767f19372d61af8"`, "mod v1.0.0 h1:" + random(43) + "=", `class="sk-fading-circle-with-long-name"`,
		"if \"-----BEGIN RSA PRIVATE KEY-----\" in text:\n    return parse(text)\n",
	} {
		if got := Mask(line); got != line {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func TestSecretsOnAddedLinesAreReported(t *testing.T) {
	token, body, tail := "ghp_"+random(36), random(64), random(12)
	key := "-----BEGIN RSA PRIVATE KEY-----\n" + body + "\n" + body + "\n" + tail + "\n-----END RSA PRIVATE KEY-----"
	c, err := newOwner(t).collect(diff("--- a/a\n+++ b/a\n@@ -1,2 +1,7 @@\n " + token + "\n-" + token + "\n+x = " + runtimeMark + "\n+" + strings.ReplaceAll(key, "\n", "\n+") +
		"\n@@ -20 +25,2 @@\n " + body + "\n+end\n--- /dev/null\n+++ b/yarn.lock\n@@ -0,0 +1 @@\n+" + token + "\n"))
	all, marshalErr := json.Marshal(c)
	must(t, err, marshalErr)
	for _, secret := range []string{token, body, tail} {
		if strings.Contains(string(all), secret) || strings.Contains(Mask(key+"\n"+token), secret) {
			t.Errorf("%s is not masked in %s", secret, all)
		}
	}
	c.ReportMasked()
	if s := c.Secrets; len(s) != 3 || s[0] != (Secret{"a", 4, kindPrivateKey, secretMark, s[0].Sum}) || s[1].Path != "yarn.lock" || s[2].Line != 2 {
		t.Errorf("secrets: %+v", s)
	}
	if got := strings.Count(Mask(key), "\n"); got != 4 {
		t.Errorf("the key has %d line ends left", got)
	}
}

func TestAReplacedKeyIsReported(t *testing.T) {
	body := random(64) + "\n-" + random(12) + "\n+" + random(65) + "\n+" + random(16)
	c := newOwner(t).expect(diff("--- k\n+++ k\n@@ -1,3 +1,3 @@\n -----BEGIN PRIVATE KEY-----\n-"+body),
		"modified k: 2-[secret] 3-[masked] 2+[secret] 3+[masked]")
	if len(c.Secrets) != 1 || c.Secrets[0].Kind != kindPrivateKey {
		t.Errorf("secrets: %+v", c.Secrets)
	}
}

func TestOnlyTheRuntimesMarkIsReported(t *testing.T) {
	c, err := newOwner(t).collect(Request{Target: "x = '[secret]'\ny = keys" + runtimeMark})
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

func BenchmarkMask(b *testing.B) {
	text := strings.Repeat("\tif err := store.Put(ctx, key, value); err != nil {\n\t\treturn err\n\t}\n", 15000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Mask(text)
	}
}
