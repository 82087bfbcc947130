package gate

// Waive returns the verdict as it is once the owner has granted the waivers. No test need run
// again: a verdict has Needs only if every other rule was tried, and held.
func (v Verdict) Waive(w Waivers) Verdict {
	if v.Needs == (Waivers{}) || v.Needs.Refactor && !w.Refactor || v.Needs.AllowTestChanges && !w.AllowTestChanges {
		return v
	}
	v.Passed, v.Broken, v.Reasons, v.Needs = true, false, []string{}, Waivers{}
	return v
}
