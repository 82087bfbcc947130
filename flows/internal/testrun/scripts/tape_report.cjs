// Loaded before tape, this writes each outcome to $AIFLOW_REPORT as a line of JSON.
// Tape's own output names assertions, and neither tests nor files.
const { appendFileSync } = require('node:fs');
const path = require('node:path');
const { fileURLToPath } = require('node:url');

const report = process.env.AIFLOW_REPORT;
const tests = [];
let done = false;

/** The outermost file of the project on the stack is the one being loaded, unless another file loads it. */
function caller() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, frames) => frames.map((frame) => frame.getFileName() ?? ''), stackTraceLimit: 50 });
  const files = new Error().stack.map((file) => (file.startsWith('file:') ? fileURLToPath(file) : file));
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const loader = files.findIndex((file) => file.startsWith('node:internal/modules'));
  return files.slice(0, loader < 0 ? undefined : loader).findLast((file) => path.isAbsolute(file) && file !== __filename && !file.includes('/node_modules/')) ?? '';
}

function watch(test, where, outer) {
  const one = { where, titles: [...outer, test.name], status: test._skip || test._todo ? 'skipped' : '', message: '' };
  tests.push(one);
  test.on('prerun', () => (one.status ||= 'started'));
  test.on('test', (inner) => watch(inner, where, one.titles));
  test.on('end', () => one.status === 'started' && (one.status = 'passed'));
  test.on('result', (result) => {
    if (typeof result === 'string' || result.ok || result.skip || result.todo) return;
    const { inspect } = require('node:util');
    one.status = 'failed';
    one.message += `${result.name}\nexpected: ${inspect(result.expected)}\nactual: ${inspect(result.actual)}\n${result.at ?? ''}\n`;
  });
}

if (report) {
  const Results = require(path.join(path.dirname(require.resolve('tape', { paths: [process.cwd()] })), 'lib/results.js'));
  const { push } = Results.prototype;
  Results.prototype.push = function (test) {
    if (tests.length === 0) {
      delete process.env.AIFLOW_REPORT;
      this.on('done', () => (done = true));
    }
    watch(test, caller(), []);
    return push.call(this, test);
  };
  process.on('exit', () => {
    const lines = tests.filter((one) => one.status).map((one) => (one.status === 'started' ? { ...one, status: 'failed', message: 'the test did not end' } : one));
    if (done) lines.push({ status: 'end' });
    appendFileSync(report, lines.map((line) => JSON.stringify(line) + '\n').join(''));
  });
}
