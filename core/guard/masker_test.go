package guard

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWhatWasLearnedIsHiddenAnywhere(t *testing.T) {
	key, body := random(24), random(64)
	m := NewMasker([]string{"our-own-key"}).ForRun("r")
	m.Learn(".env", "DB_PASSWORD=postgres\nSMTP_PASS=correcthorsebattery\n")
	m.Learn("a.py", `API_KEY = "`+key+`"`)
	m.Learn("deploy.pem", "-----BEGIN PRIVATE KEY-----\n"+body+"\nAb3dEf9h\n-----END PRIVATE KEY-----\n")
	got := m.Mask("'" + key + "' != correcthorsebattery, 3\tAb3dEf9h; +DB_PASSWORD=postgres in postgres, by our-own-key " + body + ".")
	if want := "'M' != M, 3\tM; +DB_PASSWORD=M in postgres, by " + OwnMark + " M."; numberedMark().ReplaceAllString(got, "M") != want {
		t.Errorf("got %q", got)
	}
	if again := m.Mask(got); again != got {
		t.Errorf("a second pass gives %q", again)
	}
	if other := m.ForRun("s"); other.Mask("token: "+key) == m.Mask("token: "+key) || other.Mask(key) != key {
		t.Error("another run has the same marks, or the same memory")
	}
}

func TestAFieldThatASettingNamesStaysInTheCode(t *testing.T) {
	m := new(Masker)
	m.Learn(".env", "PARTITION_KEY=organization_id\nAUTH=authorization_code\nSECRET_KEY=our_own_words\nDB_URL=mysql://app:some_more_words@db\n")
	m.Learn(".pgpass", "db:5432:shop:ann:yet_other_words\n")
	got := m.Mask(`row["organization_id"] authorization_code our_own_words some_more_words yet_other_words PARTITION_KEY=organization_id`)
	if want := `row["organization_id"] authorization_code [secret] [secret] [secret] PARTITION_KEY=[secret]`; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAnEditKeepsTheRealValues(t *testing.T) {
	one, two := random(24), random(25)
	file := "a:\r\n  password: " + one + "\r\nb:\r\n  password: " + two + "\r\nown: our-own-key\r\nDB_PASS=short\r\n# as in [secret 0a0a0a]\r\n"
	m := NewMasker([]string{"our-own-key"}).ForRun("r")
	m.Learn(".env", "DB_PASS=short\n")
	masked, restore := m.Reversibly("a.yaml", file)
	for _, secret := range []string{one, two, "our-own-key", "short"} {
		if strings.Contains(masked, secret) {
			t.Errorf("%q shows in %q", secret, masked)
		}
	}
	if shown := m.Mask(masked); shown != masked {
		t.Errorf("the model sees %q, not %q", shown, masked)
	}
	_, withoutA, _ := strings.Cut(masked, "b:")
	_, want, _ := strings.Cut(file, "b:")
	if got, err := restore(strings.Replace(withoutA, "password", "pw", 1)); err != nil || got != strings.Replace(want, "password", "pw", 1) {
		t.Errorf("got %q, %v", got, err)
	}
	_, restoreOther := m.Reversibly("b.yaml", "")
	if _, err := restoreOther(masked); err == nil {
		t.Error("the secrets were copied to another file")
	}
}

func TestAnyFileComesBackAsItWas(t *testing.T) {
	bits := []string{"password", "TOKEN", "=", ": ", `"`, "'", " ", "\n", `\n`, `\"`, "short", random(24), random(64), "ghp_" + random(36), "our-own-key", "://a:", "@h",
		"-----BEGIN PRIVATE KEY-----\n", "[secret 0a0a0a]", "\xff"}
	rapid.Check(t, func(t *rapid.T) {
		file := strings.Join(rapid.SliceOfN(rapid.SampledFrom(bits), 0, 20).Draw(t, "bits"), "")
		m := NewMasker([]string{"our-own-key"}).ForRun("r")
		m.Learn(".env", file)
		masked, restore := m.Reversibly(rapid.SampledFrom([]string{".env", "a.py"}).Draw(t, "path"), file)
		if got, err := restore(masked); got != file || err != nil || strings.Contains(masked, "our-own-key") {
			t.Fatalf("%q became %q and then %q, %v", file, masked, got, err)
		}
		encoded, _ := json.Marshal(map[string]string{"password": file, file: "x"})
		if !json.Valid([]byte(m.JSON(string(encoded)))) {
			t.Fatalf("%s became %s", encoded, m.JSON(string(encoded)))
		}
	})
}

func TestAPasswordThatAModelMadeUpStays(t *testing.T) {
	m, vendors := new(Masker), "ghp_"+random(36)
	m.Wrote(`{"content":"password: \"S3cure&P4ss\"\n` + vendors + `"}`)
	if got := m.Mask(`password: "S3cure&P4ss", password: "0ther&P4ss" ` + vendors); got != `password: "S3cure&P4ss", password: "[secret]" [secret]` {
		t.Errorf("got %s", got)
	}
}

func TestJSONLosesItsSecretsAndKeepsItsLinks(t *testing.T) {
	key := random(24)
	text := `{"z": 1.50, "apiKey": "KEY", "log": "a\n\tTOKEN=KEY\n", "id": "` + key + `", "url": "https://a.org/gift?token=` + key + `", "db": "https://ann:KEY@a.org/"}`
	if got, want := new(Masker).JSON(strings.ReplaceAll(text, "KEY", key)), strings.ReplaceAll(text, "KEY", SecretMark); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
