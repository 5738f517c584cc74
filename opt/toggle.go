package opt

import "strings"

// settings are the flags that change an Opt without being switches, less their dashes.
var settings = []Switch{
	{"O0", Rounds, "", func(o *Opt) { o.Level = 0 }},
	{"O1", Rounds, "", func(o *Opt) { o.Level = 1 }},
	{"O2", Rounds, "", func(o *Opt) { o.Level = 2 }},
	{"O3", Rounds, "", func(o *Opt) { o.Level = 3 }},
	{"addressing=32", Promises, "", func(o *Opt) { o.Force32BitAddressing = Addressing32 }},
	{"addressing=64", Same, "", func(o *Opt) { o.Force32BitAddressing = Addressing64 }},
	{"math-lib=fast", Changes, "", func(o *Opt) { o.MathLib = MathFast }},
	{"math-lib=system", Rounds, "", func(o *Opt) { o.MathLib = MathSystem }},
}

// Toggle returns one switch that does the work of several, whose names are joined by "+".
// A level such as O1, and addressing=64 and math-lib=fast with their kin, count as switches here.
func Toggle(names string) (Switch, error) {
	toggle := Switch{Name: names}
	var parts []Switch
	for name := range strings.SplitSeq(names, "+") {
		s, err := lookup(append(Switches(), settings...), name)
		if err != nil {
			return Switch{}, err
		}
		parts, toggle.Effect = append(parts, s), max(toggle.Effect, s.Effect)
	}
	toggle.Set = func(o *Opt) {
		for _, s := range parts {
			s.Set(o)
		}
	}
	return toggle, nil
}
