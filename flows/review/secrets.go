package review

import (
	"aiflow/flows/internal/lang"
	"aiflow/flows/review/internal/change"
)

// secretFindings returns those that the repository has not waived. A test's secret is minor unless
// a service has issued it, since tests are full of passwords, keys and tokens that open nothing.
func secretFindings(c change.Change) (findings []finding, waived int) {
	for _, secret := range c.Secrets {
		f := finding{EndLine: secret.Line, Secret: true, claim: claim{
			File: secret.Path, Line: secret.Line, Quote: secret.Masked, Severity: blocker, Category: security,
			Title:   "A secret is in the change: " + secret.Kind,
			Failure: "Anyone who can read the repository or its history can use it.",
			Fix:     "Revoke it, and read the new one from the environment or a secret store.",
		}}
		if lang.IsTest(secret.Path) && secret.MayBeMadeUp() {
			f.Severity, f.Title, f.Fix = minor, "A test has what looks like a secret: "+secret.Kind, "If it opens anything real, revoke it."
		}
		if f.identify("", secret.Sum); c.Rules.Allows(secret, f.ID) {
			waived++
			continue
		}
		f.Fix += " If it is no secret, list " + f.ID + " or the file under review.allow_secrets in " + change.RulesFile + "."
		findings = append(findings, f)
	}
	return findings, waived
}
