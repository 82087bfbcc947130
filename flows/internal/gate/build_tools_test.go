//go:build apps

package gate_test

import (
	"slices"
	"testing"

	"aiflow/flows/internal/gate"
)

func TestBuildToolsReportTheirTestsByName(t *testing.T) {
	const (
		calcPath, testPath = "src/main/java/calc/Calc.java", "src/test/java/calc/CalcTest.java"

		calc = "package calc;\npublic class Calc {\n  static int add(int a, int b) { return a + b; }\n}\n"
		test = "package calc;\nimport org.junit.*;\npublic class CalcTest {\n  @Test public void adds() { Assert.assertEquals(3, Calc.add(1, 2)); }\n}\n"
		pom  = `<project><modelVersion>4.0.0</modelVersion><groupId>calc</groupId><artifactId>calc</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies></project>`
		wrapper = "distributionUrl=https://repo.maven.apache.org/maven2/org/apache/maven/apache-maven/3.9.9/apache-maven-3.9.9-bin.zip\n"
		gradle  = "plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }\n"
		cmake   = "cmake_minimum_required(VERSION 3.10)\nproject(calc C)\noption(CALC_BUILD_TESTS \"\" OFF)\nadd_library(calc\n  calc.c)\n" +
			"if(CALC_BUILD_TESTS)\nenable_testing()\nadd_subdirectory(tests)\nendif()\n"
		ctest = "foreach(t add)\nadd_executable(${t} ${t}.c)\ntarget_link_libraries(${t} calc)\nadd_test(${t} ${t})\nendforeach()\n"
	)
	java, c := files{calcPath: calc, testPath: test}, statusRepos["c"]
	javaChange := files{
		calcPath: swap(calc, "  static", "  static int mul(int a, int b) { return a * b; }\n  static"),
		testPath: swap(test, "  @Test", "  @Test public void multiplies() { Assert.assertEquals(6, Calc.mul(2, 3)); }\n  @Test"),
	}
	for _, c := range []struct {
		repo   repo
		change files
		proof  string
	}{
		{repo{cache: "maven", tool: "javac", files: java.and(files{"pom.xml": pom, ".mvn/wrapper/maven-wrapper.properties": wrapper})}, javaChange, "calc.CalcTest > multiplies"},
		{repo{cache: "gradle", tool: "gradle", files: java.and(files{"build.gradle": gradle})}, javaChange, "calc.CalcTest > multiplies"},
		{repo{cache: "cmake", tool: "cmake", files: files{"CMakeLists.txt": cmake, "tests/CMakeLists.txt": ctest, "calc.c": cAdd, "tests/add.c": cTest}}, files{
			"CMakeLists.txt": swap(cmake, "calc.c)", "calc.c\n  mul.c)"), "tests/CMakeLists.txt": swap(ctest, "t add)", "t add mul)"), "mul.c": cMul, "tests/mul.c": c.checking(c.newCheck),
		}, "mul"},
	} {
		t.Run(c.repo.cache, func(t *testing.T) {
			t.Parallel()
			if v := open(t, c.repo).judge(c.change, gate.Waivers{}); !v.Passed || !slices.Equal(v.Proof, []string{c.proof}) || v.ProofKind != gate.ByName {
				t.Errorf("want a pass with the proof %s, got %s", c.proof, show(v))
			}
		})
	}
}

func TestBuildToolsCMakeRebuildsWhatHasChanged(t *testing.T) {
	const cmake = "cmake_minimum_required(VERSION 3.10)\nproject(calc C)\nenable_testing()\nadd_executable(add tests/add.c calc.c)\nadd_test(add add)\n"
	code, c := "#include \"sign.h\"\n"+swap(cAdd, "+", "SIGN"), statusRepos["c"]
	w := open(t, repo{cache: "cmake-again", tool: "cmake", files: files{"CMakeLists.txt": cmake, "calc.c": code, "sign.h": "#define SIGN +\n", "tests/add.c": cTest}})
	for sign, passes := range map[string]bool{"+": true, "-": false} {
		change := files{"calc.c": code + cMul, "sign.h": "#define SIGN " + sign + "\n", "tests/add.c": c.checking(c.oldCheck, c.newCheck)}
		if v := w.judge(change, gate.Waivers{}); v.Passed != passes || v.Broken == passes {
			t.Errorf("with %s: %s", sign, show(v))
		}
	}
}
