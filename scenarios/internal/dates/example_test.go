package dates_test

import (
	"fmt"
	"time"

	"zonebalance/scenarios/internal/dates"
)

func ExampleParse() {
	dayFirst := func(dates.Short) (bool, error) { return true, nil }
	seconds, err := dates.Parse("03/04/2024 6:30 PM", dayFirst)
	fmt.Println(dates.Time(seconds).Format(time.DateTime), err)
	// Output: 2024-04-03 18:30:00 <nil>
}
