package main

import (
	"encoding/json"

	"github.com/goispc/goispc"
)

func traceName(outFile string) string {
	if outFile == "" || outFile == "-" || isSpecialFile(outFile) {
		return "goispc.json"
	}
	return outFile + ".json"
}

// trace returns the phases in Chrome's trace event format, with a thread for each target.
func trace(artifacts []*goispc.Artifact) []byte {
	type event struct {
		Name     string `json:"name"`
		Category string `json:"cat"`
		Phase    string `json:"ph"`
		Process  int    `json:"pid"`
		Thread   int    `json:"tid"`
		Start    int64  `json:"ts"`
		Duration int64  `json:"dur"`
	}
	var events []event
	for i, a := range artifacts {
		for _, p := range a.Phases {
			events = append(events, event{p.Name, a.Target.Name, "X", 1, i, p.Start.UnixMicro(), p.Duration.Microseconds()})
		}
	}
	data, _ := json.Marshal(map[string][]event{"traceEvents": events}) // Strings and integers cannot fail.
	return append(data, '\n')
}
