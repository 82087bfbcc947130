// A reporter for node:test that writes each outcome as a line of JSON.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @type {(where: string, status: string, titles?: string[], message?: string) => string} */
const line = (where, status, titles = [], message = '') => JSON.stringify({ where, status, titles, message }) + '\n';

/** @type {(file?: string) => string} */
const pathOf = (file) => (!file ? '' : file.startsWith('file:') ? fileURLToPath(file) : resolve(file));

/** @type {(error?: Error & { cause?: Error }) => string} */
const describe = (error) => String(error?.cause?.stack ?? error?.cause ?? error?.message ?? '');

/** @param {AsyncIterable<import('node:test/reporters').TestEvent>} events */
export default async function* report(events) {
  /** @type {string[]} */
  const titles = [];
  /** @type {Map<string, string>} */
  const printed = new Map();
  for await (const { type, data } of events) {
    const file = pathOf(data?.file);
    if (type === 'test:stdout' || type === 'test:stderr') {
      printed.set(file, ((printed.get(file) ?? '') + data.message.replace(/\n?$/, '\n')).slice(-4000));
    } else if (type === 'test:diagnostic' && data.message.includes('asynchronous activity after the test ended')) {
      yield line(file, 'fault', [], data.message);
    } else if (type === 'test:start') {
      titles.splice(data.nesting, Infinity, data.name);
    } else if (type === 'test:pass' || type === 'test:fail') {
      const error = data.details?.error;
      const failed = type === 'test:fail';
      const ownFailure = failed && error?.failureType !== 'subtestsFailed';
      if (data.nesting === 0 && resolve(data.name) === (file || data.name)) {
        if (ownFailure || !failed) yield line(resolve(data.name), failed ? 'fault' : 'silent', [], printed.get(resolve(data.name)) ?? describe(error));
      } else if (data.details?.type === 'suite') {
        if (ownFailure) yield line(file, 'fault', [], `${data.name}: ${describe(error)}`);
      } else {
        const status = data.skip || data.todo ? 'skipped' : failed ? 'failed' : 'passed';
        yield line(file, status, [...titles.slice(0, data.nesting), data.name], failed ? describe(error) : '');
      }
    }
  }
  yield line('', 'end');
}
