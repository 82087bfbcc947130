<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="calc" time="0.009579" disabled="0" errors="0" tests="3" failures="1" skipped="1">
		<testcase name="adds" time="0.000364" classname="test"/>
		<testcase name="fails # 1" time="0.000433" classname="test" failure="not three">
			<failure type="testCodeFailure" message="not three">
[Error [ERR_TEST_FAILURE]: not three] {
  failureType: 'testCodeFailure',
  cause: Error: not three
      at TestContext.&lt;anonymous> (/work/a.test.js:4:33)
      at Test.runInAsyncScope (node:async_hooks:203:9)
      at Test.run (node:internal/test_runner/test:631:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:374:18)
      at Test.postRun (node:internal/test_runner/test:715:19)
      at Test.run (node:internal/test_runner/test:673:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:948:7)
      at async startSubtest (node:internal/test_runner/harness:214:3),
  code: 'ERR_TEST_FAILURE'
}
			</failure>
		</testcase>
		<testcase name="later" time="0.000111" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<testcase name="empty" time="0.000216" classname="test"/>
	<testsuite name="outer" time="0.000412" disabled="0" errors="0" tests="1" failures="0" skipped="0">
		<testcase name="inner" time="0.000133" classname="test"/>
	</testsuite>
	<testcase name="/work/b.test.js" time="0.208123" classname="test"/>
	<testcase name="/work/c.test.js" time="0.271676" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { failureType: 'testCodeFailure', cause: 'test failed', code: 'ERR_TEST_FAILURE', exitCode: 1, signal: null }
		</failure>
	</testcase>
	<!-- tests 7 -->
	<!-- suites 2 -->
	<!-- pass 4 -->
	<!-- fail 2 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 0 -->
	<!-- duration_ms 1039.583999 -->
</testsuites>
