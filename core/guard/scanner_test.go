package guard

import (
	"encoding/base64"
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
		`private_key: KEY`: "ed25519." + random(32), `db_password: KEY`: "Blue42Sky7Key", `secret: KEY # ours`: "v1.Xk29" + random(14) + "Key",
		`Authorization: Bearer KEY`: random(30), `"-----BEGIN PRIVATE KEY-----\nKEY-----END PRIVATE KEY-----"`: random(64) + `\n` + random(20) + `\n`,
	} {
		at := strings.LastIndex(strings.TrimSuffix(line, `KEY-----"`), "KEY")
		if got, want := Mask(line[:at]+secret+line[at+3:]), line[:at]+SecretMark+line[at+3:]; got != want {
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
		`Union{OfClientSecretBasic: &paramClientSecretBasic}`, `Options{Token: *flagServiceAccountToken, Debug: true}`,
		`private_key: ed25519.Ed25519PrivateKey`, `def sign(private_key: x25519.X25519PrivateKey, data: bytes):`, `    signing_key: Ed448PrivateKey`,
		`private_key: ec.Secp256k1PrivateKey | None = None`, `token: oauth2.OAuth2BearerToken`, `secret_key: MLKEM768PrivateKey`,
		`commit = "9fceb02d0ae598e95dc970b74767f19372d61af8"`, "mod v1.0.0 h1:" + random(43) + "=", `class="sk-fading-circle-with-long-name"`,
		"if \"-----BEGIN RSA PRIVATE KEY-----\" in text:\n    return parse(text)\n",
	} {
		if got := Mask(line); got != line {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func BenchmarkMask(b *testing.B) {
	text := strings.Repeat("\tif err := store.Put(ctx, key, value); err != nil {\n\t\treturn err\n\t}\n", 15000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Mask(text)
	}
}

func TestASecretIsFoundInQuotedText(t *testing.T) {
	key := random(24)
	for _, text := range []string{`{"content":"x = 1\\nTOKEN=KEY\\ny = 2"}`, `msg="password = \\"KEY\\""`, `write {\\"apiKey\\": \\"KEY\\"}`} {
		text = strings.ReplaceAll(text, `\\`, `\`)
		if got, want := Mask(strings.Replace(text, "KEY", key, 1)), strings.Replace(text, "KEY", SecretMark, 1); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFileOfCredentialsHidesEvenPlainPasswords(t *testing.T) {
	for path, content := range map[string]string{
		"prod.env":           "DB_PASSWORD=HIDE\nexport SMTP_PASS='HIDE' # ours\n# OLD_KEY=HIDE\nURL=mysql://app:HIDE@db/app\nPORT=5432\nKEYBOARD=german\nUSE_AUTH=true\nTOKEN=${OTHER}\n# the password is elsewhere\n",
		"web/.npmrc":         "registry=https://registry.example.org/\r\n//registry.example.org/:_authToken=HIDE\r\n_auth = HIDE\r\n",
		".netrc":             "machine example.org login ann password HIDE\n",
		".pgpass":            "db:5432:app:ann:HIDE\n",
		"config/secrets.yml": "production:\n  secret_key_base: HIDE\n  host: example.org\n",
	} {
		if got, want := MaskFile(path, strings.ReplaceAll(content, "HIDE", "correcthorse")), strings.ReplaceAll(content, "HIDE", DoubtMark); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	patch := "--- a/.env\n+++ /dev/null\n@@ -1 +0,0 @@\n-DB_PASS=HIDE\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n+password = correcthorse\n"
	if got := Mask(strings.Replace(patch, "HIDE", "correcthorse", 1)); got != strings.Replace(patch, "HIDE", DoubtMark, 1) {
		t.Errorf("got %q", got)
	}
	for _, path := range []string{".env.example", "settings.py", "docs/env.md"} {
		if got := MaskFile(path, "DB_PASSWORD=postgres\n"); got != "DB_PASSWORD=postgres\n" {
			t.Errorf("%s: got %q", path, got)
		}
	}
}
