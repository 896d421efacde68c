package ollamatest_test

import (
	"fmt"

	"zonebalance/internal/ollamatest"
)

func ExampleReading() {
	fmt.Println(ollamatest.Reading(ollamatest.Condition{Quote: "9 more riders", Zone: "Pier", Kind: "more_riders", Amount: "9"}))
	// Output:
	// {"type":"change","conditions":[{"quote":"9 more riders","zone":"Pier","kind":"more_riders","amount":"9","time":"none"}]}
}
