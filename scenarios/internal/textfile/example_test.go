package textfile_test

import (
	"fmt"
	"io"
	"strings"

	"zonebalance/scenarios/internal/textfile"
)

func ExampleDecode() {
	text, err := io.ReadAll(textfile.Decode(strings.NewReader("\xff\xfeC\x00a\x00f\x00\xe9\x00")))
	fmt.Println(string(text), err)
	// Output: Café <nil>
}
