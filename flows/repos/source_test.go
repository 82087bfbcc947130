package repos

import "testing"

func TestChatMayGiveOnlyAddresses(t *testing.T) {
	for text, isFile := range map[source]bool{
		"https://example.org/a/b": false, "git@example.org:a/b.git": false, "ssh://git@example.org:2222/a": false,
		"/srv/app": true, "app": true, "file:///srv/app": true, "file://host/srv/app": true, "ext::true": true, "./me@host:app": true, "ssh://-x/a": true,
	} {
		if text.IsFile() != isFile {
			t.Errorf("%s: IsFile is %v", text, !isFile)
		}
	}
}
