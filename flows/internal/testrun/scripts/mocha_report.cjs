// A reporter for Mocha that writes each outcome to $AIFLOW_REPORT as a line of JSON.
const fs = require('node:fs');

/** @param {import('mocha').Runner} runner */
module.exports = function report(runner) {
  // Tests may stub fs or start another Mocha.
  const { writeSync } = fs;
  const out = fs.openSync(process.env.AIFLOW_REPORT, 'a');
  delete process.env.AIFLOW_REPORT;
  const write = (where, status, titles = [], message = '') => writeSync(out, JSON.stringify({ where, status, titles, message }) + '\n');
  const titlesOf = (test) => test.titlePath?.() ?? [test.fullTitle()];
  const fileOf = (test) => test.file ?? test.parent?.file ?? '';

  // A planted failure must not end the run.
  (function goOn(suite) {
    suite.bail?.(false);
    suite.suites?.forEach(goOn);
  })(runner.suite);

  runner.on('pass', (test) => write(fileOf(test), 'passed', titlesOf(test)));
  runner.on('pending', (test) => write(fileOf(test), 'skipped', titlesOf(test)));
  runner.on('fail', (test, error) => {
    const message = String(error?.stack ?? error);
    console.error(`FAIL ${test.title}\n${message}`);
    if (test.type === 'test') write(fileOf(test), 'failed', titlesOf(test), message);
    else write(fileOf(test), 'fault', [], `${test.title}: ${message}`);
  });
  runner.on('end', () => write('', 'end'));
};
