package ollamatest

import (
	"cmp"
	"encoding/json/v2"
)

// Condition is one change in a model's reply to a note.
type Condition struct {
	Quote string `json:"quote"`
	// Zone is a name, or "*" for the whole city.
	Zone string `json:"zone"`
	// Kind is such as "more_riders", "fewer_drivers" or "travel_time_up".
	Kind string `json:"kind"`
	// Amount is such as "90", "30%" or "1.5x".
	Amount string `json:"amount"`
	// Time is such as "in 15 minutes", "until 23:00" or "from 22:00 for 2 hours". It defaults to "none".
	Time string `json:"time"`
}

// Reading returns the reply of a model that reads these conditions in a note. With none, it finds the note unrelated.
func Reading(conditions ...Condition) string {
	noteType := "unrelated"
	var completed []Condition
	for _, c := range conditions {
		c.Time = cmp.Or(c.Time, "none")
		noteType, completed = "change", append(completed, c)
	}
	list, err := json.Marshal(completed)
	if err != nil {
		panic(err) // strings always encode
	}
	return `{"type":"` + noteType + `","conditions":` + string(list) + `}`
}
