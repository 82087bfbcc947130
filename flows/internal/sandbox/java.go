package sandbox

import (
	"encoding/xml"
	"fmt"
	"html"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MavenSettingsPath holds, during an install, the proxy and the server's mirrors. MAVEN_CENTRAL
// is then the address of Maven Central, or of its mirror.
const MavenSettingsPath = "/aiflow/maven-settings.xml"

func (r *registries) addJava() {
	home, _ := os.UserHomeDir()
	host, port, _ := net.SplitHostPort(relayAddress)
	central := "https://repo.maven.apache.org/maven2"
	var mirrors, proxies strings.Builder
	for _, path := range []string{filepath.Join(home, ".m2/settings.xml"), "/etc/maven/settings.xml"} {
		var settings struct {
			Mirrors []struct {
				Of      string `xml:"mirrorOf"`
				URL     string `xml:"url"`
				Blocked bool   `xml:"blocked"`
			} `xml:"mirrors>mirror"`
		}
		_ = xml.Unmarshal([]byte(readText(path)), &settings) // The host's Maven cannot use a broken file either.
		for _, m := range settings.Mirrors {
			if m.Blocked {
				continue
			}
			address := r.allow(strings.TrimSpace(m.URL))
			if address == "" {
				continue
			}
			if mirrors.Len() == 0 && slices.ContainsFunc(strings.Split(m.Of, ","), func(of string) bool { return of == "central" || of == "*" || of == "external:*" }) {
				central = strings.TrimSuffix(address, "/")
			}
			fmt.Fprintf(&mirrors, "<mirror><id>mirror-%d</id><mirrorOf>%s</mirrorOf><url>%s</url></mirror>", mirrors.Len(), html.EscapeString(m.Of), html.EscapeString(address))
		}
	}
	options := []string{"JDK_JAVA_OPTIONS=-Dhttp.nonProxyHosts="}
	for _, protocol := range []string{"http", "https"} {
		fmt.Fprintf(&proxies, "<proxy><id>%[1]s</id><protocol>%[1]s</protocol><host>%s</host><port>%s</port></proxy>", protocol, host, port)
		options = append(options, fmt.Sprintf("-D%[1]s.proxyHost=%[2]s -D%[1]s.proxyPort=%[3]s", protocol, host, port))
	}
	r.files = append(r.files, ownFile{MavenSettingsPath, fmt.Sprintf("<settings><proxies>%s</proxies><mirrors>%s</mirrors></settings>\n", &proxies, &mirrors)})
	r.env = append(r.env, strings.Join(options, " "), "MAVEN_CENTRAL="+central)
}
