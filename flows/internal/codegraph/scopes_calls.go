package codegraph

import (
	"strings"

	"aiflow/flows/internal/lang"
)

// resolveScoped returns the symbol that a call means, or a negative number.
func (l *linker) resolveScoped(id int32, c lang.Call) int32 {
	v, scope := &viewpoint{linker: l, unit: l.units[id], file: id}, l.units[id].namespace
	if c.From >= 0 {
		scope = l.pathOf(c.From)
	}
	var found []int32
	switch c.Receiver {
	case "":
		found = v.lookUpPath(scope, c.Name)
	case ".":
		found = v.lookUpPath(scope, "."+c.Name)
	case lang.Self:
		owner := v.classAround(c.From)
		if found = v.member(owner, c.Name); len(found) == 0 && v.language == lang.Rust {
			found = v.byEnding(tail(owner + "." + c.Name))
		}
		found = keep(found, func(at int32) bool { return l.symbols[at].Kind != lang.Function })
	case lang.Super:
		found = v.inherited(v.classAround(c.From), c.Name)
	case lang.Unknown:
		found = v.onlyMethod(c.Name)
	default:
		if types := keep(v.lookUpPath(scope, c.Receiver), l.isType); v.arePartsOfOne(types) {
			found = v.member(l.pathOf(types[0]), c.Name)
		}
		if len(found) == 0 {
			found = v.lookUpPath(scope, c.Receiver+"."+c.Name)
		}
	}
	if len(found) > 0 && len(keep(found, l.isType)) == len(found) && v.arePartsOfOne(found) {
		for _, name := range []string{c.Name, "constructor", "__construct", "initialize"} {
			if at := v.fitting(v.get(l.byWhole, l.pathOf(found[0])+"."+name), c); at != missing {
				return at
			}
		}
		return v.fitting(found, c)
	}
	return v.fitting(keep(found, func(at int32) bool { return !l.isType(at) }), c)
}

// classAround returns the path of the class that a caller is, or is a method of.
func (v *viewpoint) classAround(caller int32) string {
	switch {
	case caller < 0 || v.symbols[caller].Kind == lang.Function:
		return lang.Unknown
	case v.isType(caller):
		return v.pathOf(caller)
	}
	return v.details[caller].Scope
}

// onlyMethod guesses at a call on a value of unknown type. One class alone must have
// the name, the file must name that class, and a library must be unlikely to have it too.
func (v *viewpoint) onlyMethod(name string) []int32 {
	found := v.get(v.byName, name)
	isCompound := strings.Contains(name, "_") || name[1:] != strings.ToLower(name[1:])
	if !v.arePartsOfOne(found) || !isCompound || isCommon(name) || !v.knowsAll(name) {
		return nil
	}
	return keep(found, func(at int32) bool {
		_, class := cutLast(v.details[at].Scope)
		return v.mentions[class] || v.symbols[at].Path == v.files[v.file].path && class != lang.Unknown
	})
}

// fitting returns the one symbol that takes the call's number of arguments.
func (v *viewpoint) fitting(symbols []int32, c lang.Call) int32 {
	fits := keep(symbols, func(at int32) bool {
		d, n := v.details[at], c.Arguments
		if _, class := cutLast(d.Scope); d.Extends != "" && !strings.HasSuffix(c.Receiver, class) {
			n++ // the receiver
		}
		return d.Least <= n && n <= d.Most
	})
	if len(fits) == 0 && v.language == lang.C { // the defaults stand in a declaration elsewhere
		fits = keep(symbols, func(at int32) bool { return c.Arguments <= v.details[at].Most })
	}
	if len(fits) > 1 {
		// Of namesakes in several programs or tests, a file means its own.
		own := keep(fits, func(at int32) bool { return v.symbols[at].Path == v.files[v.file].path })
		if len(own) == 1 && (v.language == lang.Ruby || v.language == lang.PHP || v.language == lang.Rust) {
			return own[0]
		}
		return ambiguous
	}
	if len(fits) == 0 {
		return missing
	}
	return fits[0]
}

// isCommon lists the compound names that the standard libraries use much.
func isCommon(name string) bool {
	name = strings.ToLower(strings.ReplaceAll(strings.TrimSuffix(name, "?"), "_", ""))
	switch name {
	case "addall", "addrange", "andthen", "asbytes", "asmut", "asref", "asslice", "asstr", "charat", "compareto", "containskey", "copyto", "cstr",
		"emplaceback", "endswith", "getbytes", "getenumerator", "gethashcode", "getkey", "getmessage", "getmut", "getname", "gettype", "getvalue",
		"hashcode", "haskey", "hasnext", "indexof", "intoinner", "intoiter", "isempty", "itermut", "movenext", "nextback", "popback", "pushback", "respondto",
		"sizehint", "startswith", "toa", "toarray", "toh", "tohash", "toi", "tolist", "tos", "tostr", "trygetvalue", "writeline":
		return true
	}
	return isBuiltIn(name)
}

// mentionsOf returns the names that a file imports or calls through.
func mentionsOf(u unit) map[string]bool {
	mentions := map[string]bool{}
	for name := range u.imports {
		mentions[name] = true
	}
	for _, c := range u.calls {
		_, last := cutLast(c.Receiver)
		mentions[last], mentions[c.Name] = true, true
	}
	delete(mentions, lang.Unknown)
	return mentions
}
