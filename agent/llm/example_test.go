package llm_test

import (
	"context"
	"fmt"
	"log"

	"zonebalance/agent"
	"zonebalance/agent/llm"
)

// A model that runs in the cloud is refused before anything is sent.
func ExampleNew() {
	model, err := llm.New(llm.Config{Model: "gpt-oss:120b-cloud", BaseURL: "http://127.0.0.1:0"})
	if err != nil {
		log.Fatal(err)
	}
	_, err = model.Explain(context.Background(), &agent.Brief{})
	fmt.Println(err)
	fmt.Println(model.Ready())
	// Output:
	// the model gpt-oss:120b-cloud runs in the cloud, which would be sent your notes and figures; pass --allow-remote-model to permit that
	// false
}
