<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="calc" time="0.006716" disabled="0" errors="0" tests="3" failures="1" skipped="1">
		<testcase name="adds" time="0.001035" classname="test"/>
		<testcase name="fails # 1" time="0.000202" classname="test" failure="not three">
			<failure type="testCodeFailure" message="not three">
Error [ERR_TEST_FAILURE]: not three
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: not three
      at TestContext.&lt;anonymous> (/work/a.test.js:4:33)
      at Test.runInAsyncScope (node:async_hooks:214:14)
      at Test.run (node:internal/test_runner/test:1047:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:744:18)
      at Test.postRun (node:internal/test_runner/test:1173:19)
      at Test.run (node:internal/test_runner/test:1101:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1442:7)
      at async startSubtestAfterBootstrap (node:internal/test_runner/harness:296:3)
}
			</failure>
		</testcase>
		<testcase name="later" time="0.004281" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<testcase name="empty" time="0.000101" classname="test"/>
	<testsuite name="outer" time="0.000523" disabled="0" errors="0" tests="1" failures="0" skipped="0">
		<testcase name="inner" time="0.000155" classname="test"/>
	</testsuite>
	<testcase name="b.test.js" time="0.084593" classname="test"/>
	<testcase name="c.test.js" time="0.212019" classname="test" failure="test failed">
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
	<!-- duration_ms 621.28886 -->
</testsuites>
