// Takes the scripts out of the given manifests, since an install serves many versions of the code.
// patch-package stays, since it changes only the dependencies.
const fs = require('node:fs');

for (const name of process.argv.slice(2)) {
  let manifest;
  try {
    manifest = JSON.parse(fs.readFileSync(name, 'utf8').replace(/^\uFEFF/, ''));
  } catch {
    continue; // It may be a template. If it matters, the package manager names it.
  }
  const patches = /\bpatch-package\b/.test(`${manifest.scripts?.postinstall} ${manifest.scripts?.prepare}`);
  // The manager is chosen already, and Node is the server's.
  const rest = { scripts: patches ? { postinstall: 'patch-package' } : {}, devEngines: undefined };
  fs.writeFileSync(name, JSON.stringify({ ...manifest, ...rest }, null, 2));
}
