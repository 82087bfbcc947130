<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="calc" time="0.009666" disabled="0" errors="0" tests="3" failures="1" skipped="1" timestamp="2026-12-25T22:32:57.898Z">
		<testcase name="adds" time="0.005992" classname="calc" file="/work/a.test.js"/>
		<testcase name="fails # 1" time="0.000307" classname="calc" file="/work/a.test.js" failure="not three">
			<failure type="testCodeFailure" message="not three">
Error [ERR_TEST_FAILURE]: not three
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: not three
      at TestContext.&lt;anonymous> (/work/a.test.js:4:33)
      at Test.runInAsyncScope (node:internal/test_runner/test:882:14)
      at Test.run (node:internal/test_runner/test:1432:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:1004:18)
      at Test.postRun (node:internal/test_runner/test:1572:19)
      at Test.run (node:internal/test_runner/test:1497:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1935:7)
      at async startSubtestAfterBootstrap (node:internal/test_runner/harness:358:3)
}
			</failure>
		</testcase>
		<testcase name="later" time="0.002001" classname="calc" file="/work/a.test.js">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<testcase name="empty" time="0.000072" classname="test" file="/work/a.test.js"/>
	<testsuite name="outer" time="0.000485" disabled="0" errors="0" tests="1" failures="0" skipped="0" timestamp="2026-12-25T22:32:57.936Z">
		<testcase name="inner" time="0.000127" classname="outer" file="/work/a.test.js"/>
	</testsuite>
	<testcase name="b.test.js" time="0.157243" classname="test" file="/work/b.test.js"/>
	<testcase name="c.test.js" time="0.183222" classname="test" file="/work/c.test.js" failure="test failed">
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
	<!-- duration_ms 640.318419 -->
</testsuites>
