<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="calc" time="0.007475" disabled="0" errors="0" tests="3" failures="1" skipped="1">
		<testcase name="adds" time="0.000923" classname="test"/>
		<testcase name="fails # 1" time="0.000324" classname="test" failure="not three">
			<failure type="testCodeFailure" message="not three">
Error [ERR_TEST_FAILURE]: not three
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: not three
      at TestContext.&lt;anonymous> (/work/a.test.js:4:33)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1135:7)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
}
			</failure>
		</testcase>
		<testcase name="later" time="0.000152" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<testcase name="empty" time="0.000171" classname="test"/>
	<testsuite name="outer" time="0.000462" disabled="0" errors="0" tests="1" failures="0" skipped="0">
		<testcase name="inner" time="0.000159" classname="test"/>
	</testsuite>
	<testcase name="/work/b.test.js" time="0.223266" classname="test"/>
	<testcase name="/work/c.test.js" time="0.215023" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: 1, signal: null }
		</failure>
	</testcase>
	<!-- tests 7 -->
	<!-- suites 2 -->
	<!-- pass 4 -->
	<!-- fail 2 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 0 -->
	<!-- duration_ms 891.53886 -->
</testsuites>
