// Package git runs the real git on repositories that are not trusted.
//
// A repository's config can name programs for git to run. So only plumbing that
// runs none of them sees that config, and whatever compares files works in a
// scratch repository that borrows the objects and has a config of its own.
// Nothing here changes the user's index. Only Snapshots.Install changes a work
// tree, and only Snapshots.Branch adds to a repository.
//
// No hook, filter, diff driver or file monitor of the repository runs, and neither its diff
// settings nor the user's change a result. So a Git LFS or git-crypt file that was touched
// in the work tree can show as changed. Edits inside a submodule are not looked at, and the
// missing objects of a partial clone are not fetched.
//
// # Snapshots
//
// A snapshot is a copy in a git repository of aiflow's own. It is byte for byte, with links
// and executable bits, and no filter, attribute or line-end setting applies. It holds up to
// 200,000 files, of 100 MiB each and 1 GiB in all; more is refused before any is read. What
// is left out depends on the source:
//
//   - From a commit or the index: submodules.
//   - From a work tree: aiflow's config and state; and of the untracked files, ignored
//     ones, tools' folders such as node_modules and .venv, and places for keys such as .env
//     and .ssh. Nested repositories and checked-out submodules count as plain files.
//   - From a plain folder: the same, and target, dist, vendor, venv and coverage where a
//     tool made them.
//   - From what sandboxed code left: any .git, and new files that are ignored, binary, over
//     20 MiB or a tool's by-products.
//
// # Patches and commits
//
// A patch may come from git diff, git format-patch or diff -u, with or without a/ and b/,
// and be saved with CRLF, a byte order mark or as UTF-16. A file with CRLF keeps it. A
// patch that touches .git or a submodule, or goes through a link, is refused.
//
// A commit has the repository's user.name and user.email, or else "aiflow". Making it runs
// no hook, signs nothing, and leaves the work tree, the index and HEAD as they are. It is
// refused if the parent commit's copy of a changed file is not the one that was built on,
// as with uncommitted edits or a file that git converts at checkout.
package git
