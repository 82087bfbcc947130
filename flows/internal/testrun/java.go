package testrun

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

const (
	// defaultMaven is fetched unless a wrapper names another, or the server has 3.9 or later, which many projects demand.
	defaultMaven = "3.9.9"

	// Surefire fetches its provider only as it starts the tests, so they are started, on a JVM that ends at once.
	// What does not compile is for the tests to report.
	mavenInstall = `if [ -n "$version" ] || ! mvn -B -v 2>/dev/null | grep -Eq 'Apache Maven (3\.(9|[1-9][0-9])|[4-9])'; then
	version=${version:-` + defaultMaven + `}
	mkdir -p "$d/maven"
	curl -fsSL "$MAVEN_CENTRAL/org/apache/maven/apache-maven/$version/apache-maven-$version-bin.tar.gz" | tar -xzf - --strip-components=1 -C "$d/maven"
fi
mkdir -p /tmp/.no-jvm/bin "$d/repository"
printf '#!/bin/sh\n' >/tmp/.no-jvm/bin/java
chmod +x /tmp/.no-jvm/bin/java
PATH=$d/maven/bin:$PATH mvn -B -q -s ` + sandbox.MavenSettingsPath + ` -Dmaven.repo.local="$d/repository" -Djvm=/tmp/.no-jvm/bin/java \
	-Dmaven.test.failure.ignore --fail-never test >/tmp/.maven-log 2>&1 || { tail -n 40 /tmp/.maven-log; exit 1; }
if grep -E 'ERROR.*(Could not (resolve|transfer)|could not be resolved|Non-resolvable)' /tmp/.maven-log; then exit 1; fi
find "$d/repository" '(' -name _remote.repositories -o -name '*.lastUpdated' ')' -delete`

	// Maven writes beside what it reads, so it gets a repository made of links to the real one.
	mavenEnter = `export PATH=$d/maven/bin:$PATH
mkdir -p ~/.m2
[ -d ~/.m2/repository ] || cp -Rs "$d/repository" ~/.m2/repository
echo '<settings><offline>true</offline><interactiveMode>false</interactiveMode></settings>' >~/.m2/settings.xml`

	// The wrapper's version is preferred, but its download may be on a host that is no registry.
	gradleInstall = `export GRADLE_USER_HOME=$d/home
mkdir -p "$d/bin"
if [ -f gradlew ] && sh gradlew --version >/tmp/.gradle-log 2>&1; then
	ln -sf "$GRADLE_USER_HOME"/wrapper/dists/*/*/*/bin/gradle "$d/bin/gradle"
elif ! command -v gradle >/dev/null; then
	echo 'error: the server has no gradle, and no wrapper could fetch one: install Gradle, or add the hosts of its download to sandbox.registries'
	exit 1
fi
echo 'allprojects { tasks.withType(Test).configureEach { doFirst { classpath.files; throw new StopExecutionException() } } }' >/tmp/.fetch.gradle
PATH=$d/bin:$PATH gradle --no-daemon --continue -q -I /tmp/.fetch.gradle test >/tmp/.gradle-log 2>&1 ||
	grep -q 'Compilation ' /tmp/.gradle-log || {
	[ ! -f gradlew ] || [ -e "$d/bin/gradle" ] || echo "error: the wrapper could not fetch its Gradle, and the server's failed"
	sed -n '/What went wrong/{n;s/^/error: /p;}' /tmp/.gradle-log
	tail -n 40 /tmp/.gradle-log
	exit 1
}`

	// Gradle locks and updates its indexes, so those are copies, and the rest links.
	gradleEnter = `export PATH=$d/bin:$PATH GRADLE_USER_HOME=~/.gradle
[ -d ~/.gradle ] || {
	mkdir -p ~/.gradle/caches/modules-2
	cp -R "$d"/home/caches/modules-2/metadata-* ~/.gradle/caches/modules-2
	cp -Rs "$d"/home/caches/modules-2/files-* ~/.gradle/caches/modules-2
	echo 'gradle.startParameter.offline = true' >~/.gradle/init.gradle
	echo org.gradle.daemon=false >~/.gradle/gradle.properties
} 2>/dev/null`
)

var javaManifests = []string{"pom.xml", "*.gradle", "*.gradle.kts", "*.versions.toml", "gradle.lockfile", "gradle.properties", "gradle-wrapper.properties"}

func mavenProject(l *layout, dir string) *project {
	if !l.has(path.Join(dir, "pom.xml")) {
		return nil
	}
	p := statusProject("javac", "mvn test", "mvn -B -q -Dstyle.color=never -Dmaven.test.redirectTestOutputToFile --fail-at-end test")
	wrapper := regexp.MustCompile(`(?m)^distributionUrl=.*/apache-maven-(\d[\w.-]*)-bin\.`).FindStringSubmatch(l.text(path.Join(dir, ".mvn/wrapper/maven-wrapper.properties")))
	version := ""
	if wrapper != nil {
		version = wrapper[1]
	}
	p.runner, p.deps = "Maven", javaDependencies(l, dir, "version="+version+"\n"+mavenInstall, mavenEnter)
	return p
}

func gradleProject(l *layout, dir string) *project {
	if !slices.ContainsFunc([]string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}, func(name string) bool { return l.has(path.Join(dir, name)) }) {
		return nil
	}
	p := statusProject("javac", "gradle test", "gradle --console=plain --continue test")
	p.runner, p.deps = "Gradle", javaDependencies(l, dir, gradleInstall, gradleEnter)
	return p
}

func javaDependencies(l *layout, dir, install, enter string) dependencies {
	inputs, marks := []string{install}, []string{}
	for _, name := range l.paths {
		switch {
		case !isBelow(name, dir):
		case matches(name, javaManifests...):
			inputs = append(inputs, name, l.text(name))
		case lang.IsJVM(name) && strings.Contains(name, "src/test/"):
			// A module fetches its test runner only once it has tests.
			module, _, _ := strings.Cut(name, "src/test/")
			marks = append(marks, digest(module))
		}
	}
	return dependencies{
		tool: "javac", advice: "install a JDK, as with apt install default-jdk-headless",
		key: digest(inputs...), marks: slices.Compact(marks), install: install, enter: enter,
	}
}
