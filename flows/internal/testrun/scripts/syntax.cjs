// Prints the first syntax error of each given file that is neither a script nor a module. It runs none of them.
const fs = require('node:fs');
const vm = require('node:vm');

for (const name of process.argv.slice(2)) {
  const text = fs.readFileSync(name, 'utf8').replace(/^\uFEFF?(#!.*)?/, '');
  try {
    vm.compileFunction(text, [], { filename: name });
  } catch (asScript) {
    try {
      new vm.SourceTextModule(text);
    } catch (asModule) {
      // Only a script's error has a line.
      const line = asScript.message === asModule.message ? asScript.stack.match(/:(\d+)\n/)?.[1] : undefined;
      console.log(`${name}:${line ?? 1}: SyntaxError: ${asModule.message}`);
      process.exitCode = 1;
    }
  }
}
