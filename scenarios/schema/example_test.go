package schema_test

import (
	"encoding/json"
	"fmt"

	"zonebalance/scenarios/schema"
)

func ExampleJSON() {
	var root struct{ Title string }
	err := json.Unmarshal([]byte(schema.JSON()), &root)
	fmt.Println(root.Title, err)
	// Output: zonebalance scenario <nil>
}
