// Package guard holds the one rule for secrets, links and control codes in text that
// comes from outside: from a repository, a page, a feed, a model or a paste.
//
// The runtime applies it to every flow. Secrets are masked in each prompt, report,
// progress line and log line, and in a run's history once the run is done. In a message,
// an address that the report does not vouch for is shown as code, which nothing opens.
// So a flow needs this package only for what it sends out by itself, such as a comment
// on a pull request or a commit's subject.
//
// # What counts as a secret
//
//   - Private keys, the tokens of well-known services, passwords in addresses, and
//     random-looking values of names such as password, DB_PASS or api_key. Placeholders and
//     test values are passed over.
//   - In a file that exists to hold credentials, such as .env, prod.env, .npmrc or
//     secrets.yml, the name is enough. Elsewhere, a password that is a plain word cannot be
//     told from other text.
//   - A build, and a review with --prove, first search the repository's text files of up to
//     1 MiB. They then hide those values wherever they turn up, as in a test's output.
//   - A model sees no secret, so an example password that it makes up stays in its answer.
//
// # What counts as a link
//
// Besides full addresses, whatever a chat would link by itself: invented.com/login,
// main.py, an e-mail address or an @name. Comments on a pull request, annotations and SARIF
// follow the same rule as messages.
package guard
