// "relax" makes the development packages optional, so that npm leaves out those that it cannot fetch.
// "missing" then prints the ones that it left out.
const fs = require('node:fs');

const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));
if (process.argv[2] === 'relax') {
  const { devDependencies = {}, optionalDependencies } = manifest;
  const rest = { devDependencies: {}, optionalDependencies: { ...devDependencies, ...optionalDependencies } };
  fs.writeFileSync('package.json', JSON.stringify({ ...manifest, ...rest, relaxed: Object.keys(devDependencies) }));
} else {
  for (const name of manifest.relaxed) {
    if (!fs.existsSync(`node_modules/${name}/package.json`)) console.log(name);
  }
}
